import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isInside } from "../settings/environment.ts";
import type { Clones } from "./clone.ts";
import type { Git } from "./git.ts";
import { isThrowaway } from "./repo.ts";
import { adminFolderOf, removeFolder, type Saved, Worktree } from "./worktree.ts";
import { isWhole } from "./worktrees.ts";

export interface SavedPlace extends Saved {
  place: string;
  repo: string;
}

export const foldersIn = (path: string): string[] =>
  existsSync(path)
    ? readdirSync(path, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? [entry.name] : []))
    : [];

/** The worktrees in a work's folder. Throws if one must not be deleted: it is another repository's, or cannot be saved. */
export function worktreesOf(workId: string, folder: string, clones: Clones, git: Git) {
  return foldersIn(folder).flatMap((place) =>
    foldersIn(join(folder, place)).flatMap((repo) => {
      const path = join(folder, place, repo);
      const adminFolder = adminFolderOf(path);
      if (!adminFolder && existsSync(join(path, ".git")))
        throw new Error(`${path} has lost its clone, so it cannot be saved`);
      if (!adminFolder) return [];
      if (!isInside(adminFolder, clones.folder)) throw new Error(`${path} is not one of Candyland's worktrees`);
      const clone = clones.at(dirname(dirname(adminFolder)), git);
      return [{ place, repo, worktree: new Worktree(`${workId}/${place}`, git.in(path), adminFolder, clone) }];
    }),
  );
}

/** Keeps each worktree of a piece of work as a ref, but for those that are thrown away. */
export async function saveAll(workId: string, folder: string, clones: Clones, git: Git): Promise<SavedPlace[]> {
  const saved: SavedPlace[] = [];
  for (const { place, repo, worktree } of worktreesOf(workId, folder, clones, git)) {
    if (!isThrowaway(place) && isWhole(worktree.path)) saved.push({ place, repo, ...(await worktree.save()) });
  }
  return saved;
}

/** Deletes the folder of a piece of work, and its worktrees. They must have been saved. */
export async function removeAll(workId: string, folder: string, clones: Clones, git: Git): Promise<void> {
  for (const { worktree } of worktreesOf(workId, folder, clones, git)) await worktree.remove();
  await removeFolder(folder);
}
