import type { Diagnosis, PullRequest } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Settings } from "../config/settings/settings.ts";
import type { HostedRepo } from "../config/settings/spec.ts";
import type { Conversations } from "./conversations.ts";
import type { Dialect } from "./dialect.ts";

export type OpenedPr = Omit<PullRequest, "repo">;

export interface PrDraft {
  branch: string;
  base: string;
  title: string;
  body: string;
  draft: boolean;
  /** A pull request that held an earlier commit. If it has been merged or closed, it cannot carry this one. */
  earlierPr?: number;
}

export interface PrText {
  /** Without any mark of a draft: the one that the pull request has is kept. */
  title?: string;
  body: string;
}

/** What can be asked of a service that hosts repositories and pull requests. Its methods throw `Blocked` or `Outage`. */
interface ForgeRequests {
  /** Which hosted repository a remote is, from its URLs; nothing if it is on some other host. */
  recognise(urls: string[]): Promise<HostedRepo | null>;
  /** The repository under its present name, with its visibility and the account that sees it. */
  identify(repo: HostedRepo): Promise<HostedRepo>;
  /** As `identify`, and confirms that the account can push to it. */
  admit(repo: HostedRepo): Promise<HostedRepo>;
  /** Confirms that the account is still the one that the work began under. */
  confirmAccount(repo: HostedRepo): Promise<void>;
  /** Git settings that let it use the forge's login. */
  gitCredentials(repo: HostedRepo): [key: string, value: string][];
  /** The variables with which its client is logged in where the system's keyring is out of reach, as in a sandbox. */
  loginVariables(repos: HostedRepo[]): Promise<Env>;
  /** Opens the branch's pull request, or adopts the one that it has. */
  ensurePr(repo: HostedRepo, draft: PrDraft): Promise<OpenedPr>;
  /** A closed one counts too: work whose pull request a person closed is not opened again. */
  findPr(repo: HostedRepo, branch: string): Promise<OpenedPr | undefined>;
  conversations: Conversations;
  setPrText(repo: HostedRepo, number: number, text: PrText): Promise<void>;
  /** Makes an open pull request a draft, or ready for review. */
  setDraft(repo: HostedRepo, number: number, draft: boolean): Promise<OpenedPr>;
  diagnose(): Promise<Diagnosis[]>;
}

/** The commands of a forge's program, by their first words. */
export interface AgentCommands {
  /** Those that only read. */
  reading: string[];
  /** Those that an agent which only reads may not run. */
  writing: string[];
  /** Those that no agent may run, since only Candyland publishes. */
  publishing: string[];
  /** The one that sends any request. */
  api: string;
}

/** The client for one kind of forge. */
export interface ForgeClient extends ForgeRequests {
  kind: HostedRepo["forge"];
  dialect: Dialect;
  agentCommands: AgentCommands;
}

/** All forges as one: the repo that a call names decides which of them it goes to. */
export interface Forge extends ForgeRequests {
  dialect(repo: HostedRepo): Dialect;
  /** Those of every forge, since an agent has the user's logins whatever its repo is on. */
  agentCommands: AgentCommands[];
  /** As in `Dialect`. Text for a repo on no forge may reach any, so it is escaped for all. */
  escapeMarkdown(repo: HostedRepo | null, text: string): string;
  escapePlainText(repo: HostedRepo | null, text: string): string;
}

export type ForgeFactory = (settings: Settings, env: Env, signal?: AbortSignal) => Forge;
