import type { CheckResult, OldTests } from "@candyland/contracts";
import { listOf } from "../../text/strings.ts";
import { runsAnyTest } from "../checks/test-commands.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { splitFolder } from "../discovery/command-line.ts";
import { checksOfRemovedProjects } from "../discovery/selection.ts";
import { isUnder } from "../test-changes/file-names.ts";
import { failsInTestsOf, ranNoTest, testsRunIn } from "../test-changes/test-counts.ts";
import { testWarnings } from "../test-changes/test-warnings.ts";
import { type ChangedCode, describeFunction } from "./changed-code.ts";
import { type CommandRun, CommandRunner } from "./command-runner.ts";

export interface OldTestsRequest {
  /** The results of the repo's own checks on the head. */
  checks: CheckResult[];
  /** The changed functions that proofs were seen to call. If absent, it is not asked which are called. */
  called?: string[];
}

export interface OldTestsResult extends Pick<OldTests, "files" | "failures"> {
  warnings: string[];
  /** The names of the new functions that no proof and no old test calls. */
  uncalled: string[];
  /** Whether existing functions were edited, and no test calls any of them. */
  missesEveryEdit: boolean;
}

/** Runs the base's tests and check configuration on the new code. The same run shows which functions those tests call. */
export async function runOldTests(
  repo: ClonedRepo,
  code: ChangedCode,
  request: OldTestsRequest,
  redact: (text: string) => string,
): Promise<OldTestsResult> {
  const commands = request.checks.map(({ command }) => command);
  const watched = code.functions.flatMap((changed, n) =>
    changed.canRecordCalls && request.called && !request.called.includes(describeFunction(changed)) ? n : [],
  );
  const old = await code.withOldTests();
  const isDue = commands.length > 0 && (old.commit !== code.state.head || watched.length > 0);
  const isFailure = ({ command, passed, output }: CommandRun) =>
    !passed &&
    !ranNoTest(output) &&
    request.checks.some((check) => check.command === command && check.status !== "red-on-base");

  const run = async (runner: CommandRunner) => {
    if (watched.length === 0) return { runs: await runner.runAll(old.commit, commands), uncalled: [] };
    const { result: runs, called } = await runner.recordingCalls(async (callsFolder) => {
      const { commit } = await code.withOldTests({ how: "throw", functions: watched, isActive: false, callsFolder });
      return runner.runAll(commit, commands);
    });
    const failed = runs.findLastIndex(isFailure) + 1;
    // A linter may have objected to the lines that record calls, and may have kept the tests from running.
    const isInDoubt = runs.some((run) => isFailure(run) && !failsInTestsOf(run.output, old.files));
    const again =
      isInDoubt && old.commit !== code.state.head ? await runner.runAll(old.commit, commands.slice(0, failed)) : [];
    const wereRun = failed === 0 || runs.some(({ output }) => testsRunIn(output));
    return {
      runs: runs.map((first, n) => again[n] ?? first),
      uncalled: wereRun ? watched.filter((n) => !called.includes(n)) : [],
    };
  };
  const { runs, uncalled } = isDue ? await CommandRunner.inQueue(repo, redact, run) : { runs: [], uncalled: watched };

  const compared = old.commit === code.state.head ? [] : runs;
  const failures = compared.filter(isFailure).map(({ command, output }) => ({ command, output }));
  // A runner that stops at the first failure gives too low a count.
  const counts = { head: testsIn(request.checks), old: failures.length > 0 ? undefined : testsIn(compared) };
  const warnings = await testWarnings(code.trees, code.files, counts);
  const names = code.functions.filter((_, n) => uncalled.includes(n)).map(describeFunction);
  if (names.length > 0)
    warnings.push(
      `No valid proof and no existing test was seen to call these changed functions in ${repo.name}: ${listOf(names, 20)}.`,
    );
  const edited = code.functions.flatMap(({ isNew }, n) => (isNew ? [] : n));
  const removed = await removedTests(code, commands);
  return {
    files: [...new Set([...(compared.length > 0 ? old.files : []), ...removed.files])],
    failures: [...failures, ...removed.failures],
    warnings,
    uncalled: code.functions.flatMap(({ isNew, name }, n) => (isNew && uncalled.includes(n) ? name : [])),
    missesEveryEdit: edited.length > 0 && edited.every((n) => uncalled.includes(n)),
  };
}

/** The tests of a project that is gone count as failing, or removing it would be a way out of its check. */
async function removedTests({ state, trees }: ChangedCode, commandsRun: string[]) {
  const notRun = state.checks.filter((command) => !commandsRun.includes(command));
  const failures: OldTests["failures"] = [];
  for (const command of await checksOfRemovedProjects(notRun, trees.base, trees.head)) {
    if (await runsAnyTest([command], trees.base))
      failures.push({ command, output: "This check cannot run, since the change removes or moves its project." });
  }
  const isRemoved = (file: string) => failures.some(({ command }) => isUnder(file, splitFolder(command).folder));
  return { failures, files: trees.files.map(({ file }) => file).filter(isRemoved) };
}

function testsIn(runs: { output: string }[]): number | undefined {
  const counts = runs.flatMap(({ output }) => testsRunIn(output) ?? []);
  return counts.length > 0 ? counts.reduce((sum, count) => sum + count) : undefined;
}
