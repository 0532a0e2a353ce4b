import { skipsPlanner } from "../../../config/settings/spec.ts";
import { listOf } from "../../../text/strings.ts";
import { together } from "../../../together.ts";
import { lockfileAt } from "../../../workspace/setup/lockfiles.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { covers } from "../task-files.ts";
import { describeLeftOutTask, finished, leftOutOf, type Task } from "../task-state.ts";
import { oneAuthorWarnings } from "./one-author.ts";

const WRITTEN_BY_A_LEAD =
  "A lead wrote the commitments, and no planner compared them with `instruction`. Do that, and put in `uncovered` " +
  "whatever it asks of this run that none states.";

/** What Candyland points a reviewer to in how the tasks were done. It goes in the `attention` field of the brief. */
export async function reviewWarnings(context: Context, tasks: Task[]): Promise<string[]> {
  const found = await together(finished(tasks).map((task) => outOfScopeEdits(context.repo(task.repo), task)));
  const ignored = tasks
    .filter(({ ignored }) => ignored.length > 0)
    .map(
      ({ id, ignored }) =>
        `Task ${id} left ${listOf(ignored)}, which git ignores. Unless that is build output, the change lacks it.`,
    );
  const start = context.spec.pr && context.store.repos()[0]?.start;
  const onPr = start
    ? [
        `The diff is the whole pull request. This run's own change, which its proofs and diff citations are measured on, is what came after ${start}.`,
      ]
    : [];
  const { spec } = context;
  const byLead = skipsPlanner(spec) && spec.small?.commitments.length ? [WRITTEN_BY_A_LEAD] : [];
  return [
    ...onPr,
    ...byLead,
    ...oneAuthorWarnings(context),
    ...found.flat(),
    ...ignored,
    ...leftOutOf(tasks).map(describeLeftOutTask),
  ];
}

/** The paths that a task changed outside its planned files. */
async function outOfScopeEdits({ commits }: Repo, task: Task & { commit: string }): Promise<string[]> {
  if (task.files.length === 0 || !task.start) return [];
  const changed = (await commits.changes(task.start, task.commit)).map(({ file }) => file);
  const outside = changed.filter((file) => !lockfileAt(file) && !task.files.some((pattern) => covers(pattern, file)));
  return outside.length > 0 ? [`Task ${task.id} changed paths outside its files: ${listOf(outside, 30)}.`] : [];
}
