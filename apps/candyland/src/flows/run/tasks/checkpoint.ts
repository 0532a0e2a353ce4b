import { CheckpointAction } from "@candyland/contracts";
import { z } from "zod";
import { excerpt, headline } from "../../../text/strings.ts";
import type { EditWorkspace } from "../../../workspace/workspaces.ts";
import type { RunContext } from "../../context.ts";
import type { Task } from "../../shared/task-state.ts";

const FAILURE_CHARACTERS = 4000;

const USERS_EDITS =
  "The user may have edited your worktree since. Whatever `git status` shows there is theirs: keep it, and finish the task.";

const Choice = z.object({ action: CheckpointAction, newGoal: z.string().nullable() });

/** The task is to be tried again, perhaps changed. */
export interface Retry {
  kind: "retry";
  feedback: string[];
  changes?: Partial<Task>;
}

/** Waits for the user's word on a task that has failed and is rolled back. Other tasks go on meanwhile. */
export async function askUser(
  run: RunContext,
  task: Task,
  workspace: EditWorkspace,
  why: string,
): Promise<Retry | { kind: "skip" }> {
  const { store, key } = run;
  const failure = excerpt(why, FAILURE_CHARACTERS);

  await run.step(
    "checkpoint",
    z.string(),
    () => workspace.openForUser(),
    (worktree) => {
      store.markTask(task.id, { state: "failed", note: failure });
      store.addCheckpoint(key, { taskId: task.id, title: task.title, goal: task.instruction, failure, worktree });
      const shown = checkpointStatus(store.openCheckpoints());
      if (shown) run.showStatus(shown.status, shown.reason);
    },
  );
  const { action, newGoal } = await run.waitFor("choice", Choice, {
    read: () => Choice.safeParse(store.checkpoint(key)).data,
    status: () => (store.row().status === "running" ? checkpointStatus(store.openCheckpoints()) : undefined),
  });
  if (action === "skip") return { kind: "skip" };

  const changes = newGoal === null ? {} : { title: headline(newGoal, 100), instruction: newGoal };
  await run.record("chosen", () => store.markTask(task.id, { ...changes, state: "pending", note: null }));
  return { kind: "retry", changes, feedback: [`The last try at this task failed:\n${why}`, USERS_EDITS] };
}

/** A run with open checkpoints shows the one that has waited longest. */
export function checkpointStatus([oldest]: { taskId: string; title: string }[]) {
  if (!oldest) return undefined;
  const message = `Task ${oldest.taskId} (${oldest.title}) failed. Retry, edit, skip or abort.`;
  return { status: "needs-decision" as const, reason: { code: "checkpoint", message } };
}
