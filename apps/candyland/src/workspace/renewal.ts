import { existsSync } from "node:fs";
import { cp, readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { removeFolder } from "./folders.ts";
import { replaceFile } from "./git-config.ts";
import { SUPPLIES_FILE } from "./supplies.ts";

/** The index as Candyland's own checkout left it. A later one may tell git to overlook a file. */
const TRUSTED_INDEX = "candyland-index";

const lasting = new Set(["gitdir", "commondir", "HEAD", TRUSTED_INDEX, SUPPLIES_FILE]);

/** git trusts an index's entries only if they are older than the index. */
export const copyIndex = (from: string, to: string): Promise<void> => cp(from, to, { preserveTimestamps: true });

/** Call this right after a checkout. */
export const allowRenewal = (adminFolder: string): Promise<void> =>
  copyIndex(join(adminFolder, "index"), join(adminFolder, TRUSTED_INDEX));

export const forbidRenewal = (adminFolder: string): Promise<void> =>
  rm(join(adminFolder, TRUSTED_INDEX), { force: true });

/** A submodule is a repository with a state of its own, which no reset would undo. */
export const isRenewable = (adminFolder: string): boolean =>
  existsSync(join(adminFolder, TRUSTED_INDEX)) && !existsSync(join(adminFolder, "modules"));

/** Makes git forget all that was done in a worktree: a merge or rebase under way, another branch, settings, hooks. */
export async function renewAdminFolder(adminFolder: string, branch: string): Promise<void> {
  const passing = (await readdir(adminFolder)).filter((name) => !lasting.has(name));
  await Promise.all(passing.map((name) => removeFolder(join(adminFolder, name))));
  await replaceFile(join(adminFolder, "HEAD"), `ref: refs/heads/${branch}\n`);
  await copyIndex(join(adminFolder, TRUSTED_INDEX), join(adminFolder, "index"));
}

/** Deletes what git never lists: a repository made in a tracked folder, and whatever lies beside the worktree, where tools look too. */
export async function clearBlindSpots(path: string, trackedFolders: string[]): Promise<void> {
  const beside = (await readdir(dirname(path))).map((name) => join(dirname(path), name));
  const nested = trackedFolders.map((folder) => join(path, folder, ".git")).filter(existsSync);
  await Promise.all([...beside.filter((other) => other !== path), ...nested].map(removeFolder));
}
