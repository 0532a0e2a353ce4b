import { realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import type { Env, run } from "@candyland/process";
import { BadRequest } from "../bad-request.ts";

/** The working directory of a caller of the code tools, and the folders that it may see. */
export interface CodeCaller {
  cwd: string;
  /** For git. */
  env: Env;
  /** Starts git, if that must not be done directly. */
  run?: typeof run;
  /** What the user has open, if that is not just `cwd`. */
  folders?: string[];
  /** An agent's worktrees, outside which it sees nothing. The user has no such bound. */
  worktrees?: { name: string; path: string }[];
}

/**
 * The real paths of a scope, which is a file, a folder or a repo's name. With no scope, all the folders that the caller
 * sees.
 */
export async function resolveScope(
  { cwd, folders = [cwd], worktrees }: CodeCaller,
  scope: string | undefined,
): Promise<string[]> {
  const given = worktrees?.map(({ path }) => path) ?? folders;
  if (given.length === 0 && !scope) {
    throw new BadRequest("The editor has not said which folder is open. Name one as the scope, by its absolute path.");
  }
  const roots = await Promise.all(given.map((root) => realpath(root)));
  if (!scope) return roots;

  const written = resolve(cwd, scope);
  const repo = worktrees?.find(({ name }) => name === scope);
  const real = await realpath(written).catch(() => repo && realpath(repo.path));
  if (worktrees && ![...roots, ...given].some((root) => isInFolder(root, real ?? written))) {
    throw new BadRequest(`${scope} is outside your worktrees: ${given.join(", ")}.`);
  }
  if (!real) throw new BadRequest(`There is no file or folder ${scope} in ${cwd}.`);
  return [real];
}

function isInFolder(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
