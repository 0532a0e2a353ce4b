import { existsSync, readdirSync, realpathSync } from "node:fs";
import { chmod, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { isInside, lstatOf } from "../../config/paths.ts";

/** The names of the folders and links in a folder. */
export const foldersIn = (path: string): string[] =>
  (existsSync(path) ? readdirSync(path, { withFileTypes: true }) : [])
    .filter((entry) => entry.isDirectory() || entry.isSymbolicLink())
    .map(({ name }) => name);

/** The names in a folder, or none if an agent has deleted it, replaced it or made it unreadable. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Compares real paths, because git reports real paths and the path of Candyland's home may contain a link. */
export const isReallyInside = (path: string, folder: string): boolean =>
  existsSync(folder) && isInside(realpathSync.native(path), realpathSync.native(folder));

/** Deletes a folder even if it contains read-only folders, as Go's module cache does. */
export async function removeFolder(path: string): Promise<void> {
  const remove = () => rm(path, { recursive: true, force: true, maxRetries: 3 });
  await remove().catch(() => makeWritable(path).then(remove));
}

/** A folder may vanish meanwhile, since a removal that has failed goes on with the parts that it had begun. */
async function makeWritable(path: string): Promise<void> {
  if (!lstatOf(path)?.isDirectory()) return;
  const names = await chmod(path, 0o700)
    .then(() => readdir(path))
    .catch(() => []);
  for (const name of names) await makeWritable(join(path, name));
}

/** The size in bytes. A folder that is deleted during the count has size zero. */
export async function sizeOf(path: string): Promise<number> {
  const stats = lstatOf(path);
  if (!stats?.isDirectory()) return stats?.size ?? 0;
  let bytes = 0;
  for (const name of await readdir(path).catch(() => [])) bytes += await sizeOf(join(path, name));
  return bytes;
}

export const sizeOfAll = async (paths: string[]): Promise<number> =>
  (await Promise.all(paths.map(sizeOf))).reduce((total, bytes) => total + bytes, 0);
