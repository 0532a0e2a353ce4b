import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { symlink, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { checkoutRefsIn, symbolicRefsIn } from "../clone/checkout/checkout-refs.ts";
import type { Clone } from "../clone/clone.ts";
import { FILTER_FOLDERS } from "../clone/inherited-config.ts";
import { emptyFolder, ensureRealFolder, removeIn, replaceIn } from "../files/confined.ts";
import { foldersIn, removeFolder } from "../files/folders.ts";
import { replaceFile } from "../files/replace-file.ts";
import { shareObjects } from "../git/objects.ts";
import { asPackedRefs, packedRefsOf, type Refs, refsOf } from "../git/reading/ref-files.ts";
import { branchOf, worktreePointerOf } from "./slots.ts";
import { stateFolderOf, statePathOf } from "./state-folder.ts";

/**
 * A worktree and its own git folder. The worktrees of `git worktree` share their refs, stash, config, hooks and info
 * files. Candyland's share none of these, and read the clone's objects through an alternates file.
 */
export interface WorktreePaths {
  clone: Clone;
  gitFolder: string;
  /** The folder that contains the worktree's files. */
  path: string;
}

const GIT_FOLDERS = "git-folders";
/** The git folders of the worktrees that release 0.1.0 made stay here. */
export const LINKED_GIT_FOLDERS = "worktrees";

/** Settings, the index, objects, submodules and snapshots under way. The rest records earlier git operations. */
const KEPT_ON_RESET =
  /^(snapshot-.*|sharedindex\..*|config|config\.worktree|hooks|info|index|objects|lfs|modules|locked|HEAD|refs|packed-refs|shallow)$/;

export const ownBranchOf = (path: string) => `refs/heads/${branchOf(path)}`;

/** Creates an empty worktree at `path`. Call `resetGitState` next, to fill its git folder. */
export async function createGitFolder(clone: Clone, path: string): Promise<void> {
  const name = createHash("sha256").update(path).digest("hex").slice(0, 12);
  const gitFolder = join(clone.path, GIT_FOLDERS, name);
  // `.git` is deleted first and written last. Without its git folder, the worktree would count as lost.
  await removeIn(path, ".git");
  await Promise.all([removeFolder(path), removeGitFolder(gitFolder)]);
  await clone.queues.maintenance.add(async () => {
    await removeOrphans(clone);
    mkdirSync(path, { recursive: true, mode: 0o700 });
    for (const folder of [gitFolder, stateFolderOf(gitFolder)]) mkdirSync(folder, { recursive: true });
    replaceFile(statePathOf(gitFolder, "pointer"), `${join(path, ".git")}\n`);
    replaceFile(join(path, ".git"), `gitdir: ${gitFolder}\n`);
  });
}

export const gitFoldersOf = ({ path }: Clone): string[] =>
  [GIT_FOLDERS, LINKED_GIT_FOLDERS].flatMap((parent) =>
    foldersIn(join(path, parent)).map((name) => join(path, parent, name)),
  );

/** The state goes first, since a git folder without one is deleted later anyway. */
export async function removeGitFolder(gitFolder: string): Promise<void> {
  await removeFolder(stateFolderOf(gitFolder));
  await removeFolder(gitFolder);
}

/** Deletes the git folders of worktrees that were deleted by hand or only partly created. */
async function removeOrphans(clone: Clone): Promise<void> {
  for (const orphan of gitFoldersOf(clone).filter((folder) => !worktreePointerOf(folder)))
    await removeGitFolder(orphan);
}

/**
 * Points the worktree's own branch at `commit`, and removes all other state that git commands left: other refs, the
 * stash, reflogs, and any unfinished merge or rebase. The index and the files do not change.
 */
export async function resetGitState(paths: WorktreePaths, workId: string, commit: string): Promise<void> {
  const { clone, gitFolder, path } = paths;
  await borrowObjects(paths);
  const refs = visibleRefs(clone, workId).set(ownBranchOf(path), commit);
  replaceFile(join(gitFolder, "packed-refs"), asPackedRefs(refs));
  replaceFile(join(gitFolder, "HEAD"), `ref: ${ownBranchOf(path)}\n`);
  await emptyFolder(await ensureRealFolder(gitFolder, "refs"));
  for (const [name, target] of symbolicRefsIn(clone.path))
    await replaceIn(gitFolder, name, (file) => writeFile(file, `ref: ${target}\n`));
  await emptyFolder(gitFolder, (name) => KEPT_ON_RESET.test(name) || FILTER_FOLDERS.includes(name));
  await copyFromClone(paths, "shallow");
}

/** Restores the config and info files from the clone, and adds the refs that the clone has gained. */
export async function syncWithClone(paths: WorktreePaths, workId: string): Promise<void> {
  const { clone, gitFolder } = paths;
  await emptyFolder(await ensureRealFolder(gitFolder, "info"), (name) => name === "exclude" || name === "attributes");
  for (const file of ["config", "info/exclude", "info/attributes"]) await copyFromClone(paths, file);
  // `git gc` may have packed the worktree's own branches into this file, so branches that exist are not overwritten.
  const own = packedRefsOf(gitFolder);
  const updates = [...visibleRefs(clone, workId)].filter(([name, object]) =>
    name.startsWith("refs/heads/") ? !own.has(name) : own.get(name) !== object,
  );
  if (updates.length > 0) replaceFile(join(gitFolder, "packed-refs"), asPackedRefs(new Map([...own, ...updates])));
}

export async function linkFilterFolders(gitFolder: string, folders: string[]): Promise<void> {
  for (const folder of folders)
    await replaceIn(gitFolder, basename(folder), (link) => symlink(folder, link, "junction"));
}

export async function borrowObjects({ clone, gitFolder }: WorktreePaths): Promise<void> {
  await shareObjects(gitFolder, clone);
  const objects = await ensureRealFolder(gitFolder, "objects");
  // Git LFS follows neither a relative path nor the alternates of an alternate.
  const cloneAlternates = join(clone.path, "objects/info/alternates");
  const borrowed = `${join(clone.path, "objects")}\n${existsSync(cloneAlternates) ? readFileSync(cloneAlternates, "utf8") : ""}`;
  await ensureRealFolder(objects, "pack");
  replaceFile(join(await ensureRealFolder(objects, "info"), "alternates"), borrowed);
}

export async function copyFromClone({ clone, gitFolder }: WorktreePaths, file: string): Promise<void> {
  const original = join(clone.path, file);
  if (existsSync(original)) replaceFile(join(gitFolder, file), readFileSync(original));
  else await removeIn(gitFolder, file);
}

/**
 * The refs that a worktree sees: the checkout's, what the clone has fetched, and this work's saved commits. The user's
 * tags take precedence over fetched ones, and fetched branches over the user's older copies of them.
 */
function visibleRefs({ path }: Clone, workId: string): Refs {
  const refs = new Map([
    ...refsOf(path, ["refs/tags/"]),
    ...checkoutRefsIn(path),
    ...refsOf(path, ["refs/remotes/", `refs/candyland/${workId}/`]),
  ]);
  for (const name of symbolicRefsIn(path).keys()) refs.delete(name);
  return refs;
}
