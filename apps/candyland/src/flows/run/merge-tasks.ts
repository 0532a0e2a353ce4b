import type { Context } from "../context.ts";
import { inDependencyOrder } from "../graph.ts";
import { advanced, type Standing } from "../standing.ts";
import { finished, markTask, readTasks } from "./tasks.ts";
import { mergeIntoWhole, unresolved } from "./whole.ts";

/** Merges the finished tasks. One that cannot be merged is left out, with those that need it. */
export async function mergeTasks(run: Context, start: Standing): Promise<Standing> {
  let standing = start;
  const leftOut = new Set<string>();
  for (const task of inDependencyOrder(finished(await readTasks(run, "integrate/tasks")))) {
    const key = `integrate/task-${task.id}`;
    const missing = task.deps.find((dep) => leftOut.has(dep));
    const incoming = { commit: task.commit, what: `task ${task.id}` };
    const merged = missing ? undefined : await mergeIntoWhole(run, key, run.repo(task.repo), standing, incoming);
    if (merged?.kind === "sound") {
      standing = advanced(standing, task.repo, { head: merged.commit });
      continue;
    }
    leftOut.add(task.id);
    const note = merged
      ? unresolved(merged, "conflict", "It could not be merged.").ending.reason?.message
      : `It needs task ${missing}.`;
    await run.execution.record(`${key}/left`, () =>
      markTask(run, task.id, { state: merged ? "failed" : "blocked", note }),
    );
  }
  return standing;
}
