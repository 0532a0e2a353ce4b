import { writeFile } from "node:fs/promises";
import type { Trial } from "../../config/settings/repo-commands.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { replaceIn } from "../files/confined.ts";
import { runCommand } from "../setup/run-command.ts";
import { isProgramSource } from "../test-changes/file-names.ts";
import { withCommands } from "./base-run.ts";
import { isTestSource } from "./sources.ts";

/** A syntax error in every language. */
const NOT_CODE = ")(]{ Candyland broke this file, to see whether the tests run.\n";

/** C and C++ tests seldom have a runner that counts them, and a syntax error would also fail a command that only compiles. */
const NATIVE_SOURCE = /\.(c|cc|cpp|cxx)$/;
const NATIVE_HEADER = /\.(h|hh|hpp|hxx)$/;
const crashAtStart = (n: number) =>
  `\n__attribute__((constructor)) static void candyland_crash_${n}(void) { __builtin_trap(); }\n`;

/**
 * The tests of a trial that still pass once the repo's test files are broken. Such a command reads none of them, or
 * hides its exit code, or runs what set-up built. No reading of a command's text could rule all that out.
 */
export function passingWhenBroken(original: ClonedRepo, base: string, trial: Trial): Promise<string[]> {
  const repo = withCommands(original, trial.commands);
  return repo.checkQueue.run((slot) => runBroken(repo, slot, base, trial).finally(() => repo.discard(slot)));
}

async function runBroken(repo: ClonedRepo, slot: string, base: string, { commands, tests, testCount }: Trial) {
  const worktree = await repo.freshWorktree(slot, base);
  if (await repo.runSetup(worktree, { keepsEdits: true })) return tests;

  const root = await repo.clone.rootAt(base);
  // Tests may lie in the program's own files. A compiler fails on those too, so a runner must have counted tests.
  const isCounted = testCount > 0;
  const isBroken = (file: string) =>
    isCounted ? isProgramSource(file) : isTestSource(file) && !NATIVE_HEADER.test(file);
  for (const [n, file] of (await root.paths()).filter(isBroken).entries()) {
    const text = !isCounted && NATIVE_SOURCE.test(file) ? (await root.read(file)) + crashAtStart(n) : NOT_CODE;
    await replaceIn(worktree.path, file, (entry) => writeFile(entry, text));
  }

  const passing: string[] = [];
  for (const command of commands.checks) {
    const { passed } = await runCommand(worktree, command, repo.context.checkTimeoutMs);
    if (passed && tests.includes(command)) passing.push(command);
  }
  return passing;
}
