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

  const paths = await (await repo.clone.rootAt(base)).paths();
  // Tests may lie in the program's own files. A compiler fails on those too, so a runner must have counted tests.
  for (const file of paths.filter(testCount > 0 ? isProgramSource : isTestSource))
    await replaceIn(worktree.path, file, (entry) => writeFile(entry, NOT_CODE));

  const passing: string[] = [];
  for (const command of commands.checks) {
    const { passed } = await runCommand(worktree, command, repo.context.checkTimeoutMs);
    if (passed && tests.includes(command)) passing.push(command);
  }
  return passing;
}
