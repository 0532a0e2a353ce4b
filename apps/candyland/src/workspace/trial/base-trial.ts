import type { Commands, Trial } from "../../config/settings/repo-commands.ts";
import { Blocked } from "../../errors.ts";
import { excerpt } from "../../text/strings.ts";
import { type CheckStore, type ClassifiedRun, requireNoDenial, setupError, withConditions } from "../checks/checker.ts";
import { runsAnyTest } from "../checks/test-commands.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import type { Root } from "../clone/root.ts";
import { foundNothingToRun, ranNoTest, testsRunIn } from "../test-changes/test-counts.ts";
import { couldNotRun, runOnBase, withCommands } from "./base-run.ts";

const OUTPUT_CHARACTERS = 4000;

interface Options {
  /** The checks that are left out if they fail. */
  optional: string[];
  /** Called once set-up has passed. */
  onSetUp?(): void;
}

const timeoutError = ({ name, context }: ClonedRepo, { command, output }: ClassifiedRun) =>
  new Blocked(
    "check-timeout",
    [
      `The check \`${command}\` of ${name} timed out after ${context.checkTimeoutMs / 1000} s on the base, without this work.`,
      output.slice(-OUTPUT_CHARACTERS),
      "If it never ends, as with --watch or --watchAll, name a command that does with `verify` in .candyland.json. " +
        "If it is only slow, raise CANDYLAND_CHECK_TIMEOUT_MS. Then resume.",
    ].join("\n"),
  );

/** Tries commands on the base of one repo. */
export class BaseTrial {
  /** The output of each check that has timed out. */
  readonly #timedOut = new Map<string, string>();
  #running: Promise<unknown> = Promise.resolve();

  constructor(private readonly storeFor: (base: string) => CheckStore) {}

  /** The results are stored, so a check that fails later need not run on the base again. */
  run(original: ClonedRepo, base: string, commands: Commands, options: Options): Promise<Trial> {
    const repo = withCommands(original, commands);
    const trial = repo.checkQueue.run((slot) => this.#run(repo, slot, base, commands, options));
    this.#running = trial.catch(() => {});
    return trial;
  }

  /** Those of `checks` that have timed out on the base. It waits for a trial that is under way. */
  async timedOut(checks: string[]): Promise<{ command: string; output: string }[]> {
    await this.#running;
    const all = [...this.#timedOut].map(([command, output]) => ({ command, output }));
    return all.filter(({ command }) => checks.includes(command));
  }

  async #run(repo: ClonedRepo, slot: string, base: string, tried: Commands, options: Options): Promise<Trial> {
    const { optional, onSetUp } = options;
    const store = this.storeFor(base);
    const outcome = await runOnBase(repo, slot, { base, checks: [...new Set(tried.checks)], optional, onSetUp });
    const isSetUp = Array.isArray(outcome);
    const all = isSetUp ? outcome : [];
    const leftOut = all.filter((run) => !run.passed && optional.includes(run.command)).map(({ command }) => command);
    const runs = all.filter(({ command }) => !leftOut.includes(command));
    for (const { command, output } of runs.filter(({ timedOut }) => timedOut))
      this.#timedOut.set(command, store.redact(output));

    const error = isSetUp ? await judge(repo, store, base, runs) : setupError(repo, outcome);
    const root = await repo.clone.rootAt(base);
    // An optional check is a linter, whatever it looks like, or repeats tests that another check runs.
    const required = runs.filter(({ command }) => !optional.includes(command));
    const tests = await thoseWithTests(required, root);
    return {
      commands: { ...tried, checks: tried.checks.filter((command) => !leftOut.includes(command)) },
      problem: error ? { ...error.reason, message: store.redact(error.message) } : null,
      isSetUp,
      hasTestCommand: await runsAnyTest(tried.checks, root),
      tests: tests.map(({ command }) => command),
      testCount: tests.reduce((sum, { output }) => sum + (testsRunIn(output) ?? 0), 0),
      red: runs
        .filter(({ status }) => status === "red")
        .map(({ command, output }) => ({ command, output: excerpt(store.redact(output), OUTPUT_CHARACTERS) })),
      leftOut,
    };
  }
}

/** Returns what keeps coders from starting. The results are stored if every check could run. */
async function judge(repo: ClonedRepo, store: CheckStore, base: string, runs: ClassifiedRun[]) {
  const broken = runs.find((run) => run.status === "red" && couldNotRun(run));
  if (broken?.timedOut) return timeoutError(repo, broken);
  if (broken) {
    const cause = broken.missingProgram ? "A program is missing." : "Its dependencies could not be downloaded.";
    return setupError(repo, { ...broken, output: `${broken.output}\n${cause}` });
  }

  const tree = await repo.clone.treeOf(base);
  const commands = runs.map(({ command }) => command);
  const checks = await withConditions(repo, commands);
  const earlier = store.resultsFor(tree);
  // A user who resumes with no change has said that the sandbox is not the cause.
  const wasTried = checks.every((check) => earlier.some(({ conditions }) => conditions === check.conditions));
  for (const [n, { command, status, output }] of runs.entries()) {
    const result = { repo: repo.name, command, commit: base, status, output: store.redact(output) };
    store.add({ result, conditions: checks[n]?.conditions ?? null }, tree);
  }
  try {
    if (!wasTried) requireNoDenial(repo, runs);
    return undefined;
  } catch (error) {
    if (error instanceof Blocked) return error;
    throw error;
  }
}

async function thoseWithTests(runs: ClassifiedRun[], root: Root): Promise<ClassifiedRun[]> {
  const ranNone = ({ passed, output }: ClassifiedRun) => (passed ? ranNoTest(output) : foundNothingToRun(output));
  const areTests = await Promise.all(runs.map(({ command }) => runsAnyTest([command], root)));
  return runs.filter((run, n) => areTests[n] && !ranNone(run));
}
