import { type Env, findProgram } from "@candyland/process";
import { Refusal } from "../faults.ts";
import type { Clone } from "../workspace/clone.ts";

const shellWords =
  /^(alias|break|case|cd|command|continue|echo|eval|exec|exit|export|false|for|if|printf|pwd|read|return|set|source|test|time|trap|true|type|ulimit|umask|unset|until|wait|while|call|dir|copy|del|mkdir)$/;

const missing = (message: string) => new Refusal(400, "missing-program", message);

/** Refuses a launch one of whose commands plainly starts with a program that is not installed. */
export function requirePrograms(commands: string[], env: Env, repo: string): void {
  for (const command of commands) {
    const program = command.match(/^(\w[\w.+-]*)(\s|$)/)?.[1];
    if (!program || shellWords.test(program) || findProgram(program, env)) continue;
    throw missing(
      `Set-up failure: ${repo} needs \`${command}\`, and ${program} was not found on PATH. ` +
        "Install it, or name other commands with `setup` and `verify` in .candyland.json. " +
        "Folders inside the checkout, such as a virtualenv, are left out of PATH.",
    );
  }
}

/** Whether the repo keeps files in Git LFS. If so, it refuses the launch unless git-lfs is installed. */
export async function requireLfs({ git }: Clone, commit: string, repo: string): Promise<boolean> {
  const attributes = ":(glob)**/.gitattributes";
  const usesLfs = await git.holds(["grep", "--quiet", "-E", "^[^#]*filter=lfs", commit, "--", attributes]);
  if (!usesLfs || findProgram("git-lfs", git.env)) return usesLfs;
  throw missing(`${repo} keeps files in Git LFS, and git-lfs was not found on PATH. Install it.`);
}
