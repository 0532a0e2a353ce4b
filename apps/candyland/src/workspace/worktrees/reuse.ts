import { closeSync, existsSync, futimesSync, openSync, rmSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { emptyFolder } from "../files/confined.ts";
import { removeFolder } from "../files/folders.ts";
import { readRegularFile, readRegularText } from "../files/regular-file.ts";
import { replaceFile } from "../files/replace-file.ts";
import { stateFolderOf, statePathOf } from "./state-folder.ts";

/**
 * Preserves the time, because git trusts an index entry only if the entry is older than the index file. No link is
 * followed at either end. Without an index at `from`, there is none at `to`.
 */
export function copyIndex(from: string, to: string): void {
  const index = readRegularFile(from);
  rmSync(to, { force: true });
  if (!index) return;
  const file = openSync(to, "wx");
  try {
    writeFileSync(file, index.bytes);
    futimesSync(file, index.modified / 1000, index.modified / 1000);
  } finally {
    closeSync(file);
  }
}

/** Lets the worktree join the pool when it is released. Call this right after a checkout. */
export function allowReuse(gitFolder: string, workId: string): void {
  copyIndex(join(gitFolder, "index"), statePathOf(gitFolder, "trustedIndex"));
  replaceFile(statePathOf(gitFolder, "lastWork"), workId);
}

/** Whether the index is still the one that Candyland's own checkout wrote. */
export function hasTrustedIndex(gitFolder: string): boolean {
  const [index, trusted] = [join(gitFolder, "index"), statePathOf(gitFolder, "trustedIndex")].map(readRegularFile);
  return index !== undefined && trusted?.bytes.equals(index.bytes) === true;
}

export const forbidReuse = (gitFolder: string): Promise<void> =>
  rm(statePathOf(gitFolder, "trustedIndex"), { force: true });

/** A worktree with submodules is not reused, since each has git state of its own that a reset would not undo. */
export const isReusable = (gitFolder: string): boolean =>
  existsSync(statePathOf(gitFolder, "trustedIndex")) && !existsSync(join(gitFolder, "modules"));

/** Empties a pooled worktree's git folder and most of its state, and restores the index from Candyland's own checkout. */
export async function resetGitFolder(gitFolder: string): Promise<void> {
  const kept = (["pointer", "trustedIndex", "setup", "lastWork", "cacheChanges"] as const).map((entry) =>
    basename(statePathOf(gitFolder, entry)),
  );
  await emptyFolder(gitFolder, (name) => name === "locked");
  await emptyFolder(stateFolderOf(gitFolder), (name) => kept.includes(name));
  copyIndex(statePathOf(gitFolder, "trustedIndex"), join(gitFolder, "index"));
}

/** What one piece of work wrote over the user's caches saves it downloads, but would hide later changes to them. */
export async function dropOtherWorksCaches(gitFolder: string, workId: string): Promise<void> {
  if (readRegularText(statePathOf(gitFolder, "lastWork")) !== workId)
    await removeFolder(statePathOf(gitFolder, "cacheChanges"));
}

/** Deletes what is beside the worktree, which tools also read. */
export const deleteSiblings = (path: string): Promise<void> =>
  emptyFolder(dirname(path), (name) => name === basename(path));
