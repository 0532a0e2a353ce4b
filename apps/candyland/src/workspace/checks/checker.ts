import type { CheckResult } from "@candyland/contracts";
import { Blocked } from "../../errors.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { digestOf } from "../digest.ts";
import { restoreTracked } from "../setup/leftovers.ts";
import { runCommand } from "../setup/run-command.ts";
import type { SetupFailure } from "../setup/setup.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { withHiddenFailure } from "./hidden-failures.ts";

interface CheckRequest {
  commit: string;
  /** The commit on which a failing check is run again, to see whether it failed before the work. */
  base: string;
  /** The repo's own checks. */
  commands: string[];
  /** Checks that tasks added. They test new work, so they are never run on the base. */
  added: string[];
}

interface StoredResult {
  result: CheckResult;
  /** A digest of what the result depends on besides the tree. Null unless the check ran in a fresh worktree. */
  conditions: string | null;
}

/** Stores the check results of one piece of work for one repo. */
export interface CheckStore {
  /** Newest first. */
  resultsFor(tree: string): StoredResult[];
  add(stored: StoredResult, tree: string): void;
  redact(output: string): string;
}

export type CheckMode = "fresh" | "incremental";
type CheckRun = { command: string } & Awaited<ReturnType<typeof runCommand>>;
export type ClassifiedRun = CheckRun & Pick<CheckResult, "status">;

/** A check command, with the `conditions` that its result would be stored under. */
interface Check {
  command: string;
  conditions: string;
}

const isPass = ({ status }: CheckResult) => status === "green" || status === "flaky";

/** A missing script of the repo does not count, since the work may be meant to write it. */
export const lacksProgram = ({ command, missingProgram }: ClassifiedRun): boolean =>
  missingProgram && !/^\S*[\\/]/.test(command);

export const setupError = (repo: ClonedRepo, { command, output }: SetupFailure) =>
  new Blocked(
    "setup-failed",
    `Set-up failed in ${repo.name}: ${command}\n${output.slice(-4000)}\nFix that, or name other commands with \`setup\` and \`verify\` in .candyland.json. Then resume.`,
  );

/**
 * A check that the sandbox breaks would pass for one that was already failing. The results are stored by now, so this
 * does not throw again unless the settings have changed.
 */
export function requireNoDenial(repo: ClonedRepo, runs: ClassifiedRun[]): void {
  const failed = runs.filter(({ status }) => status === "red");
  const denials = failed.flatMap(({ denials }) => denials).filter(({ canBeAllowed }) => canBeAllowed);
  if (denials.length === 0) return;
  const lines = [
    `A check of ${repo.name} fails in the sandbox, without this work too.`,
    ...denials.map(({ message }) => message),
    "Then resume. If it fails for another cause, resume with no change, and it counts as failing on the base.",
  ];
  throw new Blocked("sandbox-denied", lines.join("\n"));
}

/** A check may need what an earlier one builds, so the commands before it are part of its conditions. */
export async function withConditions(repo: ClonedRepo, commands: string[]): Promise<Check[]> {
  const inputs = await repo.setupInputs();
  return commands.map((command, n) => ({ command, conditions: digestOf(inputs, commands.slice(0, n + 1)) }));
}

/**
 * Runs a repo's checks on a commit. In `fresh` mode, every result is what a fresh clone of that commit gives after
 * set-up. In `incremental` mode, a pass may depend on what was installed and built for an earlier commit.
 */
export class Checker {
  readonly #mode: CheckMode;

  constructor(
    private readonly repo: ClonedRepo,
    private readonly store: CheckStore,
    mode: CheckMode,
  ) {
    // Only a fresh result is stored with its conditions, and those tell one commit of a library from another.
    this.#mode = repo.spec.links ? "fresh" : mode;
  }

  async check(request: CheckRequest): Promise<CheckResult[]> {
    const { commit } = request;
    const commands = [...new Set([...request.commands, ...request.added])];
    if (commands.length === 0) return [];
    const tree = await this.repo.clone.treeOf(commit);
    const checks = await withConditions(this.repo, commands);
    // Only passes are reused, since the cause of a failure may have been fixed.
    const reuse = () => {
      const earlier = this.#storedResults(tree, checks, this.#mode);
      return earlier?.every(isPass) ? earlier.map((result) => ({ ...result, commit })) : undefined;
    };
    return reuse() ?? this.repo.checkQueue.run(async (slot) => reuse() ?? this.#run(slot, tree, checks, request));
  }

  /** The newest result of each command, if there is one for all of them. */
  #storedResults(tree: string, checks: Check[], mode: CheckMode): CheckResult[] | undefined {
    const stored = this.store.resultsFor(tree);
    const results = checks.flatMap(({ command, conditions }) => {
      const matches = (entry: StoredResult) =>
        mode === "fresh" ? entry.conditions === conditions : entry.result.command === command;
      return stored.find(matches)?.result ?? [];
    });
    return results.length === checks.length ? results : undefined;
  }

