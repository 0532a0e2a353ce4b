import { z } from "zod";
import { blamesBranch, branchRefused } from "../../../config/settings/branch-name.ts";
import { withoutSignOff } from "../../../config/settings/commit-style.ts";
import { excerpt } from "../../../text/strings.ts";
import { withRepoState } from "../../../workspace/repo-states.ts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { intendedBranch, pushesTo } from "../delivery/published-branch.ts";
import { checkCommit, type Verification } from "../jobs/verification.ts";
import { MOST_REWORDINGS, makeFinalCommit, reword } from "./final-commit.ts";

const LOG_CHARACTERS = 16_000;

const OBJECTS =
  "The repo's pre-push hook refuses this change, and accepts the base. Fix what it objects to, and never skip or edit " +
  "the hook. The check tool does not run it. If it objects to the commit's message, report a new commitMessage.";

/** `message` is there if the hook refuses that message without the change too. */
const Objection = z.object({ output: z.string(), message: z.string().optional() }).nullable();

/**
 * Runs the checks on a commit that is to be published, and then the repo's pre-push hook, so that a repair comes before
 * review and approval. A message that the hook refuses is reworded, so the result may have another commit.
 */
export async function checkFinalCommit(
  context: Context,
  workspace: EditWorkspace,
  commit: string,
  rewordings = 0,
): Promise<Verification> {
  const checked = await checkCommit(context, workspace, commit);
  const objection = checked.kind === "ok" ? await askPrePushHook(context, workspace, commit) : null;
  if (!objection) return checked;
  const { output, message: refused } = objection;
  const forDebugger: Verification = { kind: "red", problems: [`${OBJECTS}\n${output}`], commit };
  if (refused === undefined || rewordings === MOST_REWORDINGS) return forDebugger;

  const rewording = context.scope("reworded-for-push");
  const repo = await workspace.linkedRepo();
  const states = withRepoState(workspace.contents.states, repo.name, { head: commit });
  const message = await reword(rewording, repo, states, { message: refused, output });
  if (message === refused) return forDebugger;
  const final = await makeFinalCommit(rewording, repo, { states, tasks: [], message });
  return final.kind === "ok" ? checkFinalCommit(rewording, workspace, final.commit, rewordings + 1) : final;
}

/** A hook that refuses the base too is no fault of the change. If it is about the branch, the work blocks here. */
async function askPrePushHook(context: Context, workspace: EditWorkspace, commit: string) {
  const repo = context.repo(workspace.repoName);
  const remote = context.spec.pr?.forkUrl ?? repo.spec.remote;
  if (!remote || !pushesTo(context, repo)) return null;

  return context.step("pre-push", Objection, async () => {
    const branch = intendedBranch(context, repo);
    const linked = await workspace.linkedRepo();
    const objection = await linked.prePushObjection({ remote, commit, branch }, workspace.state.base);
    if (!objection) return null;
    const output = excerpt(context.redactor.redactKnown(objection.output), LOG_CHARACTERS);
    if (objection.to === "files") return { output };
    if (objection.to === "message") return { output, message: withoutSignOff(objection.message) };
    if ([output, objection.outputOnBase].every((text) => blamesBranch(text, branch)))
      throw branchRefused(context.id, branch, output);
    return null;
  });
}
