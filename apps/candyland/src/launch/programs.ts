import { type Env, findProgram } from "@candyland/process";
import { Refusal } from "../faults.ts";

const shellWords =
  /^(alias|break|case|cd|command|continue|echo|eval|exec|exit|export|false|for|if|printf|pwd|read|return|set|source|test|time|trap|true|type|ulimit|umask|unset|until|wait|while|call|dir|copy|del|mkdir)$/;

/** Refuses a launch one of whose commands plainly starts with a program that is not installed. */
export function requirePrograms(commands: string[], env: Env, repo: string): void {
  for (const command of commands) {
    const program = command.match(/^(\w[\w.+-]*)(\s|$)/)?.[1];
    if (!program || shellWords.test(program) || findProgram(program, env)) continue;
    throw new Refusal(
      400,
      "missing-program",
      `Set-up failure: ${repo} needs \`${command}\`, and ${program} was not found on PATH. Install it, or name other commands with \`setup\` and \`verify\` in .candyland.json. Folders inside the checkout, such as a virtualenv, are left out of PATH.`,
    );
  }
}
