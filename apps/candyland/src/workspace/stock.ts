import { createHash, type Hash } from "node:crypto";
import { lstatSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { lockfiles, manifests } from "./ecosystems.ts";
import { buildCachesOf, DEPENDENCIES, removeAll, untrackedPaths } from "./leftovers.ts";
import { hide, noteSupplies, type Stock, suppliesOf } from "./supplies.ts";
import type { Worktree } from "./worktree.ts";

/** Tools write these among the dependencies as they run. */
const CACHES = /^(\.cache|\.vite(st|-temp)?|\.tmp|__pycache__)$/;

export const digestOf = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex");

/** Changes whenever a manifest or a lockfile does. */
export async function manifestsOf({ git }: Worktree): Promise<string> {
  const watched = [...manifests, ...Object.keys(lockfiles)].map((name) => `:(glob)**/${name}`);
  return digestOf(await git.read(["ls-files", "--stage", "--", ...watched]));
}

/** For each path, a digest that changes when a file there is written, added or deleted. */
export async function digestsOf(worktree: Worktree, paths: string[]): Promise<Stock["digests"]> {
  const digests: Stock["digests"] = {};
  for (const path of paths) {
    const hash = createHash("sha256");
    await addFiles(hash, join(worktree.path, path.replace(/\/$/, "")));
    digests[path] = hash.digest("hex");
  }
  return digests;
}

async function addFiles(hash: Hash, path: string): Promise<void> {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return void hash.update(`${path}\0${stats?.size} ${stats?.mtimeMs} ${stats?.mode}\0`);
  const names = (await readdir(path)).filter((name) => !CACHES.test(name));
  for (const name of names.sort()) await addFiles(hash, join(path, name));
}

/**
 * Clears a spare, just reset to `commit`, of all that git does not track, but for what an earlier set-up brought and
 * nobody has touched since. If that set-up ran on this very commit, it need not run again.
 */
export async function restock(worktree: Worktree, commit: string, recipe: string, excludes: string): Promise<void> {
  const supplies = suppliesOf(worktree);
  const { stock } = supplies;
  const usable = stock?.recipe === recipe ? await usablePaths(worktree, stock, commit) : [];
  const digests = await digestsOf(worktree, usable);
  const kept = usable.every((path) => digests[path] === stock?.digests[path]) ? usable : [];

  const staying = [...kept, ...buildCachesOf(worktree)];
  const untracked = await untrackedPaths(worktree);
  await removeAll(
    worktree,
    untracked.filter((path) => !staying.some((other) => isWithin(path, other))),
  );

  const left = kept.filter((path) => untracked.some((other) => other === path || isWithin(other, path)));
  const isLeft = (path: string) => left.includes(path);
  const isSetUp = stock?.commit === commit && left.length > 0 && left.length === usable.length;
  const now = isSetUp
    ? supplies
    : { brought: supplies.brought.filter(isLeft), supplied: supplies.supplied.filter(isLeft) };
  noteSupplies(worktree, now);
  await hide(worktree, excludes, now.brought);
}

const isWithin = (path: string, other: string) => path === other || (other.endsWith("/") && path.startsWith(other));

/** Set-up may build from the sources too, so from another commit only the dependencies are of use. */
async function usablePaths(worktree: Worktree, stock: Stock, commit: string): Promise<string[]> {
  const paths = Object.keys(stock.digests);
  if (stock.commit === commit) return paths;
  return (await manifestsOf(worktree)) === stock.manifests ? paths.filter((path) => DEPENDENCIES.test(path)) : [];
}
