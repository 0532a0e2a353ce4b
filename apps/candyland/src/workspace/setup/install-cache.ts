import { createHash, type Hash } from "node:crypto";
import { lstatSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { type Env, findProgram } from "@candyland/process";
import type { RepoSettings } from "../../config/settings/repo-settings.ts";
import { digestOf } from "../digest.ts";
import { removeIn } from "../files/confined.ts";
import { isMisread } from "../git/reading/tree-listing.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { extrasIn, removeAll } from "./leftovers.ts";
import { excludeFromGit, type InstallCache, saveSetupState, setupStateOf } from "./setup-state.ts";

/** Native dependencies are built for one version of these runtimes. */
const RUNTIMES = ["node", "bun", "python3"];

/** The caches that tools write among the dependencies while they run. */
const CACHES = /^(\.cache|\.vite(st|-temp)?|\.tmp|__pycache__)$/;

/**
 * A digest of what determines the result of set-up, besides the commit. The user's own set-up commands can do anything,
 * so their result is cached only within one piece of work.
 */
export function cacheKeyOf(workId: string, { setup, copy }: RepoSettings, env: Env): string {
  const runtimes = RUNTIMES.flatMap((name) => findProgram(name, env) ?? []).map((file) => statSync(file).ctimeMs);
  return digestOf(Object.entries(env).sort(), runtimes, copy, setup && [setup, workId]);
}

/** Records the state of `paths`, which set-up has just installed in an unused worktree. */
export async function recordInstall(worktree: Worktree, paths: string[], cacheKey: string): Promise<InstallCache> {
  const toolCaches: string[] = [];
  const digest = await digestFiles(worktree, paths, (path) => void toolCaches.push(path));
  return { commit: await worktree.head(), cacheKey, paths, caches: toolCaches, digest };
}

/**
 * Deletes all that `commit` lacks from a pooled worktree. Check that commit out next, which also restores a file that was
 * there under another spelling. What set-up installed is kept, and set-up is skipped, only if it ran on this commit with
 * this cache key and nothing has changed its files since. Returns whether it was kept.
 */
export async function restoreInstall(
  worktree: Worktree,
  commit: string,
  cacheKey: string,
  excludes: string,
): Promise<boolean> {
  const { installCache: cache, ...state } = setupStateOf(worktree);
  const matches = cache?.commit === commit && cache.cacheKey === cacheKey && cache.paths.length > 0;
  const wanted = matches ? cache.paths : [];
  const extras = await extrasIn(worktree, commit, wanted);
  await removeAll(worktree, extras);
  if (extras.some(isMisread)) await worktree.git.read(["clean", "-ffdxq"]);

  const isKept = matches && (await isUntouched(worktree, cache));
  if (!isKept) await removeAll(worktree, wanted);
  saveSetupState(worktree, isKept ? { ...state, installCache: cache } : {});
  excludeFromGit(worktree, excludes, isKept ? [...state.excluded, ...wanted] : []);
  return isKept;
}

/** Whether the installed files are unchanged. Tool caches that appeared after set-up are deleted, and do not count. */
async function isUntouched(worktree: Worktree, { paths, caches, digest }: InstallCache): Promise<boolean> {
  const ownToolCaches = new Set(caches);
  const dropIfNew = async (path: string) => {
    if (!ownToolCaches.has(path)) await removeIn(worktree.path, path);
  };
  return (await digestFiles(worktree, paths, dropIfNew)) === digest;
}

type OnCache = (path: string) => Promise<void> | undefined;

/** A digest that changes when a file under one of the paths is written, added or deleted. */
async function digestFiles(worktree: Worktree, paths: string[], onCache: OnCache): Promise<string> {
  const hash = createHash("sha256");
  for (const path of paths) await addFiles(hash, join(worktree.path, path.replace(/\/$/, "")), onCache);
  return hash.digest("hex");
}

async function addFiles(hash: Hash, path: string, onCache: OnCache): Promise<void> {
  if (CACHES.test(basename(path))) await onCache(path);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) {
    for (const name of (await readdir(path)).sort()) await addFiles(hash, join(path, name), onCache);
  } else if (stats) {
    hash.update(`${path}\0${stats.size} ${stats.mtimeMs} ${stats.mode}\0`);
  }
}
