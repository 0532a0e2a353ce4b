import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync } from "node:fs";
import { mkdir, symlink } from "node:fs/promises";
import { dirname, join, resolve, sep } from "node:path";
import { statePathOf } from "./state-folder.ts";

/**
 * The path of the symbolic link to a worktree. A worktree never moves, because installed dependencies contain absolute
 * paths. Its one link moves instead: it is at `<work folder>/<slot>/<repo>` while a piece of work holds the worktree,
 * and in the pool otherwise. A slot is the name under which the work holds it, such as `task-a` or `checks-1`.
 */
export type Link = string;

/**
 * A worktree never changes its kind, so checks never run in one that an agent has used. `view` is the kind for
 * read-only agents. The kind is the prefix of the worktree's folder name.
 */
export type WorktreeKind = "view" | "checks" | "edit";

export const kindOf = (slot: string): WorktreeKind =>
  (["view", "checks"] as const).find((kind) => slot.startsWith(`${kind}-`)) ?? "edit";

export const isLinked = (link: Link): boolean => lstatSync(link, { throwIfNoEntry: false }) !== undefined;

/** The folder that contains the files. This is `link` itself if that is a real folder and not a link. */
export const worktreePathOf = (link: Link): string =>
  lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink() ? resolve(readlinkSync(link)) : link;

export async function createLink(link: Link, path: string): Promise<void> {
  await mkdir(dirname(link), { recursive: true, mode: 0o700 });
  // On Windows, a junction is the only kind of link that needs no privilege.
  await symlink(path, link, "junction");
}

/** A worktree's branch is named after the two folders above the worktree. */
export const branchOf = (path: string): string => dirname(path).split(sep).slice(-2).join("/");

/** The `.git` file of a git folder's worktree, if it still exists. */
export const worktreePointerOf = (gitFolder: string): string | undefined =>
  readPointer(statePathOf(gitFolder, "pointer"), gitFolder);

/** A worktree's git folder, which is inside the clone. Undefined unless the two point to each other. */
export function gitFolderOf(path: string): string | undefined {
  const dotGit = join(path, ".git");
  const folder = readPointer(dotGit, path);
  // If the clone was deleted and created again, a git folder of this name may belong to another worktree.
  const back = folder && worktreePointerOf(folder);
  return back && realpathSync.native(back) === realpathSync.native(dotGit) ? folder : undefined;
}

/** The path that a pointer file contains, if something exists there. */
function readPointer(pointer: string, from: string): string | undefined {
  if (!lstatSync(pointer, { throwIfNoEntry: false })?.isFile()) return undefined;
  const target = resolve(from, readFileSync(pointer, "utf8").replace(/^gitdir: |\n$/g, ""));
  return existsSync(target) ? target : undefined;
}

/** Whether a worktree was fully checked out, and so may contain work. */
export function isComplete(link: Link): boolean {
  const gitFolder = gitFolderOf(worktreePathOf(link));
  return gitFolder !== undefined && existsSync(statePathOf(gitFolder, "complete"));
}

/** Whether a worktree has lost its clone, as when Candyland's home was moved. Its edits cannot be saved. */
export function isLost(link: Link, worktreesFolder: string): boolean {
  const path = worktreePathOf(link);
  const pointsElsewhere = path !== link && !path.startsWith(worktreesFolder + sep);
  return pointsElsewhere || (existsSync(join(path, ".git")) && !gitFolderOf(path));
}
