import { existsSync } from "node:fs";
import { join } from "node:path";
import { removeIn } from "../files/confined.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { type HookOptions, runPostCheckoutHook } from "./post-checkout.ts";
import { setupStateOf } from "./setup-state.ts";

/** These folders are kept: their tools detect stale contents, and rebuilding them takes minutes. */
const DEPENDENCIES = /(^|\/)(node_modules|\.venv|\.gradle)\/$/;

/** What a worktree holds besides the paths of `commit` and `known`, ignored or not. It starts no process of its own. */
export async function extrasIn(worktree: Worktree, commit: string, known: string[]): Promise<string[]> {
  const extras = (await worktree.clone.listingAt(commit)).extrasIn(worktree.path);
  return extras.filter((path) => !known.some((other) => isWithin(path, other)));
}

export const ignoredPaths = (worktree: Worktree): Promise<string[]> =>
  worktree.listFiles("--others", "--ignored", "--exclude-standard", "--directory");

/** Whether `path` is `other` or inside it. Folders must end in a slash, as git lists them. */
const isWithin = (path: string, other: string): boolean =>
  path === other || (other.endsWith("/") && path.startsWith(other));

const isRelated = (a: string, b: string) => isWithin(a, b) || isWithin(b, a);

/** The ignored paths that an agent or an earlier check created in a worktree at `head`, as opposed to set-up. */
export async function leftoversOf(worktree: Worktree, head: string): Promise<string[]> {
  const { excluded, ignored } = setupStateOf(worktree);
  const kept = [...excluded, ...ignored, ...(existsSync(join(worktree.path, "Cargo.toml")) ? ["target/"] : [])];
  if ((await extrasIn(worktree, head, kept)).length === 0) return [];
  return (await ignoredPaths(worktree)).filter(
    (path) => !DEPENDENCIES.test(path) && !kept.some((other) => isRelated(path, other)),
  );
}

/** Whether `resetKeepingCaches` would keep anything that speeds up the next check, including fetched submodules. */
export const hasCaches = (worktree: Worktree): boolean =>
  setupStateOf(worktree).fingerprint !== undefined ||
  ["node_modules", ".venv", ".gradle", "target", ".gitmodules"].some((name) => existsSync(join(worktree.path, name)));

/** Whether set-up made nothing but folders of dependencies, which an edit to the source leaves valid. */
export function hasOnlyDependencies(worktree: Worktree): boolean {
  const { excluded, ignored, copied } = setupStateOf(worktree);
  return [...excluded, ...ignored].every((path) => DEPENDENCIES.test(path) || copied.includes(path));
}

/** Resets the worktree to `commit`, and deletes all untracked files except what set-up added and the tools' caches. */
export async function resetKeepingCaches(worktree: Worktree, commit: string, hook: HookOptions): Promise<void> {
  await worktree.resetGitState(commit);
  await worktree.checkOut(commit);
  const { excluded, ignored } = setupStateOf(worktree);
  if ((await extrasIn(worktree, commit, [...excluded, ...ignored])).length > 0) {
    await worktree.clean();
    await removeAll(worktree, await leftoversOf(worktree, commit));
  }
  await runPostCheckoutHook(worktree, hook);
}

/** Resets the tracked files to `commit` plus set-up's changes. Untracked files stay. */
export async function restoreTracked(worktree: Worktree, commit: string): Promise<void> {
  await worktree.checkOut(commit);
  const { edits } = setupStateOf(worktree);
  if (edits) await worktree.git.read(["restore", `--source=${edits}`, "--worktree", "--", "."]);
}

export async function removeAll({ path: root }: Pick<Worktree, "path">, paths: string[]): Promise<void> {
  for (const path of paths) await removeIn(root, path);
}
