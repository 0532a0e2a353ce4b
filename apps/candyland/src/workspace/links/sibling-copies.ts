import { dirname, isAbsolute, join } from "node:path";
import { copyBeside } from "../setup/sibling-folders.ts";
import { type BuiltLibrary, libraryPackageFor } from "./built-library.ts";
import { isByPath, type RepoManifests, type Use, usesIn } from "./manifests.ts";
import type { WorkArea } from "./work-area.ts";

/** Whether a dependency is a relative path into a checkout that is next to the consumer's, as `file:../lib` is. */
export function isSibling(use: Use, { link, manifests: library }: BuiltLibrary): boolean {
  const isNextToIt = library.checkout === join(dirname(use.consumer.checkout), link.repo);
  return isNextToIt && !isAbsolute(use.dependency.path ?? "") && isByPath(use, library);
}

/** Copies each such library next to the worktree, so that the manifests hold as they are. */
export async function copySiblings(area: WorkArea, consumer: RepoManifests, libraries: BuiltLibrary[]): Promise<void> {
  for (const library of libraries) {
    const uses = usesIn(consumer).filter((use) => isSibling(use, library));
    if (uses.length === 0) continue;
    for (const { pkg } of uses.flatMap((use) => libraryPackageFor(use, [library]) ?? [])) await library.compile(pkg);

    await copyBeside(area.path, [library.area.path]);
    await copySiblings(area, library.manifests, library.libraries);
  }
}
