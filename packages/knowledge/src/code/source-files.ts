import { mkdtemp, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { run } from "@candyland/process";
import { BadRequest } from "../bad-request.ts";
import { languageOf } from "./languages.ts";
import type { CodeCaller } from "./scope.ts";

const TIMEOUT_MS = 20_000;

/** The source files at or under a path that git does not ignore, committed or not. */
export async function sourceFilesAt(path: string, caller: CodeCaller): Promise<string[]> {
  const [folder, only] = (await stat(path)).isDirectory() ? [path, "."] : [dirname(path), basename(path)];
  const list = ["--literal-pathspecs", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", only];
  const sources = (names: string[]) => [...new Set(names)].filter(languageOf).map((name) => join(folder, name));

  const inRepository = await git(folder, list, caller);
  if (inRepository) return sources(inRepository);

  // An empty repository lets git apply .gitignore to a plain folder. Repositories inside the folder are listed with a
  // slash.
  const empty = await mkdtemp(join(tmpdir(), "detritus-"));
  try {
    await git(empty, ["init", "--quiet", "--template="], caller);
    const names = (await git(folder, [`--git-dir=${join(empty, ".git")}`, "--work-tree=.", ...list], caller)) ?? [];
    let files = sources(names.filter((name) => !name.endsWith("/")));
    for (const inner of names.filter((name) => name.endsWith("/"))) {
      files = files.concat(await sourceFilesAt(join(folder, inner), caller));
    }
    return files;
  } finally {
    await rm(empty, { recursive: true, force: true });
  }
}

/** Gives nothing outside a repository. */
async function git(cwd: string, args: string[], caller: CodeCaller): Promise<string[] | undefined> {
  // In a git hook, these would aim git at another repository than the one that holds `cwd`.
  const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...own } = caller.env;
  const result = await (caller.run ?? run)("git", args, { cwd, env: { ...own, LC_ALL: "C" }, timeoutMs: TIMEOUT_MS });
  if (result.timedOut || result.truncated) throw new BadRequest(`${cwd} has too many files to list. Name a scope.`);
  if (result.code === 0) return result.stdout.split("\0").filter(Boolean);
  if (result.stderr.includes("not a git repository")) return undefined;
  throw new Error(`git cannot list the files of ${cwd}: ${result.stderr.trim()}`);
}
