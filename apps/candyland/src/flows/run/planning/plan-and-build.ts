import { isDeepStrictEqual } from "node:util";
import type { PlanAndBuildReport } from "@candyland/contracts";
import type { Failure, OverBudget } from "../../../agents/assignment.ts";
import { runtimeOfRole } from "../../../config/settings/runtime-choice.ts";
import { turnLimitOf } from "../../../config/settings/settings.ts";
import { MAIN_TASK, type RepoStates, taskSlot } from "../../../workspace/repo-states.ts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { RunContext } from "../../context.ts";
import { intendedBranch } from "../../shared/delivery/published-branch.ts";
import { whyNoReport } from "../../shared/endings.ts";
import { textOnlyProblems } from "../../shared/evidence/one-author.ts";
import { commitStyleCheck, editingIn } from "../../shared/jobs/edit-job.ts";
import { runJob } from "../../shared/jobs/job.ts";
import { proofProblems } from "../../shared/jobs/named-proofs.ts";
import { SavedEdits, savedRefFeedback } from "../tasks/task-failure.ts";
import { askForPlan, mainTask, newCommitments, type Planned, plan, savePlan } from "./plan.ts";

/** The tech lead stands in for a coder only where that overrides nothing that the user chose for coders. */
export function mayBuildWhilePlanning({ spec, settings, writable }: RunContext): boolean {
  return (
    !spec.attended &&
    writable.length === 1 &&
    isDeepStrictEqual(runtimeOfRole("tech-lead", settings), runtimeOfRole("coder", settings)) &&
    turnLimitOf("tech-lead", settings) <= turnLimitOf("coder", settings)
  );
}

/**
 * Makes a run's first plan, in the worktree of the task `main`. If the tech lead builds its one task there, the edits stay
 * for that task to verify. Any other edits are saved to a ref and thrown away.
 */
export async function planAndBuild(run: RunContext, states: RepoStates, feedback: string[]): Promise<Planned> {
  const repo = run.repo(run.writable[0] ?? "");
  const workspace = run.workspaces.forEditing({
    repoName: repo.name,
    slot: taskSlot(MAIN_TASK),
    branch: intendedBranch(run, repo),
    taskId: MAIN_TASK,
    addedChecks: [],
    contents: { states },
  });
  const styleProblems = commitStyleCheck(repo);
  const outcome = await askForPlan(run, { states }, { feedback }, (planner, request) =>
    runJob(planner, {
      ...request,
      ...editingIn(run, workspace),
      job: "plan:build",
      validate: async (report) => [
        ...request.validate(report),
        ...(await builtProblems(run, workspace, report)),
        ...styleProblems(report.built?.commitMessage),
      ],
    }),
  );
  if (outcome.kind === "reported" && outcome.report.built) return saveBuiltPlan(run, outcome.report, workspace);

  const saved = await throwAway(run, workspace);
  if (outcome.kind === "reported") return savePlan(run, outcome.report, { feedback });
  if (!saved) return outcome;

  // The tech lead took the work for one task, and did not finish it.
  const again = [...feedback, tooMuchForOne(outcome), ...savedRefFeedback(saved.ref)];
  const planned = outcome.kind === "failed" ? await plan(run.scope("again"), states, { feedback: again }) : outcome;
  if (planned.kind !== "planned") await recordUnfinished(run, workspace, saved, planned);
  return planned;
}

async function builtProblems(run: RunContext, workspace: EditWorkspace, report: PlanAndBuildReport) {
  const { built, tasks } = report;
  if (!built) return [];
  if (tasks.length !== 1 || tasks[0]?.kind === "research")
    return ["With `built`, give exactly one task: the one that you built. To plan anything else, leave `built` out."];
  const commitments = [...run.store.commitments(), ...newCommitments(run, report)];
  return [...proofProblems(commitments, built.proofs), ...(await textOnlyProblems(run, workspace, commitments))];
}

/** The task takes the id of the worktree that holds its edits. Being the only one, it has no reason to put off its checks. */
function saveBuiltPlan(run: RunContext, report: PlanAndBuildReport, { start }: EditWorkspace): Promise<Planned> {
  const tasks = report.tasks.map((task) => ({ ...task, id: MAIN_TASK, checkAt: "task" as const }));
  return savePlan(run, { ...report, tasks }, { feedback: [] }, () => {
    run.store.assignPlanners(MAIN_TASK);
    run.store.markTask(MAIN_TASK, { state: "running", attempt: 1, start });
  });
}

async function throwAway(run: RunContext, workspace: EditWorkspace): Promise<SavedEdits> {
  const saved = await run.step(
    "save-edits",
    SavedEdits,
    async () => (await workspace.save()) ?? null,
    (saved) => saved && run.store.addNotice(`The tech lead's own edits are not used. They are saved at ${saved.ref}.`),
  );
  await run.act("dispose", () => workspace.dispose());
  return saved;
}

const tooMuchForOne = (outcome: Failure | OverBudget): string =>
  `An agent tried to build all of this as one task, and did not finish. ${whyNoReport(outcome)}`;

/** Puts the edits on the record as a task, so that `diff` and `retry` find them. */
function recordUnfinished(
  run: RunContext,
  { repoName: repo, start }: EditWorkspace,
  saved: NonNullable<SavedEdits>,
  outcome: Failure | OverBudget,
): Promise<void> {
  const { store, work, spec } = run;
  return run.record("unfinished", () => {
    const edits = { repo, start, savedRef: saved.ref, savedCommit: saved.commit };
    store.addTask({ ...mainTask(work.title, spec.instruction), ...edits });
    store.markTask(MAIN_TASK, { state: outcome.kind === "failed" ? "failed" : "skipped", note: whyNoReport(outcome) });
  });
}
