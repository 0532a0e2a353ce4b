import { z } from "zod";
import type { Heads } from "../config/settings/spec.ts";

/** The commits that a piece of work has reached in one repo. */
export const RepoState = z.object({
  /** The newest commit of the base branch that `head` contains. */
  base: z.string(),
  head: z.string(),
  /** The tip of the branch that the work will be added to, if that branch already has commits of its own. */
  onto: z.string().optional(),
  /** The check commands for this repo. */
  checks: z.array(z.string()),
});
export type RepoState = z.infer<typeof RepoState>;

/** The state of every repo, by the repo's name. */
export const RepoStates = z.record(z.string(), RepoState);
export type RepoStates = z.infer<typeof RepoStates>;

/** The work so far, with the names of the repos that differ from their base. */
export const Change = z.object({ states: RepoStates, changed: z.array(z.string()) });
export type Change = z.infer<typeof Change>;

/** What an agent's worktrees contain: each repo at its head, with the commits in `extraCommits` merged in. */
export interface WorkspaceContents {
  states: RepoStates;
  extraCommits?: { repo: string; commit: string }[];
}

export function stateOf(states: RepoStates, repo: string): RepoState {
  const state = states[repo];
  if (!state) throw new Error(`the work has no state for ${repo}`);
  return state;
}

export const withRepoState = (states: RepoStates, repo: string, change: Partial<RepoState>): RepoStates => ({
  ...states,
  [repo]: { ...stateOf(states, repo), ...change },
});

export const headsOf = (states: RepoStates): Heads =>
  Object.fromEntries(Object.entries(states).map(([repo, { head }]) => [repo, head]));

export const basesOf = (states: RepoStates): Heads =>
  Object.fromEntries(Object.entries(states).map(([repo, { base }]) => [repo, base]));

/** A slot is the name under which a piece of work holds a worktree. A run's tasks are merged in this one. */
export const INTEGRATION_SLOT = "integration";

/** The id of a run's one task, if no plan named it. A tech lead that may build works in this task's slot. */
export const MAIN_TASK = "main";

export const taskSlot = (taskId: string): string => `task-${taskId}`;

/** What can be read from the change to one repo, without running it. */
export const ChangeFacts = z.object({
  /** Whether more than comments has changed in program source. A new TODO is more than a comment. */
  touchesProgram: z.boolean(),
  /** Whether at most strings have changed there. */
  mayBeWording: z.boolean(),
  /** Whether it skips a test, or adds a TODO. */
  isUnfinished: z.boolean(),
});
export type ChangeFacts = z.infer<typeof ChangeFacts>;
