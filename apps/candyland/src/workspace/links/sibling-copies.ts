import { constants } from "node:fs";
import { cp } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import { replaceIn } from "../files/confined.ts";
import { type BuiltLibrary, offerFor } from "./built-library.ts";
import { isByPath, type RepoManifests, type Use, usesIn } from "./manifests.ts";
import type { WorkArea } from "./work-area.ts";

/** These are tied to the place where they were made, and a consumer does not use them. */
const NOT_COPIED = [".git", ".venv", "target"];

/** Whether a dependency is a relative path into a checkout that is next to the consumer's, as `file:../lib` is. */
export function isSibling(use: Use, { manifests: library }: BuiltLibrary): boolean {
  const isNextToIt = dirname(library.checkout) === dirname(use.consumer.checkout);
  return isNextToIt && !isAbsolute(use.dependency.path ?? "") && isByPath(use, library);
}

/**
 * Puts each such library next to the worktree, so that the manifests hold as they are. It is a copy, since with a
 * symbolic link a package manager would write the real path into the lockfile.
 */
export async function copySiblings(area: WorkArea, consumer: RepoManifests, libraries: BuiltLibrary[]): Promise<void> {
  for (const library of libraries) {
    const uses = usesIn(consumer).filter((use) => isSibling(use, library));
    if (uses.length === 0) continue;
    for (const { offered } of uses.flatMap((use) => offerFor(use, [library]) ?? [])) await library.compile(offered);

    const { path } = library.area;
    const filter = (source: string) => !NOT_COPIED.some((name) => source === join(path, name));
    const options = { recursive: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE, filter };
    await replaceIn(area.around, basename(library.manifests.checkout), (copy) => cp(path, copy, options));
    await copySiblings(area, library.manifests, library.libraries);
  }
}
