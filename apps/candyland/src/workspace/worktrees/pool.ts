import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Clone } from "../clone/clone.ts";
import type { Clones } from "../clone/clones.ts";
import { removeIn } from "../files/confined.ts";
import { removeFolder } from "../files/folders.ts";
import type { Git } from "../git/git.ts";
import { removeComposeProject } from "../setup/environment/compose.ts";
import { removeCopies } from "../setup/setup.ts";
import { removeGitFolder } from "./git-folder.ts";
import { isReusable } from "./reuse.ts";
import { gitFolderOf, isComplete, isLinked, kindOf, type Link, type WorktreeKind, worktreePathOf } from "./slots.ts";
import { statePathOf } from "./state-folder.ts";

/** The most worktrees of one kind that wait for reuse in one repository's pool. */
const POOL_SIZE = 8;
const MAX_IDLE_MS = 7 * 24 * 3_600_000;

/**
 * A pooled worktree's link is next to its folder, and ends in `.spare`. Before the worktree is deleted, the link is
 * renamed to end in `.spent`, so that no work takes it.
 */
const POOLED_SUFFIX = ".spare";
const DISCARDED_SUFFIX = ".spent";

const linksIn = (folder: string, suffix: string): Link[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(suffix))
    .map((name) => join(folder, name));

/** The worktree next to a pooled link. If Candyland's home was moved or copied, the link points to the old one. */
const pooledPathOf = (pooled: Link): string => join(pooled.replace(/\.\w+$/, ""), basename(worktreePathOf(pooled)));

function isUsable(clone: Clone, pooled: Link): boolean {
  const path = worktreePathOf(pooled);
  return pooled.endsWith(POOLED_SUFFIX) && path === pooledPathOf(pooled) && clone.gitFolderOf(path) !== undefined;
}

const pooledFor = (clone: Clone, kind: WorktreeKind): Link[] =>
  linksIn(clone.worktreesFolder, POOLED_SUFFIX).filter(
    (pooled) => kindOf(basename(pooled)) === kind && isUsable(clone, pooled),
  );

/** Moves a pooled worktree's link to `link`, if there is one. It is synchronous, so no two callers take the same. */
export function takeFromPool(clone: Clone, kind: WorktreeKind, link: Link): boolean {
  const pooled = pooledFor(clone, kind).find((pooled) => basename(worktreePathOf(pooled)) === basename(link));
  if (!pooled) return false;
  mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
  renameSync(pooled, link);
  return true;
}

/** Discards a pooled worktree that could not be reset. It is deleted the next time that any work ends. */
export async function removeFromPool(link: Link): Promise<undefined> {
  await rename(link, dirname(worktreePathOf(link)) + DISCARDED_SUFFIX);
}

/** Frees a slot. Its worktree joins the pool or is deleted, so any edits must have been saved. */
export async function releaseToPool(clone: Clone, link: Link): Promise<void> {
  const path = worktreePathOf(link);
  const gitFolder = gitFolderOf(path);
  if (gitFolder) await removeComposeProject(clone.git, gitFolder);
  const mayBePooled = gitFolder !== undefined && path !== link && isComplete(link) && isReusable(gitFolder);
  if (!mayBePooled || pooledFor(clone, kindOf(basename(dirname(path)))).length >= POOL_SIZE)
    return removeWorktree(clone, link, path);
  await rm(statePathOf(gitFolder, "complete"));
  await removeCopies({ path, gitFolder });
  await rename(link, dirname(path) + POOLED_SUFFIX);
}

async function removeWorktree(clone: Clone, link: Link, path: string): Promise<void> {
  await clone.queues.maintenance.add(async () => {
    const gitFolder = clone.gitFolderOf(path);
    if (!gitFolder) return;
    // `.git` is deleted first, so that a partly deleted folder never looks like a worktree with deleted files.
    await removeIn(path, ".git");
    await removeGitFolder(gitFolder);
  });
  if (path !== link) await removeFolder(dirname(path));
  await removeFolder(link);
}

interface PooledWorktree {
  path: string;
  /** Whether it can no longer be reused, or has been idle for too long. */
  isStale(now: number): boolean;
  /** Does nothing if some work has taken the worktree in the meantime. */
  delete(): Promise<void>;
}

/** The pooled worktrees of every repository. */
export function pooledWorktrees(clones: Clones, git: Git): PooledWorktree[] {
  return clones.withWorktrees(git).flatMap((clone) => {
    const links = [POOLED_SUFFIX, DISCARDED_SUFFIX].flatMap((suffix) => linksIn(clone.worktreesFolder, suffix));
    return links.map((link) => pooledAt(clone, link));
  });
}

function pooledAt(clone: Clone, link: Link): PooledWorktree {
  const path = pooledPathOf(link);
  const idleSince = isUsable(clone, link) ? lstatSync(link).ctimeMs : Number.NEGATIVE_INFINITY;
  return {
    path,
    isStale: (now) => now - idleSince > MAX_IDLE_MS,
    async delete() {
      if (!isLinked(link)) return;
      renameSync(link, dirname(path) + DISCARDED_SUFFIX);
      await removeWorktree(clone, dirname(path) + DISCARDED_SUFFIX, path);
    },
  };
}

/** A worktree that cannot be deleted is left for `gc`, which reports the reason. */
export async function deleteStalePooled(clones: Clones, git: Git, now = Date.now()): Promise<void> {
  const stale = pooledWorktrees(clones, git).filter((pooled) => pooled.isStale(now));
  await Promise.allSettled(stale.map((pooled) => pooled.delete()));
}
