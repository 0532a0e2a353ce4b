import { excerpt } from "../../../text/strings.ts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { intendedBranch, pushesTo } from "../delivery/published-branch.ts";
import { checkCommit, Verification } from "../jobs/verification.ts";

const LOG_CHARACTERS = 16_000;

const OBJECTS =
  "The repo's pre-push hook refuses this change, and accepts the base. Fix what it objects to, and never skip or edit " +
  "the hook. The check tool does not run it. If it objects to the commit's message, report a new commitMessage.";

/**
 * Runs the checks on a commit that is to be published, and then the repo's pre-push hook, so that a repair comes before
 * review and approval. A hook that refuses the base too is no fault of the change, and blocks the push later.
 */
export async function checkFinalCommit(context: Context, workspace: EditWorkspace, commit: string) {
  const checked = await checkCommit(context, workspace, commit);
  const repo = context.repo(workspace.repoName);
  const remote = context.spec.pr?.forkUrl ?? repo.spec.remote;
  if (checked.kind !== "ok" || !remote || !pushesTo(context, repo)) return checked;

  return context.step("pre-push", Verification, async () => {
    const push = { remote, commit, branch: intendedBranch(context, repo) };
    const linked = await workspace.linkedRepo();
    const output = await linked.prePushObjection(push, workspace.state.base);
    if (output === undefined) return checked;
    const problem = `${OBJECTS}\n${excerpt(context.redactor.redactKnown(output), LOG_CHARACTERS)}`;
    return { kind: "red" as const, problems: [problem], commit };
  });
}