  #save(tree: string, results: CheckResult[], checks: Check[]): CheckResult[] {
    for (const result of results) {
      const conditions = checks.find(({ command }) => command === result.command)?.conditions ?? null;
      this.store.add({ result, conditions }, tree);
    }
    return results;
  }

  async #run(slot: string, tree: string, checks: Check[], request: CheckRequest): Promise<CheckResult[]> {
    const { commit } = request;
    const warm = this.#mode === "incremental" ? await this.repo.warmWorktree(slot, commit) : undefined;
    const runs = warm && (await this.#runEach(warm, commit, checks, { untilFailure: true }));
    const failure = runs?.find(({ passed }) => !passed);
    if (runs && !failure) {
      const results = runs.map((run) => this.#result(commit, { ...run, status: "green" }));
      return this.#save(tree, results, []);
    }

    // Files left by an earlier commit can cause a failure, so a check is red only if it fails in a fresh worktree.
    const classified = await this.#runWithRetry(slot, commit, checks, failure?.command);
    if (!Array.isArray(classified)) {
      // If set-up still works on the base, then this work broke it, and a debugger can fix it.
      await this.#beforeWork.#requireSetup(slot, request.base);
      const output = `Set-up failed, so no check could run.\n${classified.output}`;
      return this.#save(tree, [this.#result(commit, { command: classified.command, status: "red", output })], checks);
    }
    const results = classified.map((run) => this.#result(commit, run));
    return this.#save(tree, await this.#compareWithBase(slot, results, checks, request), checks);
  }

  async #compareWithBase(slot: string, results: CheckResult[], checks: Check[], request: CheckRequest) {
    const needsBase = ({ command, status }: CheckResult) => status === "red" && request.commands.includes(command);
    const lastIndex = results.findLastIndex(needsBase);
    if (lastIndex === -1) return results;

    const commands = checks.slice(0, lastIndex + 1).map(({ command }) => command);
    const onBase = await this.#beforeWork.#onBase(slot, commands, request.base);
    return results.map((own, n): CheckResult => {
      const base = onBase[n];
      return needsBase(own) && base && !isPass(base) ? { ...own, status: "red-on-base", baseOutput: base.output } : own;
    });
  }

  /** A check that this work's change to a library breaks did not fail before the work. */
  get #beforeWork(): Checker {
    return new Checker(this.repo.beforeWork, this.store, this.#mode);
  }

  async #onBase(slot: string, commands: string[], base: string): Promise<CheckResult[]> {
    const checks = await withConditions(this.repo, commands);
    const tree = await this.repo.clone.treeOf(base);
    const earlier = this.#storedResults(tree, checks, "fresh");
    if (earlier) return earlier;
    const classified = await this.#runWithRetry(slot, base, checks);
    if (!Array.isArray(classified)) throw setupError(this.repo, classified);
    const missing = classified.find(lacksProgram);
    if (missing) throw setupError(this.repo, { ...missing, output: `A program is missing.\n${missing.output}` });
    const results = this.#save(
      tree,
      classified.map((run) => this.#result(base, run)),
      checks,
    );
    requireNoDenial(this.repo, classified);
    return results;
  }

  async #requireSetup(slot: string, base: string): Promise<void> {
    const outcome = await this.#runFresh(slot, base, []);
    if (!Array.isArray(outcome)) throw setupError(this.repo, outcome);
  }

  /**
   * Runs the commands in a fresh worktree. If any fails, they run again up to the last failure, in another fresh
   * worktree so that the first run cannot affect the second. A check that fails only once is flaky, and keeps the
   * output of its failure. `failedBefore` has already failed once, so it causes no retry.
   */
  async #runWithRetry(
    slot: string,
    commit: string,
    checks: Check[],
    failedBefore?: string,
  ): Promise<ClassifiedRun[] | SetupFailure> {
    const first = await this.#runFresh(slot, commit, checks);
    if (!Array.isArray(first)) return first;
    const retried = first.findLastIndex(({ command, passed }) => !passed && command !== failedBefore) + 1;
    const second = retried > 0 ? await this.#runFresh(slot, commit, checks.slice(0, retried)) : [];
    if (!Array.isArray(second)) return second;
    return first.map((run, n) => {
      const again = second[n] ?? run;
      if (run.passed === again.passed) return { ...again, status: run.passed ? "green" : "red" };
      return { ...(run.passed ? again : run), missingProgram: false, status: "flaky" };
    });
  }

  async #runFresh(slot: string, commit: string, checks: Check[]): Promise<CheckRun[] | SetupFailure> {
    const worktree = await this.repo.freshWorktree(slot, commit);
    return (await this.repo.runSetup(worktree, { keepsEdits: true })) ?? this.#runEach(worktree, commit, checks);
  }

  /** Tracked files are restored between commands. Untracked files stay, so a command can use earlier build output. */
  async #runEach(
    worktree: Worktree,
    commit: string,
    checks: Check[],
    { untilFailure = false } = {},
  ): Promise<CheckRun[]> {
    const runs: CheckRun[] = [];
    for (const { command } of checks) {
      if (runs.length > 0) await restoreTracked(worktree, commit);
      const result = await runCommand(worktree, command, this.repo.context.checkTimeoutMs);
      const run = await withHiddenFailure({ command, ...result }, this.repo.clone, commit);
      runs.push(run);
      if (untilFailure && !run.passed) break;
    }
    return runs;
  }

  #result(
    commit: string,
    { command, status, output }: Pick<ClassifiedRun, "command" | "status" | "output">,
  ): CheckResult {
    return { repo: this.repo.name, command, commit, status, output: this.store.redact(output) };
  }
}
