import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { readRegularFile } from "../files/regular-file.ts";
import type { Git } from "./git.ts";

interface Worktree {
  path: string;
  git: Git;
  readIndex(args: string[], env: Env): Promise<string>;
}

/** A larger file is compared only with its blob, and not with what the filters make of that. */
const MAX_FILTERED_BYTES = 1024 * 1024;

const rawEntry = /:\d+ (?<mode>\d+) (?<committed>\w+) (?<staged>\w+) (?<status>\w)\0(?<path>[^\0]+)\0/g;

/** A path whose blob in the index is not the committed one. */
export type StagedChange = Record<"mode" | "committed" | "staged" | "status" | "path", string>;

/**
 * `git add` converts a file that was committed against the repo's attributes, such as one with CRLF under `text`, even
 * if nobody has edited it. This undoes that in the index, and returns whether there was such a file. Work that changes
 * the attributes may be meant to convert files, so it is left alone.
 */
export async function unstageUntouchedFiles(worktree: Worktree, start: string, env: Env = {}): Promise<boolean> {
  const listing = await worktree.readIndex(["diff-index", "--cached", "--no-renames", "-z", start, "--"], env);
  const changes = [...listing.matchAll(rawEntry)].map(({ groups }) => groups as StagedChange);
  return unstageUntouchedAmong(worktree, changes, env);
}

/** The same for a caller that knows all that the index changes. */
export async function unstageUntouchedAmong(worktree: Worktree, changes: StagedChange[], env: Env = {}) {
  if (changes.some(({ path }) => /(^|\/)\.gitattributes$/.test(path))) return false;

  let input = "";
  for (const change of changes.filter(({ status, committed, staged }) => status === "M" && committed !== staged)) {
    if (await isAsCheckedOut(worktree, change)) input += `${change.mode} ${change.committed}\t${change.path}\0`;
  }
  if (input) await worktree.git.read(["update-index", "-z", "--index-info"], { input, env });
  return input !== "";
}

async function isAsCheckedOut(
  { git, path: root }: Worktree,
  { path, committed, staged }: StagedChange,
): Promise<boolean> {
  const bytes = readRegularFile(join(root, path))?.bytes;
  if (!bytes) return false;
  const hash = createHash(committed.length === 40 ? "sha1" : "sha256");
  const blob = hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  if (blob === committed) return true;
  if (blob === staged || bytes.length > MAX_FILTERED_BYTES || !isUtf8(bytes)) return false;
  const checkedOut = await git.tryRun(["cat-file", "--filters", `--path=${path}`, committed]);
  return checkedOut.code === 0 && checkedOut.stdout === bytes.toString();
}
