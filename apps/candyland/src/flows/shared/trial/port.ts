import type { Commands, Proposal, Sources, Trial } from "../../../config/settings/repo-commands.ts";
import type { RepoStates } from "../../../workspace/repo-states.ts";

/** Why the commands of a trial cannot be relied on, if they cannot. */
export function faultOf({ problem, red, tests }: Trial): string | undefined {
  if (problem) return problem.message;
  if (red[0]) return `\`${red[0].command}\` fails on the base.\n${red[0].output}`;
  return tests.length === 0 ? "No check ran a test." : undefined;
}

/** Tries commands on the base of one repo, and keeps those that an agent proposed. */
export interface TrialPort {
  /** `onSetUp` is called once set-up has passed. */
  run(states: RepoStates, commands: Commands, onSetUp?: () => void): Promise<Trial>;
  /** Those of `checks` that have timed out on the base. It waits for a trial that is under way. */
  timedOut(checks: string[]): Promise<Trial["red"]>;
  /** The tests of a trial that pass even when the repo's test files are broken. */
  passingWhenBroken(states: RepoStates, trial: Trial): Promise<string[]>;
  /** The commands that the user named, or else those of `proposal`, or else the discovered ones. */
  choose(base: string, proposal?: Proposal): Promise<Commands>;
  /** Undefined if the repo has neither a test nor a CI file. */
  sources(base: string): Promise<Sources | undefined>;
  /** Whether an agent has found no commands in these sources before. */
  hasFoundNone(sources: Sources): boolean;
  /** Replaces these fields of what later launches in this repo know. `noneIn` is the digest of sources that gave nothing. */
  remember(answer: { proposal?: Proposal; noneIn?: string }): void;
  /** Puts the commands in force, for this work and the children that it launches. Called inside a transaction. */
  adopt(commands: Commands): void;
  /** A digest of the settings on which a trial depends. */
  settingsDigest(): string;
}
