import type { CheckResult } from "@candyland/contracts";
import { Blocked } from "../faults.ts";
import { runCommand } from "./commands.ts";
import type { SetupFailure } from "./furnishing.ts";
import { sweep, tidy } from "./leftovers.ts";
import type { Repo } from "./repo.ts";
import type { Worktree } from "./worktree.ts";

export interface CheckRequest {
  commit: string;
  /** What a failure is compared with. */
  base: string;
  /** The repo's own checks. */
  commands: string[];
  /** Checks that tasks added. They test new work, so the base says nothing about them. */
  added: string[];
}

/** Where one piece of work keeps the results for one repo. */
export interface CheckLedger {
  /** Newest first. */
  resultsFor(tree: string): CheckResult[];
  add(result: CheckResult, tree: string): void;
  clean(output: string): string;
}

type Run = Awaited<ReturnType<typeof runCommand>>;

const setupBlock = (repo: Repo, { command, output }: SetupFailure) =>
  new Blocked(
    "setup-failed",
    `Set-up failed in ${repo.name}: ${command}\n${output.slice(-4000)}\nMend that, then resume. A change to .candyland.json needs a new launch.`,
  );

/** Runs a repo's checks on a commit. */
export class Checker {
  constructor(
    private readonly repo: Repo,
    private readonly ledger: CheckLedger,
  ) {}

  /** Shows that set-up works on the base, before any agent is paid to find out that it does not. */
  async requireSetup(base: string): Promise<void> {
    const failure = await this.repo.inCleanRoom(base, (worktree) => this.repo.furnish(worktree));
    if (failure) throw setupBlock(this.repo, failure);
  }

  async check(request: CheckRequest): Promise<CheckResult[]> {
    const commands = [...new Set([...request.commands, ...request.added])];
    if (commands.length === 0) return [];
    const tree = await this.repo.treeOf(request.commit);
    const reuse = () => this.#reusable(tree, commands, request);
    return (
      reuse() ??
      this.repo.inCleanRoom(request.commit, async (worktree) => {
        const results = reuse();
        if (results) return results;
        const fresh = await this.#runAll(worktree, commands, request);
        for (const result of fresh) this.ledger.add(result, tree);
        return fresh;
      })
    );
  }

  /** All or none, since one check may need what an earlier one builds. Never a failure, whose cause may since be mended. */
  #reusable(tree: string, commands: string[], { commit }: CheckRequest): CheckResult[] | undefined {
    const known = this.ledger.resultsFor(tree);
    const results = commands.flatMap((command) => known.find((result) => result.command === command) ?? []);
    const isWhole =
      results.length === commands.length && results.every(({ status }) => status === "green" || status === "flaky");
    return isWhole ? results.map((result) => ({ ...result, commit })) : undefined;
  }

  async #runAll(worktree: Worktree, commands: string[], request: CheckRequest): Promise<CheckResult[]> {
    const { commit } = request;
    const setupFailure = await this.repo.furnish(worktree);
    if (setupFailure) {
      // If set-up still works on the base, then this work broke it, and a debugger can mend it.
      await this.#enterBase(worktree, request.base);
      const output = `Set-up failed, so no check could run.\n${setupFailure.output}`;
      return [this.#result(commit, setupFailure.command, "red", output)];
    }

    const results: CheckResult[] = [];
    for await (const { command, status, output } of this.#judgeEach(worktree, commit, commands)) {
      results.push(this.#result(commit, command, status, output));
    }
    const isSuspect = ({ command, status }: CheckResult) => status === "red" && request.commands.includes(command);
    const lastSuspect = results.findLastIndex(isSuspect);
    if (lastSuspect === -1) return results;

    const onBase = await this.#onBase(worktree, commands.slice(0, lastSuspect + 1), request.base);
    return results.map((own) => {
      const base = onBase.find(({ command }) => command === own.command);
      return isSuspect(own) && base?.status === "red"
        ? { ...own, status: "red-on-base", baseOutput: base.output }
        : own;
    });
  }

  async #onBase(worktree: Worktree, commands: string[], base: string): Promise<CheckResult[]> {
    const tree = await this.repo.treeOf(base);
    const known = this.ledger.resultsFor(tree);
    if (commands.every((command) => known.some((result) => result.command === command))) {
      return known.map((result) => (result.status === "red-on-base" ? { ...result, status: "red" } : result));
    }
    await this.#enterBase(worktree, base);
    const results: CheckResult[] = [];
    for await (const { command, status, missingProgram, output } of this.#judgeEach(worktree, base, commands)) {
      // A script of the repo's own that is not there yet may be what the work is to write.
      if (missingProgram && !/^\S*[\\/]/.test(command))
        throw setupBlock(this.repo, { command, output: `A program is missing.\n${output}` });
      results.push(this.#result(base, command, status, output));
    }
    for (const result of results) this.ledger.add(result, tree);
    return results;
  }

  async #enterBase(worktree: Worktree, base: string): Promise<void> {
    await sweep(worktree, base);
    const failure = await this.repo.furnish(worktree);
    if (failure) throw setupBlock(this.repo, failure);
  }

  #result(commit: string, command: string, status: CheckResult["status"], output: string): CheckResult {
    return { repo: this.repo.name, command, commit, status, output: this.ledger.clean(output) };
  }

  /** Each command sees the commit's own files, whatever the one before it rewrote, and what that one has built. */
  async *#judgeEach(worktree: Worktree, commit: string, commands: string[]) {
    for (const [n, command] of commands.entries()) {
      const undo = n === 0 ? () => sweep(worktree, commit) : await tidy(worktree, commit);
      yield { command, ...(await this.#judge(worktree, command, undo)) };
    }
  }

  /** A failure is undone and run once more. A flaky check keeps the output of its failure. */
  async #judge(
    worktree: Worktree,
    command: string,
    undo: () => Promise<void>,
  ): Promise<Run & Pick<CheckResult, "status">> {
    const run = () => runCommand(worktree, command, this.repo.context.checkTimeoutMs);
    const first = await run();
    if (first.passed) return { ...first, status: "green" };
    await undo();
    const second = await run();
    return second.passed ? { ...second, output: first.output, status: "flaky" } : { ...second, status: "red" };
  }
}
