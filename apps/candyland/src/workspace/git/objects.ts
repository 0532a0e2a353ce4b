import { createHash, randomUUID } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, mkdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { createInflate } from "node:zlib";
import type { Clone } from "../clone/clone.ts";
import { namesIn } from "../files/folders.ts";
import { openWithin } from "../files/regular-file.ts";
import { placeObject } from "../storage/object-files.ts";

const TWO_DIGITS = /^[\da-f]{2}$/;

/**
 * Copies the objects that were made in a worktree to the clone. An object is named by its hash, so unlike a ref it is
 * safe to share, once that hash is confirmed: git does not check it on reading, and an agent could forge any object.
 */
export async function shareObjects(gitFolder: string, clone: Clone): Promise<void> {
  await shareLoose(gitFolder, clone);
  await sharePacks(gitFolder, clone);
  if (existsSync(clone.lfsStorage)) await shareLfs(gitFolder, clone);
}

/** The paths from `gitFolder` down, whose names match these patterns in turn. */
const pathsIn = (gitFolder: string, start: string, ...patterns: RegExp[]): string[] =>
  patterns.reduce(
    (paths, pattern) =>
      paths.flatMap((path) =>
        namesIn(join(gitFolder, path))
          .filter((name) => pattern.test(name))
          .map((name) => join(path, name)),
      ),
    [start],
  );

/** The paths of the worktree's loose objects that are not loose objects of the clone. */
export const unsharedObjectsIn = (gitFolder: string, clone: Clone): string[] =>
  pathsIn(gitFolder, "objects", TWO_DIGITS, /^([\da-f]{38}|[\da-f]{62})$/).filter(
    (path) => !existsSync(join(clone.path, path)),
  );

async function shareLoose(gitFolder: string, clone: Clone): Promise<void> {
  for (const path of unsharedObjectsIn(gitFolder, clone)) {
    const id = basename(dirname(path)) + basename(path);
    await copyIfGenuine(gitFolder, path, clone, async (copy) => (await objectIdOf(copy, id.length === 40)) === id);
  }
}

async function objectIdOf(file: string, isSha1: boolean): Promise<string | undefined> {
  const [source, inflate, hash] = [createReadStream(file), createInflate(), createHash(isSha1 ? "sha1" : "sha256")];
  const isValid = await pipeline(source, inflate, hash).then(
    () => inflate.bytesWritten === source.bytesRead,
    () => false,
  );
  return isValid ? hash.digest("hex") : undefined;
}

/** git works out a pack's index, and so every hash, anew. It refuses a pack that is damaged. */
async function sharePacks(gitFolder: string, clone: Clone): Promise<void> {
  for (const index of pathsIn(gitFolder, join("objects", "pack"), /^pack-[\da-f]+\.idx$/)) {
    const withSuffix = (suffix: string) => index.replace(/idx$/, suffix);
    const fd = existsSync(join(clone.path, index)) ? undefined : openWithin(gitFolder, withSuffix("pack"));
    if (fd === undefined) continue;
    const input = createReadStream("", { fd });
    const promisor = existsSync(join(gitFolder, withSuffix("promisor"))) ? ["--promisor"] : [];
    await clone.git.tryRun(["index-pack", "--stdin", ...promisor], { input }).finally(() => input.destroy());
  }
}

async function shareLfs(gitFolder: string, clone: Clone): Promise<void> {
  for (const path of pathsIn(gitFolder, join("lfs", "objects"), TWO_DIGITS, TWO_DIGITS, /^[\da-f]{64}$/)) {
    await copyIfGenuine(gitFolder, path, clone, async (copy) => {
      const hash = createHash("sha256");
      await pipeline(createReadStream(copy), hash);
      return hash.digest("hex") === basename(path);
    });
  }
}

/** Copies a file to the same path in the clone. It is the copy that is examined, since the original may still change. */
async function copyIfGenuine(
  gitFolder: string,
  path: string,
  clone: Clone,
  isGenuine: (copy: string) => Promise<boolean>,
): Promise<void> {
  const to = join(clone.path, path);
  const fd = existsSync(to) ? undefined : openWithin(gitFolder, path);
  if (fd === undefined) return;
  const source = createReadStream("", { fd });
  // It is not made beside `to`, since packing deletes that folder when it is empty.
  const copy = join(dirname(dirname(to)), `tmp_obj_${randomUUID()}`);
  try {
    mkdirSync(dirname(copy), { recursive: true });
    await pipeline(source, createWriteStream(copy));
    if (await isGenuine(copy)) placeObject(copy, to);
  } finally {
    source.destroy();
    rmSync(copy, { force: true });
  }
}
