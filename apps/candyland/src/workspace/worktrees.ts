import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { Blocked, messageOf, Outage } from "../faults.ts";
import type { Clone } from "./clone.ts";
import { excludesFileOf } from "./furnishing.ts";
import type { Git } from "./git.ts";
import { type ConfigEntry, writeConfig } from "./git-config.ts";
import { forwardHooks, hooksFolderOf } from "./hooks.ts";
import type { Takeover } from "./takeover.ts";
import { adminFolderOf, removeFolder, Worktree } from "./worktree.ts";

const WHOLE_MARK = "candyland-whole";
const NOWHERE = "candyland-delivers-this-work-so-do-not-push";

interface Request {
  name: string;
  path: string;
  /** Where a new worktree starts. One that exists is adopted as it is. */
  at: string;
  mayPush: boolean;
}

/** Whether a worktree at `path` was fully checked out, and so may hold work. */
export function isWhole(path: string): boolean {
  const adminFolder = adminFolderOf(path);
  return adminFolder !== undefined && existsSync(join(adminFolder, WHOLE_MARK));
}

/** Adopts the worktree if it is whole, and otherwise makes it. */
export async function openWorktree(clone: Clone, git: Git, takeover: Takeover, request: Request): Promise<Worktree> {
  const { name, path, at, mayPush } = request;
  const isAdopted = isWhole(path);
  if (!isAdopted) await register(clone, request);
  const adminFolder = adminFolderOf(path);
  if (!adminFolder) throw new Error(`git made no worktree at ${path}`);

  // Only a process of ours, since killed, can have left these locks.
  const locks = [
    join(adminFolder, "index.lock"),
    join(adminFolder, "HEAD.lock"),
    join(clone.path, "refs/heads", `${name}.lock`),
  ];
  if (isAdopted) await Promise.all(locks.map((lock) => rm(lock, { force: true })));
  else await writeFile(excludesFileOf(adminFolder), takeover.excludes);
  await forwardHooks(adminFolder, takeover.hooks);
  // A worktree's own config beats the clone's, which an install script or an agent may write to.
  await writeConfig(join(adminFolder, "config.worktree"), [
    ...(mayPush ? takeover.config : withPushesDenied(takeover.config)),
    ["core.hooksPath", hooksFolderOf(adminFolder)],
    ["core.excludesFile", excludesFileOf(adminFolder)],
  ]);

  const worktree = new Worktree(name, git.in(path), adminFolder, clone);
  if (isAdopted) return worktree;
  try {
    await worktree.git.read(["reset", "--hard", "--quiet", at]);
    await worktree.updateSubmodules();
  } catch (error) {
    if (error instanceof Outage || error instanceof Blocked || git.signal?.aborted) throw error;
    throw new Blocked("setup-failed", `The files could not be checked out. ${messageOf(error)}`, { cause: error });
  }
  await writeFile(join(adminFolder, WHOLE_MARK), "");
  return worktree;
}

async function register(clone: Clone, { name, path, at }: Request): Promise<void> {
  if (existsSync(join(path, ".git")) && !adminFolderOf(path)) {
    const cause = `${path} has lost its clone, and may hold edits.`;
    throw new Blocked(
      "worktree-lost",
      `${cause} Put the home back where it was, or move that folder away. Then resume.`,
    );
  }
  await removeFolder(path);
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await clone.queues.upkeep.add(async () => {
    await clone.git.read(["worktree", "prune"]);
    // Twice, for a worktree that was left locked when its making was cut short.
    await clone.git.read([
      "worktree",
      "add",
      "--force",
      "--force",
      "--no-checkout",
      "--no-track",
      "-B",
      name,
      "--",
      path,
      at,
    ]);
  });
}

/** Sends every push from a worktree nowhere, whether it names a remote or a URL. Fetches still work. */
function withPushesDenied(config: ConfigEntry[]): ConfigEntry[] {
  const remotes = config.filter(([key]) => /^remote\..*\.url$/.test(key));
  return [
    ...config.filter(([key]) => !/^remote\..*\.pushurl$/.test(key)),
    ...remotes.map(([key]): ConfigEntry => [key.replace(/url$/, "pushurl"), NOWHERE]),
    [`url.${NOWHERE}/.pushInsteadOf`, ""],
  ];
}
