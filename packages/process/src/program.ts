import { existsSync, statSync } from "node:fs";
import path from "node:path";
import which from "which";
import { type Env, type Launch, variable } from "./launch.ts";

export class MissingProgramError extends Error {
  override readonly name = "MissingProgramError";

  constructor(program: string, options?: ErrorOptions) {
    super(`${program} was not found or is not executable`, options);
  }
}

/**
 * The absolute path of an executable, given as a path or as a name on `env`'s PATH. Relative PATH entries are skipped,
 * so that a file in a repository is never run in place of a tool.
 */
export function findProgram(name: string, env: Env): string | undefined {
  const candidates = isPath(name) ? [path.resolve(name)] : searchPath(env).map((folder) => path.join(folder, name));
  // `which` is slow for a missing file. On Windows it must see every candidate, since it adds the extensions.
  for (const candidate of candidates.filter((file) => process.platform === "win32" || existsSync(file))) {
    const file = which.sync(candidate, { nothrow: true, pathExt: variable(env, "PATHEXT") });
    if (file) return file;
  }
  return undefined;
}

/** The file that a launch will execute. Unlike `spawn`, this distinguishes a missing folder from a missing program. */
export function locateProgram(program: string, { cwd, env }: Pick<Launch, "cwd" | "env">): string {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error(`Cannot start ${program}: the folder ${cwd} does not exist`);
  }
  const file = findProgram(isPath(program) ? path.resolve(cwd, program) : program, env);
  if (!file) throw new MissingProgramError(program);
  return file;
}

/** The environment for the Linux tools that this package itself runs, which may not be on a launch's PATH. */
export function systemEnv(): Env {
  return { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` };
}

function isPath(name: string): boolean {
  return name !== path.basename(name);
}

function searchPath(env: Env): string[] {
  return (variable(env, "PATH") ?? "")
    .split(path.delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => path.isAbsolute(folder));
}
