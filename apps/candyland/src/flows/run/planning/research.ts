import { together } from "../../../together.ts";
import type { WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { RunContext } from "../../context.ts";
import { whyNoReport } from "../../shared/endings.ts";
import { runReadOnlyJob } from "../../shared/jobs/job.ts";
import { asPlanned } from "../../shared/task-state.ts";
import type { TaskInput } from "../tasks/task.ts";
import { leaveOut, type TaskOutcome } from "../tasks/task-failure.ts";

export const describeAnswer = (question: string, answer: string): string => `Research on "${question}":\n${answer}`;

/** Has a researcher answer each of the planner's questions. One that gives no answer says why. */
export function answerQuestions(run: RunContext, contents: WorkspaceContents, questions: string[]): Promise<string[]> {
  const answers = questions.map(async (instruction, n) => {
    const outcome = await runReadOnlyJob(run.scope(`${n}`), {
      job: "research",
      purpose: "new-work",
      contents,
      extras: { instruction },
    });
    const answer = outcome.kind === "reported" ? outcome.report.summary : `No answer. ${whyNoReport(outcome)}`;
    return describeAnswer(instruction, answer);
  });
  return together(answers);
}

/** A task that changes nothing. Its answer goes to the tasks that depend on it. */
export async function runResearchTask(
  run: RunContext,
  { task, states, needs, answers }: TaskInput,
): Promise<TaskOutcome> {
  await run.record("start", () => run.store.markTask(task.id, { state: "running", attempt: 1 }));
  const outcome = await runReadOnlyJob(run, {
    job: "research",
    purpose: "new-work",
    contents: { states, extraCommits: needs },
    taskId: task.id,
    feedback: answers,
    extras: { instruction: task.instruction, task: asPlanned(task) },
  });
  if (outcome.kind !== "reported")
    return leaveOut(run, task, outcome.kind === "failed" ? "failed" : "skipped", whyNoReport(outcome));

  const { summary } = outcome.report;
  await run.record("done", () => run.store.markTask(task.id, { state: "done", note: summary }));
  return { kind: "answered", answer: describeAnswer(task.title, summary) };
}
