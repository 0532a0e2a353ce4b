import { basename, dirname, join } from "node:path";
import type { Saved } from "../clone/clone.ts";
import { type ClonedRepo, repoNamed } from "../clone/cloned-repo.ts";
import type { Clones } from "../clone/clones.ts";
import { foldersIn, isReallyInside, removeFolder, sizeOfAll } from "../files/folders.ts";
import type { Git } from "../git/git.ts";
import { releaseToPool } from "./pool.ts";
import { gitFolderOf, isComplete, isLost, kindOf, type Link, worktreePathOf } from "./slots.ts";
import { startOf } from "./start-commit.ts";
import { Worktree } from "./worktree.ts";

export interface SavedWorktree extends Saved {
  slot: string;
  repo: string;
  start: string | undefined;
}

/** The worktrees in a work's folder. Throws if one is not Candyland's or cannot be saved, so that it is not deleted. */
export function worktreesOf(folder: string, clones: Clones, git: Git) {
  return linksIn(folder).flatMap((link) => {
    const path = worktreePathOf(link);
    const gitFolder = gitFolderOf(path);
    if (isLost(link, clones.worktreesFolder) || (gitFolder && !isReallyInside(gitFolder, clones.folder)))
      throw new Error(`${link} has lost its clone or is not one of Candyland's worktrees, so it cannot be saved`);
    if (!gitFolder) return [];
    const clone = clones.at(dirname(dirname(gitFolder)), git);
    return [{ slot: basename(dirname(link)), repo: basename(link), link, clone, path, gitFolder }];
  });
}

/** Saves each of the work's editing worktrees to a ref. */
export async function saveAll(
  work: { repos: ClonedRepo[]; folder: string; git: Git },
  clones: Clones,
): Promise<SavedWorktree[]> {
  const { repos, folder, git } = work;
  const saved: SavedWorktree[] = [];
  for (const { slot, repo, link, clone, path, gitFolder } of worktreesOf(folder, clones, git)) {
    if (kindOf(slot) !== "edit" || !isComplete(link)) continue;
    const { sandbox, context } = repoNamed(repos, repo);
    const worktree = new Worktree(
      `${context.workId}/${slot}`,
      git.in(path),
      gitFolder,
      clone,
      sandbox.of(path, gitFolder, "edit"),
    );
    saved.push({ slot, repo, start: startOf(worktree), ...(await worktree.save()) });
  }
  return saved;
}

/** Releases the worktrees of a piece of work, and deletes its folder. They must have been saved. */
export async function releaseAll(folder: string, clones: Clones, git: Git): Promise<void> {
  for (const { clone, link } of worktreesOf(folder, clones, git)) await releaseToPool(clone, link);
  // A worktree that was only partly created or deleted belongs to no clone, so the loop above missed it.
  for (const path of pathsLinkedFrom(folder)) await removeFolder(dirname(path));
  await removeFolder(folder);
}

export async function sizeOfWork(folder: string): Promise<number> {
  return sizeOfAll([folder, ...pathsLinkedFrom(folder)]);
}

const linksIn = (folder: string): Link[] =>
  foldersIn(folder).flatMap((slot) => foldersIn(join(folder, slot)).map((repo) => join(folder, slot, repo)));

const pathsLinkedFrom = (folder: string): string[] =>
  linksIn(folder).flatMap((link) => (worktreePathOf(link) === link ? [] : worktreePathOf(link)));
