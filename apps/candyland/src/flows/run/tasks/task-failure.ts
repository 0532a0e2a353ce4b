import type { Reason } from "@candyland/contracts";
import { z } from "zod";
import type { OverBudget } from "../../../agents/assignment.ts";
import { skipsPlanner } from "../../../config/settings/spec.ts";
import { excerpt } from "../../../text/strings.ts";
import { taskSlot, type WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { RunContext } from "../../context.ts";
import type { Answer } from "../../shared/children/port.ts";
import type { Exhausted } from "../../shared/jobs/edit-job.ts";
import { askParent, askTechLead, HARD_BLOCKER, type Question } from "../../shared/jobs/escalation.ts";
import type { EndedByLead, EscalationHandler } from "../../shared/jobs/job.ts";
import { skipDecision } from "../../shared/jobs/skip-decision.ts";
import { asPlanned, readTasks, type Task } from "../../shared/task-state.ts";
import { askUser, type Retry } from "./checkpoint.ts";

const NOTE_CHARACTERS = 2000;

export type TaskOutcome =
  | { kind: "done"; commit: string }
  | { kind: "answered"; answer: string }
  | { kind: "left-out" }
  | { kind: "replan"; taskId: string; why: string }
  | { kind: "needs-person"; remedy: string };

export type TaskFailure = Exhausted | OverBudget | EndedByLead;

interface FailedTask {
  task: Task;
  workspace: EditWorkspace;
  /** What the tech lead's worktrees hold, if it is asked. */
  contents: WorkspaceContents;
  failure: TaskFailure;
  /** How many series of attempts the task has had. */
  seriesNumber: number;
  savedRef: string | undefined;
  mayReplan: boolean;
}

/** Decides what becomes of a task that has failed: the user does in an attended run, and otherwise the tech lead. */
export async function afterFailure(run: RunContext, failed: FailedTask): Promise<TaskOutcome | Retry> {
  const { task, workspace, failure } = failed;
  if (failure.kind === "over-budget") return leaveOut(run, task, "skipped", failure.reason.message);
  if (failure.kind === "ended-by-lead") return applyDecision(run, failed, failure.decision, "");
  if (!run.spec.attended) return askWhatNext(run, failed, failure.why);

  const choice = await askUser(run, task, workspace, failure.why);
  if (choice.kind === "retry") return choice;
  await rollBack(run.scope("skipped"), task, workspace);
  return leaveOut(run, task, "skipped", `The user skipped it. ${failure.why}`);
}

const mayRetry = (run: RunContext, { seriesNumber }: FailedTask) => seriesNumber <= run.settings.replanAttempts;

async function askWhatNext(run: RunContext, failed: FailedTask, why: string): Promise<TaskOutcome | Retry> {
  const { task, contents, savedRef, mayReplan } = failed;
  const kept = savedRef ? `Its last attempt is kept at the git ref ${savedRef}.` : "It changed nothing.";
  const text = [
    `Task ${task.id} used up its attempts and was rolled back. ${kept}`,
    describeTask(task),
    "The last failure:",
    why,
  ].join("\n");

  // Another series and another plan are both new work, and a cap never blocks a run for a person.
  const cap = await run.readCap();
  if (cap) {
    await skipDecision(run, { question: text, why: cap.message }, task.id);
    return leaveOut(run, task, "failed", `It was not tried again. ${cap.message}\n${why}`);
  }

  const answer = mayRetry(run, failed) ? "the task starts afresh, with your text as guidance" : undefined;
  const question = { text, actions: taskActions(answer, mayReplan), contents, taskId: task.id };
  return applyDecision(run, failed, await askTechLead(run.scope("decide"), question), why);
}

async function applyDecision(
  run: RunContext,
  failed: FailedTask,
  { action, text, role }: Answer,
  why: string,
): Promise<TaskOutcome | Retry> {
  const { task, failure, savedRef } = failed;
  const account = [`The ${role.replace("-", " ")}: ${text}`, why].join("\n").trim();
  if (action === "answer" && mayRetry(run, failed)) return { kind: "retry", feedback: [account] };

  if (action === "hard-blocker") {
    await leaveOut(run, task, "blocked", text);
    return { kind: "needs-person", remedy: text };
  }
  if (action === "replan") {
    await leaveOut(run, task, "failed", account);
    const lines = [`Task ${task.id} (${task.title}) failed. ${account}`, ...savedRefFeedback(savedRef)];
    return { kind: "replan", taskId: task.id, why: lines.join("\n") };
  }
  return leaveOut(run, task, failure.kind === "ended-by-lead" ? "skipped" : "failed", account);
}

/**
 * Sends the tech lead the questions of an agent on a task. Any action but `answer` ends the task.
 * Where the task is the parent's own words and no tech lead has planned it, only the parent can say what they mean.
 */
export function escalateFromTask(
  task: Task,
  contents: WorkspaceContents,
  mayReplan: boolean,
): EscalationHandler<EndedByLead> {
  return async (context, { kind, question: asked }) => {
    const { parent, spec } = context;
    const question = {
      text: `The agent on task ${task.id} asks (${kind}): ${asked}\n${describeTask(task)}`,
      kind,
      actions: taskActions("the agent goes on with your text", mayReplan),
      contents,
      taskId: task.id,
    };
    const isForParent = parent && kind === "definition" && skipsPlanner(spec) && task.instruction === spec.instruction;
    const decision = await (isForParent ? askParent(context, parent, question) : askTechLead(context, question));
    return decision.action === "answer" ? decision.text : { kind: "ended-by-lead", decision };
  };
}

/** `answer` says what an answer does, if one may still be given. */
const taskActions = (answer: string | undefined, mayReplan: boolean): Question["actions"] => ({
  ...(answer && { answer }),
  ...(mayReplan && { replan: "the run's unfinished work is then planned again, with your text as the reason" }),
  drop: "the task and those that need it are left out, and the run ends partial or failed",
  "hard-blocker": HARD_BLOCKER,
});

const describeTask = (task: Task) => `The task: ${JSON.stringify(asPlanned(task))}`;

/** Records that a task is not done, and why. */
export async function leaveOut(run: RunContext, { id }: Task, state: Task["state"], why: string) {
  await run.record("left-out", () => run.store.markTask(id, { state, note: excerpt(why, NOTE_CHARACTERS) }));
  return { kind: "left-out" } as const;
}

/** Saves the edits of the tasks that were cut short, and leaves them out with those that had not begun. */
export async function leaveOutUnfinished(run: RunContext, { message }: Reason): Promise<void> {
  for (const task of await readTasks(run)) {
    if (task.state !== "running" && task.state !== "pending") continue;
    const scoped = run.scope(`task-${task.id}`);
    await rollBack(scoped, task, run.repo(task.repo).worktreeAt(taskSlot(task.id), task.start));
    await leaveOut(scoped, task, "skipped", message);
  }
}

export const SavedEdits = z.object({ ref: z.string(), commit: z.string() }).nullable();
export type SavedEdits = z.infer<typeof SavedEdits>;

/** Keeps the task's edits as a ref, if there are any, and gives up its worktree. Returns the ref. */
export async function rollBack(
  run: RunContext,
  task: Task,
  workspace: Pick<EditWorkspace, "save" | "dispose">,
): Promise<string | undefined> {
  const saved = await run.step(
    "save",
    SavedEdits,
    async () => (await workspace.save()) ?? null,
    (saved) => saved && run.store.updateTask(task.id, { savedRef: saved.ref, savedCommit: saved.commit }),
  );
  await run.act("dispose", () => workspace.dispose());
  return saved?.ref;
}

export const savedRefFeedback = (ref: string | null | undefined): string[] =>
  ref
    ? [`The earlier attempt was rolled back. It is kept at the git ref ${ref}: read it with \`git diff HEAD ${ref}\`.`]
    : [];
