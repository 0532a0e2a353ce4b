import { Reason, RepoSummary } from "@candyland/contracts";
import { z } from "zod";
import type { RepoSettings } from "./repo-settings.ts";
import type { RepoSpec } from "./spec.ts";

/** A repo's set-up and checks, and which of the two an agent proposed. */
export const Commands = RepoSummary.pick({ setup: true, checks: true, proposed: true });
export type Commands = z.infer<typeof Commands>;

/** What set-up and the checks did on the base. */
export const Trial = z.object({
  /** What was tried, less the optional checks that failed. */
  commands: Commands,
  /** Why no coder can start. */
  problem: Reason.nullable(),
  isSetUp: z.boolean(),
  /** Whether any check looks like a test, whatever it then ran. */
  hasTestCommand: z.boolean(),
  /** The checks that ran a test. */
  tests: z.array(z.string()),
  /** How many tests ran, as far as the checks said. */
  testCount: z.number(),
  red: z.array(z.object({ command: z.string(), output: z.string() })),
  /** The optional checks that failed. */
  leftOut: z.array(z.string()),
});
export type Trial = z.infer<typeof Trial>;

/** The commands that an agent proposed. It has no `setup` if the user had named one. */
export const Proposal = z.object({ setup: z.array(z.string()).optional(), checks: z.array(z.string()) });
export type Proposal = z.infer<typeof Proposal>;

/** The files from which an agent could learn how a repo is tested. */
export const Sources = z.object({
  ciFiles: z.array(z.string()),
  guides: z.array(z.string()),
  /** Only the first few. */
  testFiles: z.array(z.string()),
  /** It changes when the agent's answer might. */
  digest: z.string(),
});
export type Sources = z.infer<typeof Sources>;

/** The commands that the user named. `setup` is undefined and `checks` is empty where they named none. */
export interface NamedCommands {
  setup: string[] | undefined;
  checks: string[];
}

/** The repo's settings as the user has them, without a set-up that an agent proposed. */
export const usersSettings = ({ settings, proposed }: RepoSpec): RepoSettings =>
  proposed.includes("setup") ? { ...settings, setup: undefined } : settings;

/** `verify` is that of the launch, which comes before the repo's own. */
export const namedCommands = (verify: string[], settings: RepoSettings): NamedCommands => ({
  setup: settings.setup,
  checks: verify.length > 0 ? verify : settings.verify,
});

/** The fields of a repo's spec that put `commands` in force. A proposed set-up runs as a named one does. */
export const inForce = (settings: RepoSettings, { setup, checks, proposed }: Commands) => ({
  setup,
  checks,
  proposed,
  settings: proposed.includes("setup") ? { ...settings, setup } : settings,
});
