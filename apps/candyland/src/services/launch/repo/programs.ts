import { delimiter, join, sep } from "node:path";
import { type Env, findProgram } from "@candyland/process";
import { placeOf } from "../../../config/environment/environment.ts";
import { shellSearchPaths } from "../../../config/environment/search-paths.ts";
import type { Commands, NamedCommands } from "../../../config/settings/repo-commands.ts";
import { Refusal } from "../../../errors.ts";
import type { Clone } from "../../../workspace/clone/clone.ts";
import type { Root } from "../../../workspace/clone/root.ts";
import { splitFolder } from "../../../workspace/discovery/command-line.ts";
import { optionalAmong } from "../../../workspace/trial/choose-commands.ts";

const shellWords =
  /^(alias|break|case|cd|command|continue|echo|eval|exec|exit|export|false|for|if|printf|pwd|read|return|set|source|test|time|trap|true|type|ulimit|umask|unset|until|wait|while|call|dir|copy|del|mkdir)$/;

const missing = (message: string) => new Refusal("missing-program", message);

interface InspectedRepo {
  name: string;
  path: string;
  root: Root;
}

/** Whether the repo tracks the program in a folder of the checkout that is on the shell's PATH. */
async function isTracked(program: string, env: Env, { path, root }: InspectedRepo): Promise<boolean> {
  const { PATH = "" } = shellSearchPaths(env);
  const folders = PATH.split(delimiter).flatMap((entry) => placeOf(entry, [path])?.within ?? []);
  const files = folders.map((folder) => join(folder, program).replaceAll(sep, "/"));
  return files.length > 0 && (await root.paths()).some((file) => files.includes(file));
}

/** The commands whose programs must be installed. */
export async function commandsToRun(root: Root, named: NamedCommands, commands: Commands): Promise<string[]> {
  // The user's own set-up may well be what installs the other programs.
  if (named.setup?.length) return named.setup.slice(0, 1);
  // If proposed commands no longer work, the trial of the base replaces them.
  if (commands.proposed.length > 0) return [];
  const optional = await optionalAmong(root, named, commands);
  return [...commands.setup, ...commands.checks.filter((check) => !optional.includes(check))];
}

/** The program that a command plainly starts with, if any. */
export function programOf(command: string): string | undefined {
  const program = splitFolder(command).command.match(/^(\w[\w.+-]*)(\s|$)/)?.[1];
  return program && !shellWords.test(program) ? program : undefined;
}

/** Refuses a launch one of whose commands plainly starts with a program that is not installed. */
export async function requirePrograms(commands: string[], env: Env, repo: InspectedRepo): Promise<void> {
  for (const command of commands) {
    const program = programOf(command);
    if (!program || findProgram(program, env)) continue;
    if (await isTracked(program, env, repo)) continue;
    throw missing(
      `Set-up failure: ${repo.name} needs \`${command}\`, and ${program} was not found on PATH. ` +
        "Install it, or name other commands with `setup` and `verify` in .candyland.json, as `detritus init` can. " +
        "A program inside the checkout counts only if git tracks it, so one in a virtualenv there does not.",
    );
  }
}

/** Whether the repo keeps files in Git LFS. If so, it refuses the launch unless git-lfs is installed. */
export async function requireLfs(clone: Clone, commit: string, repo: string): Promise<boolean> {
  const { git } = clone;
  const search = ["grep", "--quiet", "-E", "^[^#]*filter=lfs", commit, "--", ":(glob)**/.gitattributes"];
  const usesLfs = (await clone.cached("uses-lfs", [commit], () => git.succeeds(search).then(String))) === "true";
  if (!usesLfs || findProgram("git-lfs", git.env)) return usesLfs;
  throw missing(`${repo} keeps files in Git LFS, and git-lfs was not found on PATH. Install it.`);
}
