import { type PlannedTask, TaskState } from "@candyland/contracts";
import { z } from "zod";
import type { Context } from "../context.ts";

/** A task as a flow sees it: its row, read in a step. */
const Task = z.object({
  id: z.string(),
  title: z.string(),
  instruction: z.string(),
  repo: z.string(),
  files: z.array(z.string()),
  deps: z.array(z.string()),
  verify: z.array(z.string()),
  checkAt: z.enum(["task", "integration"]),
  state: TaskState,
  note: z.string().nullable(),
  start: z.string().nullable(),
  commit: z.string().nullable(),
  savedRef: z.string().nullable(),
});
export type Task = z.infer<typeof Task>;

export const readTasks = (run: Context, key: string): Promise<Task[]> =>
  run.step(key, z.array(Task), () => run.store.tasks.ofRun(run.id));

export const asPlanned = ({ id, title, instruction, files, deps, repo, verify, checkAt }: Task): PlannedTask => ({
  id,
  title,
  instruction,
  files,
  deps,
  repo,
  verify,
  checkAt,
});

/** The finished tasks, each with the commit that passed. */
export const finished = (tasks: Task[]) =>
  tasks.flatMap(({ commit, ...task }) => (task.state === "done" && commit ? [{ ...task, commit }] : []));

export const describeLeftOut = ({ id, title, state, note }: Pick<Task, "id" | "title" | "state" | "note">): string =>
  `Task ${id} (${title}) ${state === "failed" ? "failed" : "was left out"}${note ? `: ${note}` : "."}`;

/** Changes a task's row, and logs its new state. */
export function markTask(run: Context, id: string, changes: Partial<Task> & { attempt?: number }): void {
  run.store.transactions.run(() => {
    const { title, state, attempt, note } = run.store.tasks.update(run.id, id, changes);
    run.execution.emit({ kind: "task.state", data: { title, state, attempt, note } }, { taskId: id });
  });
}
