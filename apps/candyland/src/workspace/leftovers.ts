import { existsSync } from "node:fs";
import { join } from "node:path";
import { ignoredPaths, suppliesOf } from "./furnishing.ts";
import { removeFolder, type Worktree } from "./worktree.ts";

/** Their tools know when what is in them is stale, and building them again takes minutes. */
const DEPENDENCIES = /(^|\/)(node_modules|\.venv|\.gradle)\/$/;

const isRelated = (a: string, b: string) =>
  a === b || (a.endsWith("/") && b.startsWith(a)) || (b.endsWith("/") && a.startsWith(b));

/** The ignored files and folders that neither copying nor set-up brought: what an agent or an earlier check left. */
export async function leftoversOf(worktree: Worktree): Promise<string[]> {
  const { brought, supplied } = suppliesOf(worktree);
  const kept = [...brought, ...supplied, ...(existsSync(join(worktree.path, "Cargo.toml")) ? ["target/"] : [])];
  return (await ignoredPaths(worktree)).filter(
    (path) => !DEPENDENCIES.test(path) && !kept.some((other) => isRelated(path, other)),
  );
}

/** Makes the worktree what a fresh clone of `commit` would be after set-up, so that no old build output can sway a check. */
export async function sweep(worktree: Worktree, commit: string): Promise<void> {
  await worktree.reset(commit);
  await removeAll(worktree, await leftoversOf(worktree));
}

/** Notes the untracked paths. The function that it returns deletes those that have come since. */
export async function markUntracked(worktree: Worktree): Promise<() => Promise<void>> {
  const untracked = () => worktree.git.list(["ls-files", "--others", "--directory", "-z"]);
  const before = new Set(await untracked());
  return async () =>
    removeAll(
      worktree,
      (await untracked()).filter((path) => !before.has(path) && !DEPENDENCIES.test(path)),
    );
}

async function removeAll({ path: root }: Worktree, paths: string[]): Promise<void> {
  for (const path of paths) await removeFolder(join(root, path));
}
