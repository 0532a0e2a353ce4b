import { existsSync, readFileSync } from "node:fs";
import { replaceFile } from "../files/replace-file.ts";
import type { WorktreeKind } from "./slots.ts";
import { statePathOf } from "./state-folder.ts";
import type { Worktree } from "./worktree.ts";

const startFileOf = ({ gitFolder }: Worktree) => statePathOf(gitFolder, "start");

/** Records the commit on which the work in a worktree started. */
export const recordStart = (worktree: Worktree, commit: string): void => replaceFile(startFileOf(worktree), commit);

export function startOf(worktree: Worktree): string | undefined {
  const file = startFileOf(worktree);
  // A power cut can leave the file empty.
  return (existsSync(file) && readFileSync(file, "utf8")) || undefined;
}

/** Prepares an existing worktree for work that starts at `commit`. Returns false if its work has another start. */
export async function adoptAt(worktree: Worktree, kind: WorktreeKind, commit: string): Promise<boolean> {
  const start = startOf(worktree);
  if (start === commit) return true;
  // Release 0.1.0 recorded no start. Its edits count as starting at `commit` if their history contains it.
  if (start === undefined && kind === "edit") {
    if (!(await worktree.contains(commit))) return false;
  } else {
    if ((await worktree.head()) !== commit || !(await worktree.isClean())) return false;
    await worktree.resetGitState(commit);
  }
  recordStart(worktree, commit);
  return true;
}
