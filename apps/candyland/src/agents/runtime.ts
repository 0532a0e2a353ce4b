import type { Diagnosis, EventBody, outputKinds, Usage } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Rate, Settings } from "../config/settings/settings.ts";
import type { ToolSources, UserServer } from "../config/settings/user-tools.ts";
import type { AgentCommands } from "../forge/forge.ts";
import type { Needs, OpenSandbox } from "../sandbox/worktree-sandbox.ts";

/** `browse` is `read` plus access to the web. */
export type Access = "read" | "browse" | "edit";

export interface AgentLaunch {
  settings: Settings;
  env: Env;
  /** Every process that can run the agent's commands is started through this. */
  sandbox: OpenSandbox;
  /** For a process outside the sandbox. Unlike `env`, nothing in it leads to the worktree. */
  outsideEnv: Env;
  /** Whether a file of the worktree is missing or is the user's own, so that no agent has written it. */
  isUnedited(file: string): Promise<boolean>;
  cwd: string;
  readable: string[];
  /** A private folder for the launch's files, removed afterwards. */
  scratch: string;
  access: Access;
  forgeCommands: AgentCommands[];
  model: string | undefined;
  maxTurns: number;
  /** What is left of the dollar caps for this agent. It may be `Infinity`. */
  budgetUsd: number;
  systemPrompt: string;
  prompt: string;
  servers: { name: string; url: string; token: string }[];
  /** The runtime starts these inside the sandbox. The agent goes on without one that fails. */
  userServers: UserServer[];
  /** What an earlier launch passed to `AgentObserver.conversation`, or null. Only the runtime can read it. */
  conversation: unknown;
}

/** How a runtime reports on a process while it runs. */
export interface AgentObserver {
  /** Called on any output, to show that the process has not stalled. */
  alive(): void;
  started(model: string): void;
  output(event: Extract<EventBody, { kind: (typeof outputKinds)[number] }>): void;
  /**
   * Gives the state to store in order to continue this conversation. The first call comes before the process starts.
   */
  conversation(conversation: unknown): void;
  /** The program has replaced the conversation so far with a summary. */
  compacted(): void;
  /** What a command printed, or the error of a tool for files. It may show what the sandbox denied. */
  printed(text: string): void;
  /** The runtime itself refused a tool call. `what` is its command or its file. */
  denied(tool: string, what: string): void;
  /** One of the user's servers did not start. `fault` is a phrase, such as "failed to start". */
  serverFailed(name: string, fault: string): void;
  /** Usage since the last call. It is negative where it corrects an estimate. */
  spent(usage: Usage): void;
}

/** Why a process ended, as far as its output shows. */
export interface AgentExit {
  cause:
    | "completed"
    | "usage-limit"
    | "outage"
    | "login"
    | "billing"
    | "bad-model"
    | "cannot-start"
    | "budget"
    | "turns"
    | "prompt-too-long"
    | "tools-down"
    | "conversation-lost"
    | "crash";
  detail: string;
  /** What the user should do, where the cause alone does not tell. */
  remedy?: string;
  resetAt?: number;
}

/** It works from any folder. `env` is added to the user's own environment. */
interface InteractiveCommand {
  program: string;
  args: string[];
  env: Record<string, string>;
}

/** Where a program keeps agents' conversations, so that `gc` can measure and delete them. */
export interface StoredConversations {
  folderOf(env: Env): string;
  /** The files and folders of each conversation in that folder, by its id. */
  list(folder: string): Promise<Map<string, string[]>>;
  idOf(conversation: unknown): string | undefined;
}

/** The interface to a program that runs agents. */
export interface AgentRuntime {
  /** As settings and records name it. */
  name: string;
  /** What the program needs in the sandbox besides the worktree, such as its login and its conversation. */
  sandboxNeeds(launch: Pick<AgentLaunch, "env" | "cwd" | "scratch" | "conversation">): Needs;
  toolSources: ToolSources;
  /** Unset if that is not known. */
  conversations?: StoredConversations;
  /** Resolves when the agent's whole process tree is gone. `signal` ends it early. */
  launch(launch: AgentLaunch, observer: AgentObserver, signal: AbortSignal): Promise<AgentExit>;
  /** The command that opens a copy of a conversation in the user's terminal. `env` is that of the agent's work. */
  interactiveCommand(conversation: unknown, settings: Settings, env: Env): InteractiveCommand;
  /** Whether the program is there and new enough. */
  diagnoseProgram(settings: Settings, env: Env): Promise<Diagnosis>;
  /** For `settings.model`, and work in these checkouts. An error refuses a launch, so it must be certain. */
  diagnoseLogin(settings: Settings, env: Env, checkouts?: string[]): Promise<Diagnosis>;
  /** The same for all launches that share a usage limit. It may hold a secret, and so is stored only as a digest. */
  accountOf(settings: Settings, env: Env, model: string | undefined): string;
  /** The variables that can choose the provider. Where one is dropped, the program goes to its default. */
  providerVariables?(env: Env): string[];
  /** The price of a model, or of the default one, unless `configured` has another. Undefined if it is unknown. */
  rateOf(model: string | undefined, configured: Record<string, Rate>): Rate | undefined;
  /** Set if the program may know a price that `rateOf` does not. */
  knowsPrices?: true;
  /** A sentence for each guarantee that is weaker here, which a launch shows. */
  weaknesses(settings: Settings): string[];
  /** What a launch should say about who pays. */
  billingNotice(env: Env): string | undefined;
}

/** The runtimes that exist: those built in, and those that the settings define. */
export type Runtimes = (settings: Settings) => AgentRuntime[];
