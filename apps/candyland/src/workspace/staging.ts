import type { Git } from "./git.ts";

/** A changed path in `git status --porcelain=v2`: how it is staged, what it is if a gitlink, and the path. */
const changedPath = /^1 (?<staged>.). (?<submodule>....) (?:\S+ ){5}(?<path>.+)$/s;

export interface Staging {
  head: string | undefined;
  changes: { staged: string; submodule: string; path: string }[];
}

/** HEAD, and how the index and the files differ from it, all from one process. */
export async function stagingOf(git: Git): Promise<Staging> {
  const flags = [
    "--porcelain=v2",
    "--branch",
    "-z",
    "--no-renames",
    "--untracked-files=no",
    "--ignore-submodules=none",
  ];
  const entries = await git.list(["status", ...flags]);
  return {
    head: entries.find((entry) => entry.startsWith("# branch.oid "))?.split(" ")[2],
    changes: entries.flatMap((entry) => {
      const { staged, submodule, path } = entry.match(changedPath)?.groups ?? {};
      return staged && submodule && path ? [{ staged, submodule, path }] : [];
    }),
  };
}
