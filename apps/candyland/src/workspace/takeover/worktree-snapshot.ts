import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { worktreesOf } from "../worktrees/release.ts";
import { isComplete } from "../worktrees/slots.ts";
import { startOf } from "../worktrees/start-commit.ts";
import { Worktree } from "../worktrees/worktree.ts";

/**
 * A commit of the files in the worktree at `slot`, and the commit that they started from. An agent may be at work there,
 * and notices nothing. Undefined if there is no worktree, or the work gives it up meanwhile.
 */
export async function snapshotAt(repo: ClonedRepo, slot: string) {
  const { folder, clones, git, workId } = repo.context;
  const find = () =>
    worktreesOf(folder, clones, git).find((one) => one.slot === slot && one.repo === repo.name && isComplete(one.link));
  const found = find();
  if (!found) return undefined;

  const { path, gitFolder, clone } = found;
  const inSandbox = repo.sandbox.of(path, gitFolder, "edit");
  const worktree = new Worktree(`${workId}/${slot}`, git.in(path), gitFolder, clone, inSandbox);
  const start = startOf(worktree);
  // The worktree may have gone to the pool, and from there to other work.
  const isStillHeld = () => find()?.path === path;
  try {
    const commit = await worktree.snapshot();
    return isStillHeld() ? { commit, start } : undefined;
  } catch (error) {
    if (isStillHeld()) throw error;
    return undefined;
  }
}
