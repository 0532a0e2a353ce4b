import { existsSync, realpathSync, statSync } from "node:fs";
import { mkdir, readdir } from "node:fs/promises";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { isInside, lstatOf } from "../../config/paths.ts";
import { removeFolder } from "./folders.ts";

/**
 * The real path of the entry `path` in `root`. Undefined if one of its parents is outside `root` or is not a folder. If
 * the entry itself is a link, it is not followed.
 */
function locate(root: string, path: string): string | undefined {
  // This also removes a trailing slash, which would make the system follow a link.
  const entry = resolve(root, path);
  if (entry === resolve(root) || !isInside(entry, root) || !lstatOf(root)?.isDirectory()) return undefined;
  const realRoot = realpathSync.native(root);
  let folder = realRoot;
  for (const name of relative(root, dirname(entry)).split(sep)) {
    const next = join(folder, name);
    const isThere = lstatOf(next) !== undefined;
    if (isThere && !(existsSync(next) && statSync(next).isDirectory())) return undefined;
    folder = isThere ? realpathSync.native(next) : next;
    if (!isInside(folder, realRoot)) return undefined;
  }
  return join(folder, basename(entry));
}

/**
 * Deletes the entry `path` in `root`, then calls `write` to create a new one. Does nothing and returns false if a link
 * among its parents points outside `root`. Every delete and write in a worktree goes through here, since agents and
 * scripts can put a link anywhere in it.
 */
export async function replaceIn(root: string, path: string, write?: (entry: string) => Promise<unknown>) {
  const entry = locate(root, path);
  if (!entry) return false;
  if (lstatOf(entry)) await removeFolder(entry);
  if (write) await mkdir(dirname(entry), { recursive: true }).then(() => write(entry));
  return true;
}

export const removeIn = (root: string, path: string): Promise<boolean> => replaceIn(root, path);

/** Returns the folder `name` in `root`. It is created if it is missing, or if a link or a file has replaced it. */
export async function ensureRealFolder(root: string, name: string): Promise<string> {
  const folder = join(root, name);
  if (!lstatOf(folder)?.isDirectory()) await replaceIn(root, name, (entry) => mkdir(entry));
  return folder;
}

/** Deletes the entries of `root`, except those for which `keep` returns true. */
export async function emptyFolder(root: string, keep: (name: string) => boolean = () => false): Promise<void> {
  const names = (await readdir(root)).filter((name) => !keep(name));
  await Promise.all(names.map((name) => removeIn(root, name)));
}
