import { z } from "zod";
import type { OverBudget } from "../../agents/assignment.ts";
import type { Ruled } from "../consult.ts";
import type { Context } from "../context.ts";
import { advanced, footingIn, type Standing } from "../standing.ts";
import { type Exhausted, type Goal, type Reached, strive } from "./attempts.ts";
import { Bench, Proof } from "./bench.ts";
import { merge } from "./merge.ts";
import { asPlanned, markTask, type Task } from "./tasks.ts";
import { leadOfTask } from "./tech-lead.ts";

export interface TaskOrder {
  task: Task;
  standing: Standing;
  /** The finished work that the task builds on. */
  needs: { id: string; repo: string; commit: string }[];
  /** What the research that it depends on has found. */
  answers: string[];
  mayReplan: boolean;
}

export type Setback = Exhausted | OverBudget | Ruled;

interface Trial {
  bench: Bench;
  result: Reached | Setback;
  /** Whether the bench holds all that the task needs. */
  hasStarted: boolean;
}

/** Merges what the task needs into its worktree, and then has it built. */
export async function tryTask(run: Context, key: string, order: TaskOrder, feedback: string[]): Promise<Trial> {
  const { task, standing, needs, answers, mayReplan } = order;
  const repo = run.repo(task.repo);
  const benchAt = (head: string) => {
    const sight = {
      standing: advanced(standing, repo.name, { head }),
      plus: needs.filter((need) => need.repo !== repo.name),
    };
    return new Bench(run, { repo, place: `task-${task.id}`, sight, added: task.verify, taskId: task.id });
  };
  const pursue = (at: string, goal: Goal) => {
    const onAttempt = (attempt: number) => markTask(run, task.id, { state: "running", attempt, note: null });
    const superior = run.spec.role ? undefined : leadOfTask(run, task.id, goal.bench.sight, mayReplan);
    return strive(run, at, { ...goal, extras: { task: asPlanned(task) }, onAttempt }, superior);
  };

  // Each finished task holds the run's start, so the first needs no merge. A task found under way keeps its worktree.
  const commits =
    task.state === "running" && task.start
      ? [{ id: task.id, commit: task.start }]
      : needs.filter((need) => need.repo === repo.name);
  let bench = benchAt(commits[0]?.commit ?? footingIn(standing, repo.name).head);
  for (const { id, commit } of commits.slice(1)) {
    const merged = await merge(run, `${key}/needs-${id}`, bench, { commit, what: `task ${id}` }, pursue);
    if (merged.kind !== "sound") return { bench, result: merged, hasStarted: false };
    bench = benchAt(merged.commit);
  }
  await run.execution.record(`${key}/start`, () => run.store.tasks.update(run.id, task.id, { start: bench.start }));
  const job = run.spec.role === "debugger" ? "repair" : "build";
  const goal: Goal = {
    bench,
    job,
    purpose: "new-work",
    feedback: [...answers, ...feedback],
    prove: proverOf(run, task, bench),
  };
  return { bench, result: await pursue(`${key}/build`, goal), hasStarted: true };
}

function proverOf(run: Context, task: Task, bench: Bench): Goal["prove"] {
  return async (key, summary, hasCommitted) => {
    const committed = await run.step(`${key}/commit`, Proof, async (): Promise<Proof> => {
      const proof = await bench.commit(`${hasCommitted ? `Repair "${task.title}"` : task.title}\n\n${summary}`);
      const isEmpty =
        proof.kind === "sound" && (await bench.repo.treeOf(proof.commit)) === (await bench.repo.treeOf(bench.start));
      return isEmpty ? { kind: "unchanged" } : proof;
    });
    return committed.kind === "sound" && task.checkAt === "task" ? bench.verify(key, committed.commit) : committed;
  };
}

/** Keeps the commit that passed, and deletes the worktree. */
export async function finishTask(
  run: Context,
  key: string,
  task: Task,
  bench: Bench,
  { commit, report }: Reached,
): Promise<void> {
  await run.step(
    `${key}/done`,
    z.unknown(),
    async () => (await bench.worktree()).keep(commit),
    () => markTask(run, task.id, { state: "done", commit, savedRef: null, note: report?.summary ?? null }),
  );
  await dismantle(run, key, bench);
}

/** Keeps the attempt as a ref, if it changed anything, and deletes its worktree. */
export async function rollBack(run: Context, key: string, task: Task, bench: Bench): Promise<string | undefined> {
  const saved = await run.step(
    `${key}/save`,
    z.object({ ref: z.string(), commit: z.string() }).nullable(),
    () => bench.save(),
    (saved) => saved && run.store.tasks.update(run.id, task.id, { savedRef: saved.ref, commit: saved.commit }),
  );
  await dismantle(run, key, bench);
  return saved?.ref;
}

const dismantle = (run: Context, key: string, bench: Bench) =>
  run.step(`${key}/dismantle`, z.null(), () => bench.dismantle().then(() => null));
