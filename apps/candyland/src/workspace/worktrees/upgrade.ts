import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import type { Clone } from "../clone/clone.ts";
import { Clones } from "../clone/clones.ts";
import { ensureRealFolder } from "../files/confined.ts";
import { foldersIn } from "../files/folders.ts";
import { replaceFile } from "../files/replace-file.ts";
import type { Git } from "../git/git.ts";
import { asPackedRefs, refsOf } from "../git/reading/ref-files.ts";
import { borrowObjects, copyFromClone, LINKED_GIT_FOLDERS, ownBranchOf } from "./git-folder.ts";
import { pooledWorktrees } from "./pool.ts";
import { type StateEntry, stateFolderOf, statePathOf } from "./state-folder.ts";

const movedFiles: Record<string, StateEntry> = {
  "candyland-whole": "complete",
  "candyland-index": "trustedIndex",
  "candyland-furnishing.json": "setup",
  "candyland-excludes": "excludes",
};

/**
 * Release 0.1.0 made its worktrees with `git worktree`, and kept its own files in their git folders. This gives each
 * one a git folder of its own, in place, and a state folder. It is safe to repeat.
 */
export async function upgradeWorktrees(clones: Clones, git: Git): Promise<void> {
  await deletePoolInHome(clones, git);
  for (const clone of clones.all(git)) {
    for (const linked of foldersIn(join(clone.path, LINKED_GIT_FOLDERS))) {
      const gitFolder = join(clone.path, LINKED_GIT_FOLDERS, linked);
      if (!existsSync(statePathOf(gitFolder, "pointer")) && existsSync(join(gitFolder, "gitdir")))
        await upgrade(clone, gitFolder);
    }
  }
}

/** Once worktrees are made beside the home, nothing would take or delete the spares inside it. */
async function deletePoolInHome(clones: Clones, git: Git): Promise<void> {
  const inHome = join(dirname(clones.folder), "worktrees");
  if (clones.worktreesFolder === inHome) return;
  await Promise.allSettled(pooledWorktrees(new Clones(clones.folder, inHome), git).map((pooled) => pooled.delete()));
}

async function upgrade(clone: Clone, gitFolder: string): Promise<void> {
  const inFolder = (name: string) => join(gitFolder, name);
  const path = dirname(resolve(gitFolder, readFileSync(inFolder("gitdir"), "utf8").trim()));
  const paths = { clone, gitFolder, path };
  mkdirSync(stateFolderOf(gitFolder), { recursive: true });
  for (const [name, entry] of Object.entries(movedFiles)) {
    if (existsSync(inFolder(name))) renameSync(inFolder(name), statePathOf(gitFolder, entry));
  }
  if (existsSync(inFolder("commondir"))) {
    await borrowObjects(paths);
    for (const folder of ["refs", "info"]) await ensureRealFolder(gitFolder, folder);
    const head = readFileSync(inFolder("HEAD"), "utf8").replace(/^ref: |\n$/g, "");
    const branch = [...refsOf(clone.path, ["refs/heads/"])].filter(([name]) => name === head);
    replaceFile(inFolder("packed-refs"), asPackedRefs(new Map(branch)));
    for (const file of ["config", "shallow", "info/exclude", "info/attributes"]) await copyFromClone(paths, file);
    // Without this file, `git worktree prune` in the clone would delete the folder.
    replaceFile(inFolder("locked"), "Candyland uses this as a git folder of its own.\n");
    rmSync(inFolder("commondir"));
  }
  await clone.git.tryRun([
    "config",
    "--file",
    inFolder("config.worktree"),
    "core.excludesFile",
    statePathOf(gitFolder, "excludes"),
  ]);
  rmSync(join(clone.path, ownBranchOf(path)), { force: true });
  renameSync(inFolder("gitdir"), statePathOf(gitFolder, "pointer"));
}
