import { basename, posix } from "node:path";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { withIndirect } from "./links.ts";
import { isByPath, linkers, packagesOf, parseManifest, readManifests, usesIn } from "./manifests.ts";

/** Whether the text of a file ties the consumer to one of its linked libraries on this machine. */
type HasLocalReference = (file: string, text: string) => boolean;

const linkerOfLockfile = (file: string) => linkers.find(({ lockfiles }) => lockfiles.includes(posix.basename(file)));

/**
 * A local reference is the path of one of Candyland's worktrees of a library, a dependency on the library's checkout in
 * a consumer that did not take it by path, or a lockfile's entry for the linked package.
 */
export async function localReferenceFinder(repo: ClonedRepo): Promise<HasLocalReference> {
  const libraries = withIndirect(repo.links.head).map(async ({ repo: name, checkout, clone, commit }) => ({
    manifests: await readManifests(checkout, await clone.rootAt(commit)),
    worktrees: `${basename(clone.worktreesFolder)}/`,
    wasByPath: repo.spec.links?.some((link) => link.repo === name && link.isByPath),
  }));
  const found = await Promise.all(libraries);
  return (file, text) =>
    found.some(({ manifests, worktrees, wasByPath }) => {
      if (text.includes(worktrees)) return true;
      if (wasByPath) return false;
      const uses = usesIn({ checkout: repo.spec.path, manifests: parseManifest(file, text) });
      const names = packagesOf(manifests).map(({ name }) => name);
      return uses.some((use) => isByPath(use, manifests)) || linkerOfLockfile(file)?.showsLink?.(text, names);
    });
}

export const localReferenceProblem = (file: string): string =>
  `${file} points to a linked library's folder on this machine, which would work nowhere else. Name the library by its ` +
  "version, and leave its entry in the lockfile as it was. Candyland makes the link itself.";

/**
 * A package manager may write the link into a lockfile on any build. Such a lockfile is put back as it is in the index,
 * or else at `start`. In a merge, that would undo the other side's changes, so only the index counts.
 */
export async function restoreLockfiles(repo: ClonedRepo, worktree: Worktree, start: string): Promise<void> {
  const { git, isMerging } = worktree;
  const area = repo.areaOf(worktree);
  const hasLocalReference = await localReferenceFinder(repo);
  for (const file of (await area.files.paths()).filter(linkerOfLockfile)) {
    if (!hasLocalReference(file, area.read(file) ?? "")) continue;
    const atStart = await repo.clone.readFile(start, file);
    if (atStart !== undefined && hasLocalReference(file, atStart)) continue;

    const staged = await git.tryRun(["cat-file", "blob", `:0:${file}`]);
    const restore = (...source: string[]) => git.read(["--literal-pathspecs", "checkout", ...source, "--", file]);
    if (staged.code === 0 && !hasLocalReference(file, staged.stdout)) await restore();
    else if (atStart === undefined) await area.write(file, undefined);
    else if (!isMerging) await restore(start);
  }
}
