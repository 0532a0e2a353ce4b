import { stripVTControlCharacters } from "node:util";
import { type Env, runShell } from "@candyland/process";
import { withWorktreePaths } from "../../config/environment/search-paths.ts";
import { headline } from "../../text/strings.ts";
import { readRegularText } from "../files/regular-file.ts";
import { statePathOf } from "../worktrees/state-folder.ts";
import type { Worktree } from "../worktrees/worktree.ts";

interface Options {
  cwd?: string;
  env?: Env;
  /** Folders that it may write to, besides the worktree. */
  write?: string[];
  /** The middle of any longer output is cut. */
  keepBytes?: number;
  isSetup?: boolean;
}

/** Runs a command in a worktree's sandbox, as a CI machine would. */
export function runCommand(worktree: Worktree, command: string, timeoutMs: number, options: Options = {}) {
  const { git, gitFolder, inSandbox } = worktree;
  const { cwd = git.cwd, keepBytes, write } = options;
  const env: Env = { CI: "true", ...withWorktreePaths(git.env), ...options.env };
  // npm, Yarn and pnpm would leave out the development dependencies, which checks need.
  if (options.isSetup && env.NODE_ENV === "production") delete env.NODE_ENV;
  return inSandbox({ write, runsTools: true }, async (sandbox) => {
    const result = await git.cutoff.run(git.signal, (signal) =>
      runShell(command, sandbox.wrap({ cwd, env, signal, timeoutMs, keepBytes })),
    );
    sandbox.requireStarted(result, result.output);
    const { code, signal, missingProgram, timedOut } = result;
    const passed = code === 0 && !timedOut;
    const printed = stripVTControlCharacters(result.output);
    // Paths are made relative, since the reader of this output works in another folder.
    const output = printed.replaceAll(`file://${git.cwd}/`, "").replaceAll(`${git.cwd}/`, "");
    if (passed) return { passed, missingProgram, timedOut, output, denials: [] };

    const denials = sandbox.reportDenials(printed, `\`${headline(command, 60)}\``);
    const exitNote = timedOut ? `timed out after ${timeoutMs / 1000} s` : `exit code ${code ?? signal}`;
    const notes = [exitNote, ...denials.map(({ message }) => message), ...otherCauses(gitFolder, printed)];
    return { passed, missingProgram, timedOut, output: output + notes.map((note) => `\n[${note}]`).join(""), denials };
  });
}

const TAKES_GIT_FOR_FOLDER = /(ENOTDIR|Not a directory).{0,300}\.git[\\/]|\.git[\\/].{0,300}Not a directory/;

/** Why a command that works in the user's checkout may have failed here. */
function otherCauses(gitFolder: string, output: string): string[] {
  const hookFailure = readRegularText(statePathOf(gitFolder, "hookFailure"));
  return [
    hookFailure && `The post-checkout hook failed in this worktree, so what it makes may be missing: ${hookFailure}`,
    TAKES_GIT_FOR_FOLDER.test(output) &&
      "In a worktree, .git is a file. A script finds a path in it with, for example, `git rev-parse --git-path hooks`. " +
        "If that script only installs hooks, name a `setup` that skips it, since the checkout's hooks run anyway.",
  ].flatMap((note) => note || []);
}
