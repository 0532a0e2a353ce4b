import { type PlannedTask, TaskState } from "@candyland/contracts";
import { z } from "zod";
import type { Repo } from "../../workspace/workspaces.ts";
import type { Context, RunContext } from "../context.ts";

/** A task as a flow sees it: its row, read in a step. */
export const Task = z.object({
  id: z.string(),
  title: z.string(),
  instruction: z.string(),
  repo: z.string(),
  files: z.array(z.string()),
  deps: z.array(z.string()),
  verify: z.array(z.string()),
  checkAt: z.enum(["task", "integration"]),
  kind: z.enum(["change", "research"]),
  state: TaskState,
  note: z.string().nullable(),
  commitMessage: z.string().nullable().default(null),
  start: z.string().nullable(),
  commit: z.string().nullable(),
  savedRef: z.string().nullable(),
  ignored: z.array(z.string()),
});
export type Task = z.infer<typeof Task>;

export const readTasks = (run: RunContext): Promise<Task[]> =>
  run.step("tasks", z.array(Task), () => run.store.tasks());

export function asPlanned({ id, title, instruction, files, deps, repo, verify, checkAt, kind }: Task): PlannedTask {
  return { id, title, instruction, files, deps, repo, verify, checkAt, kind };
}

/** The finished tasks, each with the commit that passed. */
export const finished = (tasks: Task[]) =>
  tasks.flatMap(({ commit, ...task }) => (task.state === "done" && commit ? [{ ...task, commit }] : []));

export const leftOutOf = (tasks: Task[]): Task[] => tasks.filter(({ state }) => state !== "done");

export const describeLeftOutTask = ({ id, title, state, note }: Task): string =>
  `Task ${id} (${title}) ${state === "failed" ? "failed" : "was left out"}${note ? `: ${note}` : "."}`;

/** The finished tasks whose changes the work holds in a repo: those of the runs that it continues, then its own. */
export function tasksIn(
  { store }: Context,
  { name, spec }: Repo,
  own: Task[],
): Pick<Task, "title" | "note" | "commitMessage">[] {
  return finished([...store.earlierTasks(spec.gitDir), ...own.filter(({ repo }) => repo === name)]);
}
