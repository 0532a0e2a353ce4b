import { renameRemedy } from "../../../config/settings/branch-name.ts";
import { Blocked } from "../../../errors.ts";
import type { ClonedRepo } from "../../clone/cloned-repo.ts";
import type { Worktree } from "../../worktrees/worktree.ts";
import { outputOf } from "../git.ts";
import { transferLfsFiles } from "../lfs.ts";
import { type Push, readDestination, runPrePushHook } from "./pre-push.ts";
import { pushRemedy } from "./push-remedy.ts";

/**
 * Pushes exactly `commit`, never by force. The repo's pre-push hook runs first, in the sandbox. The push itself is made
 * from the clone, where the user's keys can be used and no code of the repo runs. `isOutdated` is called after any wait
 * in the check queue. If it returns true, nothing is pushed and the result is false.
 */
export async function push(repo: ClonedRepo, request: Push, isOutdated: () => Promise<boolean>): Promise<boolean> {
  const isDue = (await repo.hasHook("pre-push"))
    ? await isDueAfterHook(repo, request, isOutdated)
    : !(await isOutdated());
  if (isDue) await pushFromClone(repo, request);
  return isDue;
}

/** The queue and the hook can take minutes, in which someone else may make a branch of this name. */
async function isDueAfterHook(repo: ClonedRepo, request: Push, isOutdated: () => Promise<boolean>): Promise<boolean> {
  const before = await readDestination(repo.clone, request);
  return repo.inCleanWorktree(request.commit, async (worktree) => {
    await repo.runSetupForHooks(worktree, request.branch);
    if (await isOutdated()) return false;
    await requirePrePushHook(worktree, request);
    return before.tip !== undefined || (await readDestination(repo.clone, request)).tip === undefined;
  });
}

const refused = ({ branch, remote }: Push, output: string, remedy: string) =>
  new Blocked("push-refused", `The push of ${branch} to ${remote} was refused:\n${output}\n${remedy}`);

async function requirePrePushHook(worktree: Worktree, request: Push): Promise<void> {
  const output = await runPrePushHook(worktree, request);
  const remedy = "The pre-push hook refused it, and Candyland never skips a hook. Fix what it objects to, then resume.";
  if (output !== undefined) throw refused(request, output, `${remedy} ${renameRemedy(worktree.workId)}`);
}

async function pushFromClone(repo: ClonedRepo, request: Push): Promise<void> {
  const { clone, spec, context } = repo;
  const { remote, commit, branch } = request;
  const flags = ["--no-verify", "--no-follow-tags", "--recurse-submodules=no"];
  const steps = [
    ...(spec.usesLfs ? [() => transferLfsFiles(repo, "push", remote, commit)] : []),
    () => clone.git.online(["push", ...flags, "--", remote, `${commit}:refs/heads/${branch}`]),
  ];
  for (const step of steps) {
    const result = await step();
    if (result.code === 0) continue;
    const output = outputOf(result);
    const rename = output.includes("[remote rejected]") ? ` ${renameRemedy(context.workId)}` : "";
    throw refused(request, output, pushRemedy(output, context.workId, context.pushRefusals) + rename);
  }
}
