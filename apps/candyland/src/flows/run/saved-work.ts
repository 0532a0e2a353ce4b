import { z } from "zod";
import type { RepoRow } from "../../store/scoped/work-store.ts";
import { RepoStates, stateOf, withRepoState } from "../../workspace/repo-states.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { RunContext } from "../context.ts";
import { type Ended, failedEdit } from "../shared/endings.ts";
import { mergeIntoWork } from "../shared/pipeline/integration-workspace.ts";
import { mergeUsersCommits } from "../shared/pipeline/users-commits.ts";
import type { Task } from "../shared/task-state.ts";

/** Where a run's tasks start, and what its planner is told of that. */
export const Start = z.object({
  kind: z.literal("start"),
  states: RepoStates,
  /** Feedback for the planner about the saved work that the repos already hold. */
  notes: z.array(z.string()),
});
export type Start = z.infer<typeof Start>;

const SavedWork = z.object({ commit: z.string(), toMerge: z.string(), account: z.array(z.string()) }).nullable();
type SavedWork = z.infer<typeof SavedWork>;

/**
 * Puts the saved work of the run that this one goes on from, if any, on top of the fresh base or of the pull request's
 * branch, and records where the tasks start.
 */
export async function applySavedWork(run: RunContext, fresh: RepoStates): Promise<Start | Ended> {
  const { from } = run.spec;
  const notes: string[] = [];
  let states = fresh;

  for (const repo of run.repos) {
    const scoped = run.scope(`saved-work/${repo.name}`);
    const tip = stateOf(fresh, repo.name).head;
    const saved = from && (await scoped.step("collect", SavedWork, () => collect(scoped, repo, tip)));
    if (!saved) continue;

    const earlier = withRepoState(states, repo.name, { head: saved.commit });
    const source = () => run.store.continuedWork(repo.spec.gitDir);
    const withUsers = await mergeUsersCommits(scoped.scope("take-in"), repo, earlier, source);
    if (withUsers.kind === "ended") return withUsers;

    const merged = await mergeIntoWork(scoped, repo, withUsers.states, {
      commit: saved.toMerge,
      isRewrite: saved.toMerge !== tip,
      what: `${run.spec.pr?.branch ?? repo.spec.base} into the saved work of ${from}`,
    });
    if (merged.kind !== "ok") return failedEdit(merged, "conflict", `The saved work of ${from} could not be merged.`);

    const head = await scoped.step("start", z.string(), async () => {
      if (await repo.commits.haveSameFiles(merged.commit, tip)) return tip;
      const commit = await repo.commits.withParents(merged.commit, [tip], `The saved work of ${from}`);
      await repo.keep("start", commit);
      return commit;
    });
    states = withRepoState(states, repo.name, { head });
    const heading = `${repo.name} already holds the saved work of the run ${from}. Plan only what is left.`;
    notes.push([heading, ...saved.account].join("\n"));
  }

  await run.record("start", () => {
    for (const [name, { head }] of Object.entries(states)) run.store.updateRepo(name, { start: head });
  });
  return { kind: "start", states, notes };
}

/** One commit with all that the earlier run left in this repo. */
async function collect(run: RunContext, repo: Repo, tip: string): Promise<SavedWork> {
  const earlier = run.store.continuedWork(repo.spec.gitDir);
  // A run on a pull request has recorded that branch's tip as both.
  const isApplied = run.store.repos().some(({ start, onto }) => start !== onto);
  if (!earlier || isApplied) return null;

  const { row, reason, isMerged, mergedPart } = earlier;
  const { tasks, taken, missing } = savedTasksOf(row, earlier.tasks);
  const workspace = run.workspaces.forReading(run.key, {
    states: { [repo.name]: { base: row.baseCommit, head: row.head ?? row.start ?? row.baseCommit, checks: [] } },
    extraCommits: missing.map(({ commit }) => ({ repo: repo.name, commit })),
  });
  const { commit, conflicting } = await workspace.save(repo.name);
  await workspace.dispose();
  if (commit === row.baseCommit && !row.takeover) return null;

  const account = tasks.map((task) => {
    const isIn = taken.includes(task) && !conflicting.includes(task.commit);
    const state = task.state === "done" ? "finished" : "unfinished";
    return `Task ${task.id} (${task.title}), ${state}: ${isIn ? "included" : `not included; it is at ${task.commit}`}.`;
  });
  // What a pull request holds comes from its branch, or from the base once it is merged, and not from the saved work.
  const builtOn = ((run.spec.pr || isMerged) && (row.delivered ?? row.onto)) || row.baseCommit;
  const toMerge = await repo.commits.commitToMerge(builtOn, tip);
  const saved = { commit, toMerge, account: [`It ended: ${reason?.message}`, ...account] };
  const merged = mergedPart?.delivered;
  if (!merged || isMerged) return saved;

  // As an ancestor of both sides, the work of a still earlier pull request is no longer a change of the saved work.
  const withMerged = (side: string) => repo.commits.withParents(side, [side, merged], "With the merged work");
  return { ...saved, commit: await withMerged(commit), toMerge: await withMerged(toMerge) };
}

/**
 * The `tasks` of a run that left a commit in one repo, those that are `taken` as its work, and those of these that are
 * `missing` from its head. An attempt that was rolled back counts only if it is all there is.
 */
export function savedTasksOf<T extends Task & { savedCommit: string | null }>(
  row: RepoRow,
  all: T[],
  { hasOtherWork = false } = {},
) {
  const tasks = all.flatMap((task) => {
    const commit = task.savedCommit ?? task.commit;
    return commit ? [{ ...task, commit }] : [];
  });
  const notRolledBack = tasks.filter(({ state, note }) => state === "done" || note === STOPPED_FIRST);
  const taken = notRolledBack.length > 0 || row.head || hasOtherWork ? notRolledBack : tasks;
  // Integrated work has the finished tasks in it, less whatever a fix has taken out since.
  return { tasks, taken, missing: taken.filter(({ state }) => !row.head || state !== "done") };
}

/** The note of a task that a stop cut short. Its saved edits, unlike any others, were not rolled back. */
export const STOPPED_FIRST = "The run was stopped first.";
