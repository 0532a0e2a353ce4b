import type { Commitment, PlanReport } from "@candyland/contracts";
import type { Assignment, Failure, OverBudget } from "../../../agents/assignment.ts";
import { turnLimitOf } from "../../../config/settings/settings.ts";
import type { Ending } from "../../../engine/execution.ts";
import { excerpt, headline } from "../../../text/strings.ts";
import { MAIN_TASK, type RepoStates, taskSlot, type WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { RunContext } from "../../context.ts";
import { failedWithoutReport, whyNoReport } from "../../shared/endings.ts";
import { commitmentProblems, mainCommitment } from "../../shared/evidence/commitments.ts";
import { escalateToParent } from "../../shared/jobs/escalation.ts";
import { type EscalationHandler, type Reported, runReadOnlyJob } from "../../shared/jobs/job.ts";
import { mayShow } from "../../shared/pr-text/audience.ts";
import { asPlanned, finished, type Task } from "../../shared/task-state.ts";
import type { Start } from "../saved-work.ts";
import { rollBack } from "../tasks/task-failure.ts";
import { taskPlanProblems } from "./plan-problems.ts";
import { answerQuestions } from "./research.ts";

/** A parent's commitments need no quote. */
type Plan = Omit<PlanReport, "commitments"> & { commitments?: Commitment[] };

export type Planned = { kind: "planned"; plan: Plan } | Failure | OverBudget;

interface PlanInput {
  feedback: string[];
  /** The tasks of the plan that this one replaces. */
  earlier?: Task[];
  /** The ids of the failed tasks that the tech lead chose to plan again. Any other that failed was dropped. */
  redone?: string[];
}

const MOST_RESEARCH_REQUESTS = 2;

/** Has the tech lead split what is left into tasks. Finished tasks stay, and are in the worktree that it reads. */
export async function plan(run: RunContext, states: RepoStates, input: PlanInput): Promise<Planned> {
  const contents = { states, extraCommits: finished(input.earlier ?? []) };
  const outcome = await askForPlan(run, contents, input, (planner, request) =>
    runReadOnlyJob(planner, { ...request, job: "plan", contents }),
  );
  return outcome.kind === "reported" ? savePlan(run, outcome.report, input) : outcome;
}

/** What both forms of the `plan` job are given. */
interface PlanRequest extends Pick<Assignment<"plan">, "purpose" | "feedback" | "continues" | "extras"> {
  onEscalation: EscalationHandler | undefined;
  validate(report: PlanReport): string[];
}

/** Runs the tech lead until it reports a plan, and has any research done that it asks for first. */
export async function askForPlan<Report extends Reported<"plan">>(
  run: RunContext,
  contents: WorkspaceContents,
  { earlier = [], feedback }: PlanInput,
  runTechLead: (planner: RunContext, request: PlanRequest) => Promise<Report | Failure | OverBudget>,
): Promise<Report | Failure | OverBudget> {
  const completed = earlier
    .filter(({ state }) => state === "done")
    .map((task) => ({ ...asPlanned(task), summary: task.note }));
  const completedIds = completed.map(({ id }) => id);
  const turnBudget = turnLimitOf("coder", run.settings);
  const answers: string[] = [];
  let continues: string | undefined;

  for (let requests = 0; ; requests++) {
    const planner = requests === 0 ? run : run.scope(`researched-${requests}`);
    const mayAsk = requests < MOST_RESEARCH_REQUESTS && !run.spec.role;
    const outcome = await runTechLead(planner, {
      purpose: "new-work",
      feedback: [...feedback, ...answers],
      continues,
      onEscalation: escalateToParent(run),
      extras: {
        writableRepos: run.writable,
        completed,
        turnBudget,
        commitments: run.store.commitments(),
      },
      validate: ({ tasks, commitments = [], research = [] }) => {
        if (research.length === 0)
          return [...taskPlanProblems(tasks, run.writable, completedIds), ...commitmentProblems(run, commitments)];
        if (!mayAsk) return ["No more research can be had first. Plan now; a question can be a research task."];
        return tasks.length > 0 ? ["Give either tasks or research questions, not both."] : [];
      },
    });
    if (outcome.kind !== "reported" || !outcome.report.research?.length) return outcome;

    answers.push(...(await answerQuestions(planner.scope("research"), contents, outcome.report.research)));
    continues = outcome.agentId;
  }
}

/** The whole instruction as one task. */
export const mainTask = (title: string, instruction: string) => ({
  id: MAIN_TASK,
  title,
  instruction,
  files: [],
  deps: [],
  verify: [],
  checkAt: "task" as const,
});

export function skipPlanning(run: RunContext): Promise<Planned> {
  const tasks = [mainTask(run.work.title, run.spec.instruction)];
  const commitments = run.spec.small?.commitments;
  return savePlan(run, { summary: "The instruction is the one task.", tasks, commitments }, { feedback: [] });
}

/** At L1 the plan is the result, and nothing is built. */
export async function reportPlan(run: RunContext, { states, notes }: Start): Promise<Ending> {
  const planned = await plan(run.scope("plan"), states, { feedback: notes });
  if (planned.kind !== "planned") return failedWithoutReport(planned, "no-plan", "No plan was made.").ending;
  const { summary, tasks } = planned.plan;
  return {
    status: "done",
    reason: { code: "report-only", message: "The plan is the result. Nothing was changed." },
    summary: [summary, ...tasks.map(({ title, instruction }, n) => `${n + 1}. ${title}\n${instruction}`)].join("\n\n"),
  };
}

/** `record` commits with the plan. */
export async function savePlan(
  run: RunContext,
  plan: Plan,
  { earlier = [], redone = [] }: PlanInput,
  record?: () => void,
): Promise<Planned> {
  // What was dropped stays on the record. So does a failed change, unless new tasks take its place.
  const isDropped = ({ id, state }: Task) => state === "skipped" || (state === "failed" && !redone.includes(id));
  const stays = (task: Task) =>
    task.state === "done" || isDropped(task) || (task.savedRef !== null && plan.tasks.length === 0);
  const replaced = earlier.filter((task) => !stays(task)).map(({ id }) => id);

  // A new task may have an old one's id, and must not start with what that one left in its worktree.
  for (const task of earlier.filter(({ id }) => replaced.includes(id) || plan.tasks.some((task) => task.id === id))) {
    const worktree = run.repo(task.repo).worktreeAt(taskSlot(task.id), task.start);
    await rollBack(run.scope(`replaced-${task.id}`), task, worktree);
  }

  const rows = plan.tasks.map(
    ({ title, repo = run.writable[0] ?? "", verify = [], checkAt = "task", kind = "change", ...task }) => ({
      ...task,
      title: headline(title, 100),
      repo,
      verify,
      checkAt,
      kind,
    }),
  );
  await run.record("save", () => {
    run.store.savePlan(plan.summary, rows, replaced);
    const commitSubject = plan.commitSubject ? headline(plan.commitSubject, 200) : null;
    // The subject is about all the repos, and may tell of one that this repo's readers cannot see.
    for (const repo of run.writable)
      run.store.updateRepo(repo, { commitSubject: mayShow(run, undefined, repo) ? commitSubject : null });
    run.store.saveCommitments(newCommitments(run, plan));
    record?.();
  });
  return { kind: "planned", plan };
}

/** A later plan can add to what was asked for, and never take from it. Only work that will be reviewed needs a commitment. */
export function newCommitments(run: RunContext, { commitments = [] }: Plan): Commitment[] {
  const known = run.store.commitments();
  const needsOne = known.length + commitments.length === 0 && !run.spec.role && run.work.autonomyLevel !== "L1";
  return needsOne ? [mainCommitment(run)] : commitments.filter(({ id }) => !known.some((other) => other.id === id));
}

/** Work that the tech lead wanted and could not plan goes on the record as a task that was left out. */
export function recordUnplanned(wave: RunContext, reasons: string[], outcome: Failure | OverBudget): Promise<void> {
  const id = `unplanned-after-${wave.key}`;
  const instruction = reasons.join("\n");
  const title = "What the tech lead chose to plan again";
  const note = excerpt(`No new plan was made. ${whyNoReport(outcome)}\n${instruction}`, 2000);
  return wave.record("unplanned", () => {
    const repo = wave.writable[0] ?? "";
    wave.store.addTask({ id, title, instruction, repo, files: [], deps: [], verify: [], checkAt: "task" });
    wave.store.markTask(id, { state: outcome.kind === "failed" ? "failed" : "skipped", note });
  });
}
