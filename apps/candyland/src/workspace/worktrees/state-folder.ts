import { basename, join } from "node:path";

/** What Candyland keeps about a worktree. It is outside the git folder, which agents and their code can write to. */
export const stateFolderOf = (gitFolder: string): string =>
  join(gitFolder, "..", "..", "worktree-states", basename(gitFolder));

const entries = {
  /** The path of the worktree's `.git` file. */
  pointer: "pointer",
  /** An empty file that exists from the end of a worktree's checkout until the worktree is released. */
  complete: "complete",
  /** The commit on which the work in it started. */
  start: "start",
  /** A copy of the index from Candyland's own checkout. An agent can make the real index ignore a file's changes. */
  trustedIndex: "index",
  setup: "setup.json",
  excludes: "excludes",
  /** The output of the post-checkout hook, if that has failed. */
  hookFailure: "hook-failure",
  composeProject: "compose-project",
  /** The files to which the worktree's environment refers. */
  environment: "environment",
  /** The id of the work that last used it. */
  lastWork: "last-work",
  // Only these three are written to from inside the sandbox.
  builds: "builds",
  temp: "temp",
  cacheChanges: "cache-changes",
};

export type StateEntry = keyof typeof entries;

export const statePathOf = (gitFolder: string, entry: StateEntry): string =>
  join(stateFolderOf(gitFolder), entries[entry]);
