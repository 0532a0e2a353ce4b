import { noAssessment, type SoloRole } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import { excerpt } from "../../text/strings.ts";
import { RepoState, type RepoStates, stateOf, withRepoState } from "../../workspace/repo-states.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { RunContext } from "../context.ts";
import { branchToPublish } from "../shared/delivery/published-branch.ts";
import { endingByEvidence, failed, failedEdit, failedWithoutReport } from "../shared/endings.ts";
import { runReadOnlyJob } from "../shared/jobs/job.ts";
import { withDiffs } from "../shared/jobs/reviewer-brief.ts";
import { checkCommit, problemsOf } from "../shared/jobs/verification.ts";
import { makeFinalCommit } from "../shared/pipeline/final-commit.ts";
import { saveStates } from "../shared/pipeline/integrate.ts";
import { integrationWorkspace } from "../shared/pipeline/integration-workspace.ts";
import { readTasks } from "../shared/task-state.ts";
import { tryBase } from "../shared/trial/try-base.ts";
import { reportPlan, skipPlanning } from "./planning/plan.ts";
import type { Start } from "./saved-work.ts";
import { buildTask, finishTask } from "./tasks/task.ts";
import { leaveOut, rollBack } from "./tasks/task-failure.ts";

/** A run of one agent, with one attempt and nobody above it. Its answer is the run's summary. */
export function runSolo(run: RunContext, role: SoloRole, start: Start): Promise<Ending> {
  const { states, notes } = start;
  switch (role) {
    case "planner":
      return reportPlan(run, start);
    case "researcher":
      return soloResearch(run.scope("research"), states);
    case "reviewer":
      return soloReview(run.scope("review"), states);
    case "coder":
      return soloEdit(run, states, notes);
    case "debugger":
      return soloEdit(run, states, [...notes, run.spec.instruction]);
  }
}

async function soloResearch(run: RunContext, states: RepoStates): Promise<Ending> {
  const outcome = await runReadOnlyJob(run, { job: "research", purpose: "new-work", contents: { states } });
  if (outcome.kind !== "reported") return failedWithoutReport(outcome, "agent-failed", "There is no answer.").ending;
  return { status: "done", reason: null, summary: outcome.report.summary };
}

/** Reviews what each checkout has committed since it left the base. */
async function soloReview(run: RunContext, fresh: RepoStates): Promise<Ending> {
  let states = fresh;
  for (const repo of run.repos) {
    const state = await run.step(`checkout/${repo.name}`, RepoState, async () => {
      const { base, checks } = stateOf(fresh, repo.name);
      const head = await repo.branches.fetchCheckoutHead();
      return { head, checks, base: (await repo.commits.commonAncestor(base, head)) ?? base };
    });
    states = withRepoState(states, repo.name, state);
  }

  const outcome = await runReadOnlyJob(run, {
    job: "review",
    purpose: "new-work",
    contents: { states },
    feedback: [
      "The user asked for this review alone. Where a diff is empty, review the code that the instruction names.",
    ],
    extras: { round: 1, rounds: [], checks: [], attention: [], commitments: [] },
    extendBrief: (workspace) => withDiffs(run, workspace, { states, changed: run.writable }),
  });
  if (outcome.kind !== "reported") return failedWithoutReport(outcome, "agent-failed", "There is no review.").ending;

  const findings = outcome.report.findings.map(
    ({ severity, file, line, issue }) => `${severity}: ${file}${line ? `:${line}` : ""}: ${issue}`,
  );
  return { status: "done", reason: null, summary: [outcome.report.summary, ...findings].join("\n") };
}

/** The work is checked, not reviewed, and left on a branch. */
async function soloEdit(run: RunContext, fresh: RepoStates, feedback: string[]): Promise<Ending> {
  const start = await tryBase(run, fresh);
  await skipPlanning(run.scope("plan"));
  const [task] = await readTasks(run);
  if (!task) throw new Error(`${run.id} has no task`);

  const solo = run.scope("solo");
  const input = { task, states: start, needs: [], answers: [], mayReplan: false };
  const { workspace, result } = await buildTask(solo, input, feedback);
  if (result.kind === "ended-by-lead") throw new Error(`${run.id} has no lead, and yet one decided`);
  if (result.kind !== "ok") {
    const { ending } = failedEdit(result, "agent-failed", "The work is not done.");
    await rollBack(solo, task, workspace);
    await leaveOut(solo, task, "failed", ending.reason?.message ?? "");
    return ending;
  }
  await finishTask(solo, task, workspace, result);

  const built = withRepoState(start, task.repo, { head: result.commit });
  await saveStates(solo, built);
  return deliverBranch(run.scope("deliver"), run.repo(task.repo), built, result.report?.summary);
}

async function deliverBranch(
  run: RunContext,
  repo: Repo,
  built: RepoStates,
  summary: string | undefined,
): Promise<Ending> {
  const final = await makeFinalCommit(run, repo, { states: built, tasks: await readTasks(run) });
  if (final.kind !== "ok") return failed("commit-refused", excerpt(problemsOf(final).join("\n"), 2000)).ending;
  const states = withRepoState(built, repo.name, { head: final.commit });
  await saveStates(run, states);

  const checked = await checkCommit(run, integrationWorkspace(run, repo, states), final.commit);
  if (checked.kind !== "ok") return failed("checks-red", excerpt(problemsOf(checked).join("\n"), 2000)).ending;

  const branch = { repo: repo.name, name: await branchToPublish(run, repo, final.commit), commit: final.commit };
  await run.act(
    "branch",
    () => repo.branches.writeLocal(branch.commit, branch.name),
    () => run.store.markDelivered(branch),
  );
  return {
    ...(await endingByEvidence(run, { states, changed: [repo.name], checks: checked.checks }, noAssessment)),
    summary,
  };
}
