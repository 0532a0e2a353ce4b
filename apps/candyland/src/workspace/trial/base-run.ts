import type { CheckResult } from "@candyland/contracts";
import { type Commands, inForce, usersSettings } from "../../config/settings/repo-commands.ts";
import { type ClassifiedRun, lacksProgram } from "../checks/checker.ts";
import { withHiddenFailure } from "../checks/hidden-failures.ts";
import { ClonedRepo } from "../clone/cloned-repo.ts";
import { restoreTracked } from "../setup/leftovers.ts";
import { runCommand } from "../setup/run-command.ts";
import type { SetupFailure } from "../setup/setup.ts";
import { couldNotDownload } from "./downloads.ts";

interface Request {
  base: string;
  checks: string[];
  /** Those of `checks` that are left out if they fail. */
  optional: string[];
  onSetUp?(): void;
}

/** The same repo with the same worktrees, as it would be with `commands` in force. */
export function withCommands(repo: ClonedRepo, commands: Commands): ClonedRepo {
  const { spec, context, links } = repo;
  return new ClonedRepo({ ...spec, ...inForce(usersSettings(spec), commands) }, context, links, repo);
}

/** Whether the check failed in a way that says nothing about the code. */
export const couldNotRun = (run: ClassifiedRun): boolean =>
  run.timedOut || lacksProgram(run) || (!run.passed && couldNotDownload(run.output));

/**
 * Runs set-up and the checks on the base, as on a fresh clone. It ends at the first check that could not run. After
 * any other failure they run once more, since a flaky check must not be taken for one that the base already fails.
 */
export async function runOnBase(repo: ClonedRepo, slot: string, request: Request) {
  const first = await runOnce(repo, slot, request);
  if (!Array.isArray(first)) return first;
  const required = first.filter(({ command }) => !request.optional.includes(command));
  const lastFailure = required.findLastIndex(({ passed }) => !passed);
  if (lastFailure === -1 || required.some(couldNotRun)) return first;

  const checks = required.slice(0, lastFailure + 1).map(({ command }) => command);
  const second = await runOnce(repo, slot, { ...request, checks });
  if (!Array.isArray(second)) return second;
  return first.map((run): ClassifiedRun => {
    const again = second.find(({ command }) => command === run.command) ?? run;
    return run.passed === again.passed ? again : { ...(run.passed ? again : run), status: "flaky" };
  });
}

async function runOnce(
  repo: ClonedRepo,
  slot: string,
  { base, checks, optional, onSetUp }: Request,
): Promise<ClassifiedRun[] | SetupFailure> {
  const worktree = await repo.freshWorktree(slot, base);
  const failure = await repo.runSetup(worktree, { keepsEdits: true });
  if (failure) return failure;
  onSetUp?.();

  const runs: ClassifiedRun[] = [];
  for (const command of checks) {
    if (runs.length > 0) await restoreTracked(worktree, base);
    const ran = await runCommand(worktree, command, repo.context.checkTimeoutMs);
    const result = await withHiddenFailure({ command, ...ran }, repo.clone, base);
    const status: CheckResult["status"] = result.passed ? "green" : "red";
    const run = { ...result, status };
    runs.push(run);
    if (couldNotRun(run) && !optional.includes(command)) break;
  }
  return runs;
}
