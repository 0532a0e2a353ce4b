import type { OverBudget } from "../../../agents/assignment.ts";
import { INTEGRATION_SLOT, type RepoStates, withRepoState } from "../../../workspace/repo-states.ts";
import type { EditWorkspace, Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { intendedBranch } from "../delivery/published-branch.ts";
import { attemptUntilGreen, type Completed, type EditJob, type Exhausted } from "../jobs/edit-job.ts";
import { askTechLead, escalateToTechLead, HARD_BLOCKER, waitForPerson } from "../jobs/escalation.ts";
import { commitEdits, Verification } from "../jobs/verification.ts";
import { finished, type Task } from "../task-state.ts";
import { makeFinalCommit, messageSoFar } from "./final-commit.ts";
import { type Incoming, merge } from "./merge.ts";
import { checkFinalCommit } from "./pre-push.ts";

/** The worktree in which all of the work in one repo is put together. */
export function integrationWorkspace(
  context: Context,
  repo: Repo,
  states: RepoStates,
  tasks: Task[] = [],
): EditWorkspace {
  const added = finished(tasks).flatMap((task) => (task.repo === repo.name ? task.verify : []));
  return context.workspaces.forEditing({
    repoName: repo.name,
    slot: INTEGRATION_SLOT,
    branch: intendedBranch(context, repo),
    contents: { states },
    addedChecks: [...added, ...context.spec.demandedChecks, ...context.store.inheritedChecks(repo.name)],
  });
}

/** The parts of a job that edits the integrated work: what an agent leaves becomes the final commit, which is checked. */
export function integrationEdit(
  workspace: EditWorkspace,
  tasks: Task[],
  subject: string,
): Pick<EditJob, "verify" | "messageSoFar"> {
  const { repoName, contents, state } = workspace;
  return {
    messageSoFar: (context) => messageSoFar(context, context.repo(repoName), state, tasks),
    async verify(attempt, { summary, commitMessage: message }) {
      const committed = await attempt.step("commit", Verification, () =>
        commitEdits(attempt, workspace, `${subject}\n\n${summary}`),
      );
      if (committed.kind !== "ok") return committed;

      const states = withRepoState(contents.states, repoName, { head: committed.commit });
      const final = await makeFinalCommit(attempt, await workspace.linkedRepo(), { states, tasks, message });
      return final.kind === "ok" ? checkFinalCommit(attempt, workspace, final.commit) : final;
    },
  };
}

/** `wasClean` tells whether the merge took no agent and no regenerated lockfile. */
export async function mergeIntoWork(context: Context, repo: Repo, states: RepoStates, incoming: Incoming) {
  const resolve = (scoped: Context, edit: EditJob) => attemptWithEscalation(scoped, `merging ${incoming.what}`, edit);
  const merged = await merge(context, integrationWorkspace(context, repo, states), incoming, resolve);
  return merged.kind === "ok" ? { wasClean: false, ...merged } : merged;
}

/** For edits that belong to no task. When the attempts are used up, the tech lead may order another series of them. */
export async function attemptWithEscalation(
  context: Context,
  what: string,
  edit: EditJob,
): Promise<Completed | Exhausted | OverBudget> {
  const { contents } = edit.workspace;
  const onEscalation = escalateToTechLead(`agent at work on ${what}`, contents);
  let { feedback } = edit;

  for (let number = 1, answers = 0; ; number++) {
    const series = context.scope(`series-${number}`);
    const result = await attemptUntilGreen(series, { ...edit, feedback }, onEscalation);
    if (result.kind !== "exhausted" || answers >= context.settings.replanAttempts) return result;

    const decision = await askTechLead(series.scope("decide"), {
      text: `All attempts at ${what} have failed. The last failure:\n${result.why}`,
      actions: {
        answer: "the agents try again with your text",
        drop: "it is given up, and the work that needs it is not delivered",
        "hard-blocker": HARD_BLOCKER,
      },
      contents,
    });
    if (decision.action === "hard-blocker") await waitForPerson(series, decision.text);
    else if (decision.action === "answer") answers++;
    else return result;
    feedback = [result.why, `The tech lead says: ${decision.text}`];
  }
}
