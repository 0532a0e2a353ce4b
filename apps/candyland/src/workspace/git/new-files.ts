import type { Clone } from "../clone/clone.ts";
import { Commits } from "./commits.ts";
import { looseBlob } from "./reading/loose-objects.ts";
import { asLines } from "./syntax.ts";

/** A file that a commit adds or rewrites. */
export interface NewFile {
  path: string;
  blob: string;
  bytes: number;
  /** The blobs that the commit's parents have at this path. */
  earlier: string[];
}

export const MIB = 1024 * 1024;
/** GitHub refuses a push that contains a larger file. */
export const LARGEST_FILE_MIB = 100;
export const isOversized = ({ bytes }: NewFile): boolean => bytes > LARGEST_FILE_MIB * MIB;

/** What is searched for secrets. Without its NULs, a secret in UTF-16 reads as it does in UTF-8. */
export const searchableText = ({ path }: NewFile, text: string): string => `${path}\n${text.replaceAll("\0", "")}`;

const BATCH_BYTES = 16 * MIB;
/** The limit on the output for one batch, or for one file in Git LFS. */
const READ_BYTES = 128 * MIB;
/** More files than this are read faster by git. */
const FEW_FILES = 20;
const SUBMODULE_MODE = "160000";
export const LFS_POINTER = "version https://git-lfs.github.com/spec/";

async function differences(clone: Clone, parent: string, commit: string) {
  const changes = await new Commits(clone).blobChanges(parent, commit);
  const written = changes.filter(({ status, mode }) => status !== "D" && mode !== SUBMODULE_MODE);
  return new Map(
    written.map(({ file, status, before, after }) => [file, { blob: after, earlier: status === "A" ? [] : [before] }]),
  );
}

/** The contents of these blobs, if all can be read without starting git. */
function looseBlobs({ path }: Clone, ids: string[]): Buffer[] | undefined {
  const blobs = ids.length <= FEW_FILES ? ids.flatMap((id) => looseBlob(path, id) ?? []) : [];
  return blobs.length === ids.length ? blobs : undefined;
}

async function sizesOf(clone: Clone, ids: string[]): Promise<number[]> {
  const loose = looseBlobs(clone, ids);
  if (loose) return loose.map(({ length }) => length);
  const sizes = await clone.git.read(["cat-file", "--batch-check=%(objectsize)"], { input: asLines(ids) });
  return sizes.split("\n").map(Number);
}

async function textsOf(clone: Clone, ids: string[]): Promise<string[]> {
  const loose = looseBlobs(clone, ids);
  if (loose) return loose.map(String);
  // No file can contain its own hash, so the hash is a safe delimiter for the start of each file.
  const input = asLines(ids);
  const output = await clone.git.read(["cat-file", "--batch=%(objectname)"], { input, maxBytes: READ_BYTES });
  const texts: string[] = [];
  let end = output.length;
  for (const id of ids.toReversed()) {
    const start = output.lastIndexOf(`${id}\n`, end - 1);
    texts.push(output.slice(start + id.length + 1, end));
    // git ends each file's contents with a newline of its own.
    end = start - 1;
  }
  return texts.reverse();
}

/** The files of `commit` that differ from the same path in every one of `parents`. */
export async function newFilesIn(clone: Clone, commit: string, parents: string[]): Promise<NewFile[]> {
  const sides = await Promise.all(parents.map((parent) => differences(clone, parent, commit)));
  const files = [...(sides[0] ?? [])].filter(([path]) => sides.every((side) => side.has(path)));
  const sizes = await sizesOf(
    clone,
    files.map(([, { blob }]) => blob),
  );
  return files.map(([path, { blob }], n) => ({
    path,
    blob,
    bytes: sizes[n] ?? 0,
    earlier: sides.flatMap((side) => side.get(path)?.earlier ?? []),
  }));
}

function inBatches(files: NewFile[]): NewFile[][] {
  const batches: NewFile[][] = [];
  let bytesLeft = 0;
  for (const file of files) {
    if (batches.length === 0 || file.bytes > bytesLeft) {
      batches.push([]);
      bytesLeft = BATCH_BYTES;
    }
    batches.at(-1)?.push(file);
    bytesLeft -= file.bytes;
  }
  return batches;
}

/** Yields each file that is not oversized with its text. A Git LFS pointer is replaced by the real contents. */
export async function* contentsOf(clone: Clone, files: NewFile[], usesLfs: boolean): AsyncGenerator<[NewFile, string]> {
  const smudge = (pointer: string) =>
    clone.git.read(["lfs", "smudge"], { input: `${pointer.trim()}\n`, maxBytes: READ_BYTES });
  for (const batch of inBatches(files.filter((file) => !isOversized(file)))) {
    const texts = await textsOf(
      clone,
      batch.map(({ blob }) => blob),
    );
    for (const [n, file] of batch.entries()) {
      const text = texts[n] ?? "";
      yield [file, usesLfs && text.startsWith(LFS_POINTER) ? await smudge(text) : text];
    }
  }
}
