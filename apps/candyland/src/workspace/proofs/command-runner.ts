import { mkdir, mkdtemp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { listOf } from "../../text/strings.ts";
import { withHiddenFailure } from "../checks/hidden-failures.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { removeFolder } from "../files/folders.ts";
import { hasOnlyDependencies, restoreTracked } from "../setup/leftovers.ts";
import { runCommand } from "../setup/run-command.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { type NamedPicture, picturesIn } from "./pictures.ts";

export interface CommandRun {
  command: string;
  passed: boolean;
  output: string;
  /** Set if the command failed for a cause that says nothing about the code. */
  fault?: "set-up" | "time-out" | "missing-program";
  pictures: NamedPicture[];
  durationMs: number;
}

interface RunOptions {
  /** Whether the last run's installed dependencies and compiler caches may be kept, if nothing else depends on set-up. */
  isWarm?: boolean;
  /** Whether the libraries are to be as they were before this work. */
  isBeforeWork?: boolean;
  timeoutMs?: number;
  keepBytes?: number;
}

/** A script may turn the shell's exit code for a missing program into another. */
const PROGRAM_NOT_FOUND = /^(\S*sh|\S+\.(ba)?sh): (line )?\d+: .+: (command )?not found$/m;

/** The output is published, and these paths hold the user's name. */
function withoutLocalPaths(output: string, { git }: Worktree): string {
  const relative = output.replaceAll(git.cwd, ".");
  const home = git.env.HOME?.replace(/\/+$/, "");
  return home ? relative.replaceAll(`${home}/`, "~/") : relative;
}

/** Runs commands on commits, each time in a clean worktree. It lasts for one turn in the repo's check queue. */
export class CommandRunner {
  #isReusable = false;

  private constructor(
    private readonly repo: ClonedRepo,
    private readonly slot: string,
    private readonly scratch: string,
    private readonly redact: (text: string) => string,
  ) {}

  static inQueue<T>(repo: ClonedRepo, redact: (text: string) => string, task: (runner: CommandRunner) => Promise<T>) {
    return repo.checkQueue.run(async (slot) => {
      await mkdir(repo.context.folder, { recursive: true, mode: 0o700 });
      const scratch = await mkdtemp(join(repo.context.folder, "proof-"));
      return task(new CommandRunner(repo, slot, scratch, redact)).finally(() => removeFolder(scratch));
    });
  }

  async run(commit: string, command: string, options: RunOptions = {}): Promise<CommandRun> {
    const worktree = await this.#open(commit, options);
    return "path" in worktree ? this.#runIn(worktree, command, options) : { ...worktree, command };
  }

  /** Runs the commands in one worktree, as checks are run: each may use what an earlier one built. */
  async runAll(commit: string, commands: string[], options: RunOptions = {}): Promise<CommandRun[]> {
    const worktree = await this.#open(commit, options);
    if (!("path" in worktree)) return commands.map((command) => ({ ...worktree, command }));
    const runs: CommandRun[] = [];
    for (const command of commands) {
      if (runs.length > 0) await restoreTracked(worktree, commit);
      runs.push(await withHiddenFailure(await this.#runIn(worktree, command, options), this.repo.clone, commit));
    }
    return runs;
  }

  /** Gives `task` a folder in which stubs record their calls, and returns the indexes of the functions that were called. */
  async recordingCalls<T>(task: (callsFolder: string) => Promise<T>): Promise<{ result: T; called: number[] }> {
    const folder = await mkdtemp(join(this.scratch, "calls-"));
    const result = await task(folder);
    return { result, called: (await readdir(folder).catch(() => [])).map(Number).filter(Number.isInteger) };
  }

  async #open(commit: string, { isWarm, isBeforeWork }: RunOptions): Promise<Worktree | Omit<CommandRun, "command">> {
    const { slot } = this;
    const repo = isBeforeWork ? this.repo.beforeWork : this.repo;
    const warm = isWarm && this.#isReusable ? await repo.warmWorktree(slot, commit) : undefined;
    if (warm) return warm;

    const worktree = await repo.freshWorktree(slot, commit);
    const failure = await repo.runSetup(worktree, { keepsEdits: true });
    // What set-up builds from the source, or the user's own set-up installs from it, would be stale on another commit.
    this.#isReusable = !failure && !repo.spec.settings.setup?.length && hasOnlyDependencies(worktree);
    if (!failure) return worktree;
    const output = this.redact(`Set-up failed: ${failure.command}\n${failure.output}`);
    return { passed: false, output, fault: "set-up", pictures: [], durationMs: 0 };
  }

  async #runIn(worktree: Worktree, command: string, { timeoutMs, keepBytes }: RunOptions): Promise<CommandRun> {
    const folder = await mkdtemp(join(this.scratch, "evidence-"));
    const limit = Math.min(timeoutMs ?? Infinity, this.repo.context.checkTimeoutMs);
    const start = performance.now();
    const run = await runCommand(worktree, command, limit, {
      env: { CANDYLAND_EVIDENCE: folder },
      write: [this.scratch],
      keepBytes,
    });
    const durationMs = performance.now() - start;

    const { pictures, leftOut } = await picturesIn(folder, this.redact);
    const note = leftOut.length > 0 ? `\n[pictures left out, for their size or number: ${listOf(leftOut)}]` : "";
    const isMissing = run.missingProgram || (!run.passed && PROGRAM_NOT_FOUND.test(run.output));
    const fault = run.timedOut ? "time-out" : isMissing ? "missing-program" : undefined;
    return {
      command,
      passed: run.passed,
      output: this.redact(withoutLocalPaths(run.output, worktree)) + note,
      fault,
      pictures,
      durationMs,
    };
  }
}
