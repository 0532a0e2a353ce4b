import type { PlanReport } from "@candyland/contracts";
import type { Failure, OverBudget } from "../../agents/assignment.ts";
import { settingsOf } from "../../settings/settings.ts";
import { headline } from "../../text.ts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { parentAnswering } from "../leads.ts";
import { checksOf, type Standing } from "../standing.ts";
import { planFaults } from "./plan-faults.ts";
import { asPlanned, finished, type Task } from "./tasks.ts";

type Planned = { kind: "planned"; plan: PlanReport } | Failure | OverBudget;

/** Has the tech lead split what is left into tasks. Finished tasks stay, and are in the worktree that it reads. */
export async function plan(
  run: Context,
  key: string,
  standing: Standing,
  earlier: Task[],
  feedback: string[],
): Promise<Planned> {
  const done = finished(earlier);
  const completed = done.map((task) => ({ ...asPlanned(task), summary: task.note }));
  const checks = checksOf(standing);
  const outcome = await consult(run, key, {
    job: "plan",
    purpose: "new-work",
    sight: { standing, plus: done },
    feedback,
    superior: parentAnswering(run),
    extras: { writableRepos: run.writable, completed, checks, turnBudget: settingsOf("coder", run.settings).maxTurns },
    objections: ({ tasks }) =>
      planFaults(
        tasks,
        run.writable,
        done.map(({ id }) => id),
      ),
  });
  return outcome.kind === "reported" ? adopt(run, key, outcome.report, earlier) : outcome;
}

/** The instruction as the one task. */
export function skipPlanning(run: Context, key: string): Promise<Planned> {
  const task = { id: "main", title: run.work.title, instruction: run.spec.instruction, files: [], deps: [] };
  return adopt(run, key, { summary: "The instruction is the one task.", tasks: [task] }, []);
}

async function adopt(run: Context, key: string, plan: PlanReport, earlier: Task[]): Promise<Planned> {
  // What was dropped stays on the record. So does a failed change, unless new tasks take its place.
  const stays = ({ state, savedRef }: Task) =>
    state === "done" || state === "skipped" || (savedRef !== null && plan.tasks.length === 0);
  const replaced = earlier.filter((task) => !stays(task)).map(({ id }) => id);
  const rows = plan.tasks.map(({ title, repo = run.writable[0] ?? "", verify = [], checkAt = "task", ...task }) => ({
    ...task,
    title: headline(title, 100),
    repo,
    verify,
    checkAt,
  }));
  await run.execution.record(`${key}/adopted`, () => {
    run.store.tasks.replan(run.id, replaced, rows);
    run.store.work.update(run.id, { summary: plan.summary });
    run.execution.emit({ kind: "plan.made", data: { summary: plan.summary, taskIds: rows.map(({ id }) => id) } });
  });
  return { kind: "planned", plan };
}
