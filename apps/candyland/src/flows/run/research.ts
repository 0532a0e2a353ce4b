import { together } from "../../engine/execution.ts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { whyNot } from "../endings.ts";
import type { Sight } from "../view.ts";
import type { TaskOutcome } from "./task.ts";
import type { TaskOrder } from "./task-attempts.ts";
import { asPlanned, leaveTask, markTask } from "./tasks.ts";

export const describeAnswer = (question: string, answer: string): string => `Research on "${question}":\n${answer}`;

/** Has a researcher answer each of the planner's questions. One that gives no answer says why. */
export function answerQuestions(run: Context, key: string, sight: Sight, questions: string[]): Promise<string[]> {
  const answers = questions.map(async (instruction, n) => {
    const outcome = await consult(run, `${key}/${n}`, {
      job: "research",
      purpose: "new-work",
      sight,
      extras: { instruction },
    });
    return describeAnswer(
      instruction,
      outcome.kind === "reported" ? outcome.report.summary : `No answer. ${whyNot(outcome)}`,
    );
  });
  return together(answers);
}

/** A task that changes nothing. Its answer goes to the tasks that depend on it. */
export async function research(
  run: Context,
  key: string,
  { task, standing, needs, answers }: TaskOrder,
): Promise<TaskOutcome> {
  await run.execution.record(`${key}/start`, () => markTask(run, task.id, { state: "running", attempt: 1 }));
  const outcome = await consult(run, key, {
    job: "research",
    purpose: "new-work",
    sight: { standing, plus: needs },
    taskId: task.id,
    feedback: answers,
    extras: { instruction: task.instruction, task: asPlanned(task) },
  });
  if (outcome.kind !== "reported")
    return leaveTask(run, key, task, outcome.kind === "failed" ? "failed" : "skipped", whyNot(outcome));
  const { summary } = outcome.report;
  await run.execution.record(`${key}/done`, () => markTask(run, task.id, { state: "done", note: summary }));
  return { kind: "answered", answer: describeAnswer(task.title, summary) };
}
