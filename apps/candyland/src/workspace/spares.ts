import { existsSync, lstatSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Clone, Clones } from "./clone.ts";
import { removeFolder } from "./folders.ts";
import { removeCopies } from "./furnishing.ts";
import type { Git } from "./git.ts";
import {
  adminFolderOf,
  branchOf,
  isLinked,
  isWhole,
  type Link,
  pathBehind,
  type Use,
  useOf,
  wholeMarkOf,
} from "./places.ts";
import { isRenewable } from "./renewal.ts";

/** Of one use, for one repository. */
const MOST_SPARES = 8;
const LONGEST_IDLE_MS = 7 * 24 * 3_600_000;

/** The link of a spare lies beside its worktree. It is renamed when the spare is to be deleted, so that none takes it. */
const SPARE = ".spare";
const SPENT = ".spent";

const linksIn = (folder: string, suffix: string): Link[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(suffix))
    .map((name) => join(folder, name));

const sparesFor = (clone: Clone, use: Use): Link[] =>
  linksIn(clone.worktreesFolder, SPARE).filter((spare) => useOf(basename(spare)) === use);

/** Moves the link of a spare to `link`, and tells whether there was one. Synchronous, so that no two take the same. */
export function takeSpare(clone: Clone, use: Use, link: Link): boolean {
  const fits = (path: string) => basename(path) === basename(link) && adminFolderOf(path) !== undefined;
  const spare = sparesFor(clone, use).find((spare) => fits(pathBehind(spare)));
  if (!spare) return false;
  mkdirSync(dirname(link), { recursive: true, mode: 0o700 });
  renameSync(spare, link);
  return true;
}

/** Ends a worktree's time at a place: it becomes a spare, or is deleted. Whatever matters must have been saved. */
export async function vacate(clone: Clone, link: Link): Promise<void> {
  const path = pathBehind(link);
  const adminFolder = adminFolderOf(path);
  const hasRoom = sparesFor(clone, useOf(basename(dirname(path)))).length < MOST_SPARES;
  if (!adminFolder || path === link || !hasRoom || !isWhole(link) || !isRenewable(adminFolder))
    return demolish(clone, link);
  await rm(wholeMarkOf(adminFolder));
  await removeCopies({ path, adminFolder });
  await rename(link, dirname(path) + SPARE);
}

async function demolish(clone: Clone, link: Link): Promise<void> {
  const path = pathBehind(link);
  await clone.queues.upkeep.add(async () => {
    const adminFolder = adminFolderOf(path);
    if (!adminFolder) return;
    // `.git` goes first: a half-deleted folder must never pass for a worktree whose files were removed.
    // It goes in the same turn, since without it git would prune the admin folder and give its name to another.
    await rm(join(path, ".git"), { force: true });
    await removeFolder(adminFolder);
    await clone.git.read(["update-ref", "-d", `refs/heads/${branchOf(path)}`]);
  });
  if (path !== link) await removeFolder(dirname(path));
  await removeFolder(link);
}

interface Spare {
  path: string;
  /** When it was last used, in milliseconds since the epoch. */
  idleSince: number;
  /** Does nothing if work has taken it meanwhile. */
  delete(): Promise<void>;
}

/** The spare worktrees of every repository. */
export function allSpares(clones: Clones, git: Git): Spare[] {
  return clones.withWorktrees(git).flatMap((clone) =>
    [SPARE, SPENT]
      .flatMap((suffix) => linksIn(clone.worktreesFolder, suffix))
      .filter((link) => dirname(dirname(pathBehind(link))) === clone.worktreesFolder)
      .map((link) => ({
        path: pathBehind(link),
        idleSince: lstatSync(link).ctimeMs,
        async delete() {
          if (!isLinked(link)) return;
          const spent = dirname(pathBehind(link)) + SPENT;
          renameSync(link, spent);
          await demolish(clone, spent);
        },
      })),
  );
}

export async function deleteOldSpares(clones: Clones, git: Git, now = Date.now()): Promise<void> {
  for (const spare of allSpares(clones, git)) if (now - spare.idleSince > LONGEST_IDLE_MS) await spare.delete();
}
