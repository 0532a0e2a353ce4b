import type { Git } from "./git.ts";

export interface Change {
  /** `A`dded, `M`odified, `D`eleted or of changed `T`ype. */
  status: string;
  file: string;
}

/** Plumbing, so that no setting of the user's (colour, prefixes, an external tool) changes what is printed. */
const diffTree = (...args: string[]) => [
  "-c",
  "core.quotePath=false",
  "diff-tree",
  "-r",
  "--ignore-submodules=none",
  ...args,
];

export async function changesBetween(git: Git, from: string, to: string): Promise<Change[]> {
  const fields = await git.list(diffTree("--name-status", "-z", from, to));
  return fields.flatMap((status, n) => (n % 2 === 0 ? [{ status, file: fields[n + 1] ?? "" }] : []));
}

export async function patchBetween(git: Git, from: string, to: string, { binary = false } = {}) {
  const args = diffTree("--patch", "--find-renames", ...(binary ? ["--binary"] : []), from, to);
  const result = await git.attempt(args);
  if (result.code !== 0) throw git.failure(args, result);
  return { patch: result.stdout, truncated: result.truncated };
}

export const statBetween = (git: Git, from: string, to: string): Promise<string> =>
  git.read(diffTree("--stat=120", "--stat-count=200", "--find-renames", from, to));
