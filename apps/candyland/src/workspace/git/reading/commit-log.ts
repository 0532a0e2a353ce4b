import type { Git } from "../git.ts";

export interface Commit {
  commit: string;
  parents: string[];
  committedAt: string;
  author: string;
  message: string;
  /** Empty for a merge commit. */
  touchedFiles: string[];
}

/** Each entry starts and ends with a NUL and has no empty field, so two NULs in a row separate entries. */
const FORMAT = "--format=%x00%H %P%n%cI%n%an%n%B";
const OVERRIDE_SETTINGS = ["--no-show-signature", "--no-renames", "--encoding=UTF-8", "--ignore-submodules=none"];

/** The commits that `to` contains and none of `from` does, oldest first. */
export async function commitsBetween(git: Git, from: string[], to: string): Promise<Commit[]> {
  const args = [
    "log",
    "-z",
    "--name-only",
    "--topo-order",
    "--reverse",
    FORMAT,
    ...OVERRIDE_SETTINGS,
    to,
    "--not",
    ...from,
    "--",
  ];
  const result = await git.tryRun(args);
  if (result.code !== 0) throw git.failure(args, result);
  if (result.truncated) throw new Error(`the log from ${from} to ${to} is too long to read`);
  return result.stdout.slice(1, -1).split("\0\0").filter(Boolean).map(parseCommit);
}

function parseCommit(entry: string): Commit {
  const [header = "", ...touchedFiles] = entry.replace("\0\n", "\0").split("\0");
  const [hashes = "", time = "", author = "", ...message] = header.split("\n");
  const [commit = "", ...parents] = hashes.trim().split(" ");
  const committedAt = new Date(time).toISOString();
  return { commit, parents, committedAt, author, message: message.join("\n").trimEnd(), touchedFiles };
}
