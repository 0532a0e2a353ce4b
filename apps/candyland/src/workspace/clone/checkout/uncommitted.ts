import { createHash } from "node:crypto";
import { accessSync, constants, lstatSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { mkdtemp, readlink, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { asLines, gitQuoted } from "../../git/syntax.ts";
import type { Clone } from "../clone.ts";
import type { Checkout } from "./checkout.ts";

const MEGABYTE = 1024 * 1024;
const LIMITS = { fileBytes: 20 * MEGABYTE, totalBytes: 100 * MEGABYTE, files: 5000 };

export const SNAPSHOT_LIMITS = `${LIMITS.files} files, ${LIMITS.fileBytes / MEGABYTE} MB each and ${LIMITS.totalBytes / MEGABYTE} MB in all`;

const Blob = z.object({ mode: z.string(), hash: z.string() });
type Blob = z.infer<typeof Blob>;

export const Edit = z.object({
  path: z.string(),
  /** The file's size, time and mode, which change when the file does. Null if the path is missing or is a folder. */
  stamp: z.string().nullable(),
  /** The staged version, if it differs from HEAD. */
  staged: Blob.optional(),
  /** The versions that have been copied to the clone. */
  copies: z.object({ file: Blob.optional(), staged: Blob.optional() }).default({}),
});
export type Edit = z.infer<typeof Edit>;

/** The user's uncommitted edits: staged, unstaged and untracked files, but not ignored ones. */
export interface Uncommitted {
  head?: string;
  edits: Edit[];
}

/** A line of `git status --porcelain=v2` for a changed, unmerged or untracked path. */
const statusLine = /^(?:1 (?<state>.). \S+ \d+ (?<mode>\d+) \d+ \S+ (?<hash>\S+)|u(?: \S+){9}|\?) (?<path>.+)$/s;

function statsOf({ path: root }: Checkout, path: string): Stats | undefined {
  try {
    const stats = lstatSync(join(root, path));
    if (stats.isFile()) accessSync(join(root, path), constants.R_OK);
    return stats.isFile() || stats.isSymbolicLink() ? stats : undefined;
  } catch {
    // It is gone or unreadable, and either way cannot be copied.
    return undefined;
  }
}

export function stampOf(checkout: Checkout, path: string): string | null {
  const stats = statsOf(checkout, path);
  return stats ? `${stats.size} ${stats.mtimeMs} ${stats.mode}` : null;
}

export async function readUncommitted(checkout: Checkout): Promise<Uncommitted> {
  const lines = await checkout.status("--branch", "--untracked-files=all");
  const edits = lines.flatMap((line): Edit[] => {
    const { path, state = ".", mode = "", hash = "" } = line.match(statusLine)?.groups ?? {};
    const staged = state !== "." && /^1[02]0/.test(mode) ? { mode, hash } : undefined;
    return path ? [{ path, stamp: stampOf(checkout, path), staged, copies: {} }] : [];
  });
  return { head: lines.find((line) => line.startsWith("# branch.oid "))?.split(" ")[2], edits };
}

/** Whether the checkout's file has exactly the content of a copy that was made of it. */
export function hasContent(checkout: Checkout, path: string, { hash }: Blob): boolean {
  const stats = statsOf(checkout, path);
  if (!stats || stats.size > LIMITS.fileBytes) return false;
  const file = join(checkout.path, path);
  const bytes = stats.isSymbolicLink() ? readlinkSync(file, "buffer") : readFileSync(file);
  const digest = createHash(hash.length === 40 ? "sha1" : "sha256");
  return digest.update(`blob ${bytes.length}\0`).update(bytes).digest("hex") === hash;
}

/** Copies the edits to the clone, smallest first and as far as the limits allow. Writes nothing to the user's repo. */
export async function copyEdits(checkout: Checkout, gitDir: string, clone: Clone, edits: Edit[]): Promise<Edit[]> {
  const withUsersObjects = { GIT_ALTERNATE_OBJECT_DIRECTORIES: gitQuoted(join(gitDir, "objects")) };
  const batch = (args: string[], lines: string[]) =>
    lines.length === 0 ? "" : clone.git.read(args, { input: asLines(lines), env: withUsersObjects });

  const staged = edits.flatMap(({ path, staged }) => (staged ? [{ path, ...staged }] : []));
  const hashes = staged.map(({ hash }) => hash);
  const sizes = (await batch(["cat-file", "--batch-check=%(objectsize)"], hashes)).split("\n").map(Number);
  const versions = withinLimits([
    ...staged.map((blob, n) => ({ ...blob, size: sizes[n] ?? Number.NaN, stats: undefined })),
    ...edits.flatMap(({ path }) => {
      const stats = statsOf(checkout, path);
      return stats ? [{ path, size: stats.size, stats }] : [];
    }),
  ]);

  const blobs = versions.filter((version) => version.stats === undefined);
  const packed = blobs.map(({ hash }) => hash);
  await batch(["pack-objects", "--quiet", join(clone.path, "objects/pack/pack")], packed);
  const stagedCopies = new Map(blobs.map(({ path, mode, hash }) => [path, { mode, hash }]));
  const files = versions.filter((version) => version.stats !== undefined);
  const fileCopies = await copyFiles(checkout, clone, files);
  return edits.map((edit) => ({
    ...edit,
    copies: { file: fileCopies.get(edit.path), staged: stagedCopies.get(edit.path) },
  }));
}

function withinLimits<T extends { size: number }>(versions: T[]): T[] {
  let total = 0;
  return versions
    .filter(({ size }) => size <= LIMITS.fileBytes)
    .sort((a, b) => a.size - b.size)
    .slice(0, LIMITS.files)
    .filter(({ size }) => {
      total += size;
      return total <= LIMITS.totalBytes;
    });
}

/** Copies without filters, since a filter such as Git LFS would write to the user's repo. */
async function copyFiles(checkout: Checkout, clone: Clone, files: { path: string; stats: Stats }[]) {
  if (files.length === 0) return new Map<string, Blob>();
  const scratch = await mkdtemp(join(clone.path, "links-"));
  try {
    // git would follow a link, so it is given a file that contains the link's target.
    const sources = files.map(async ({ path, stats }, n) => {
      const file = join(checkout.path, path);
      if (!stats.isSymbolicLink()) return file;
      await writeFile(join(scratch, `${n}`), await readlink(file, "buffer"));
      return join(scratch, `${n}`);
    });
    const input = asLines((await Promise.all(sources)).map(gitQuoted));
    const hashes = (await clone.git.read(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input })).split(
      "\n",
    );
    return new Map(
      files.map(({ path, stats }, n): [string, Blob] => [path, { mode: modeOf(stats), hash: hashes[n] ?? "" }]),
    );
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

function modeOf(stats: Stats): string {
  if (stats.isSymbolicLink()) return "120000";
  return stats.mode & 0o100 ? "100755" : "100644";
}

/**
 * Saves the copies of these edits under a ref that no worktree sees and nothing pushes, and returns the ref. Its commit
 * contains only those files, and its parent contains only the staged versions.
 */
export async function keepCopies(clone: Clone, edits: Edit[]): Promise<string> {
  const entriesOf = (version: "file" | "staged") =>
    edits.flatMap(({ path, copies: { [version]: blob } }) =>
      blob ? `M ${blob.mode} ${blob.hash} ${gitQuoted(path)}` : [],
    );
  const trees = { "Staged edits": entriesOf("staged"), "Uncommitted edits": entriesOf("file") };
  const ref = `refs/checkout-snapshots/${createHash("sha256").update(JSON.stringify(trees)).digest("hex").slice(0, 12)}`;
  const committer = `committer Candyland <candyland@localhost> ${Math.floor(Date.now() / 1000)} +0000`;
  const commits = Object.entries(trees).flatMap(([message, entries]) => [
    ...[`commit ${ref}`, committer, `data ${message.length}`, message, "deleteall"],
    ...entries,
    "",
  ]);
  await clone.git.read(["fast-import", "--quiet", "--force", "--done"], { input: asLines([...commits, "done"]) });
  return ref;
}
