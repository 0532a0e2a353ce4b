import type { Decision } from "@candyland/contracts";
import { z } from "zod";
import type { OverBudget } from "../../agents/assignment.ts";
import { excerpt } from "../../text.ts";
import type { Ruled } from "../consult.ts";
import type { Context } from "../context.ts";
import { advanced, footingIn, type Standing } from "../standing.ts";
import { type Exhausted, type Goal, type Reached, strive } from "./attempts.ts";
import { Bench, Proof } from "./bench.ts";
import { merge } from "./merge.ts";
import { asPlanned, markTask, type Task } from "./tasks.ts";
import { decide, leadOfTask, taskActions } from "./tech-lead.ts";

const NOTE_CHARACTERS = 2000;

export type TaskOutcome =
  | { kind: "done"; commit: string }
  | { kind: "left-out" }
  | { kind: "replan"; why: string }
  | { kind: "needs-person"; remedy: string };

export interface TaskOrder {
  task: Task;
  standing: Standing;
  /** The finished work that the task builds on. */
  needs: { id: string; repo: string; commit: string }[];
  mayReplan: boolean;
}

type Setback = Exhausted | OverBudget | Ruled;

/** Carries one task to a commit that passed. A task that fails is rolled back, and the tech lead says what then. */
export async function carryOut(run: Context, key: string, order: TaskOrder): Promise<TaskOutcome> {
  const { task } = order;
  let feedback: string[] = [];
  for (let series = 1; ; series++) {
    const at = `${key}/series-${series}`;
    const { bench, result } = await tryTask(run, at, order, feedback);
    if (result.kind === "sound") return finish(run, at, task, bench, result);

    const savedRef = await rollBack(run, at, task, bench);
    const leave = (state: Task["state"], note: string) =>
      run.execution.record(`${at}/left`, () => markTask(run, task.id, { state, note: excerpt(note, NOTE_CHARACTERS) }));
    if (result.kind === "over-budget") {
      await leave("skipped", result.reason.message);
      return { kind: "left-out" };
    }

    const why = result.kind === "exhausted" ? result.why : "";
    const decision = result.kind === "ruled" ? result.decision : await askAfterFailure(run, at, order, why, savedRef);
    const account = [`The tech lead: ${decision.text}`, why].join("\n").trim();
    const kept = savedRef ? [`The earlier attempt was rolled back, and is kept at ${savedRef}.`] : [];
    if (decision.action === "answer" && series <= run.settings.replanAttempts) {
      feedback = [account, ...kept];
    } else if (decision.action === "hard-blocker") {
      await leave("blocked", decision.text);
      return { kind: "needs-person", remedy: decision.text };
    } else if (decision.action === "replan" && order.mayReplan) {
      await leave("failed", account);
      return { kind: "replan", why: [`Task ${task.id} (${task.title}) failed. ${account}`, ...kept].join("\n") };
    } else {
      await leave(result.kind === "ruled" ? "skipped" : "failed", account);
      return { kind: "left-out" };
    }
  }
}

/** Merges what the task needs into its worktree, and then has it built. */
async function tryTask(
  run: Context,
  key: string,
  order: TaskOrder,
  feedback: string[],
): Promise<{ bench: Bench; result: Reached | Setback }> {
  const { task, standing, needs, mayReplan } = order;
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
    const superior = leadOfTask(run, task.id, goal.bench.sight, mayReplan);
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
    if (merged.kind !== "sound") return { bench, result: merged };
    bench = benchAt(merged.commit);
  }
  await run.execution.record(`${key}/start`, () => run.store.tasks.update(run.id, task.id, { start: bench.start }));
  const goal: Goal = { bench, job: "build", purpose: "new-work", feedback, prove: proverOf(run, task, bench) };
  return { bench, result: await pursue(`${key}/build`, goal) };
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

async function finish(
  run: Context,
  key: string,
  task: Task,
  bench: Bench,
  { commit, report }: Reached,
): Promise<TaskOutcome> {
  await run.step(
    `${key}/done`,
    z.unknown(),
    async () => (await bench.worktree()).keep(commit),
    () => markTask(run, task.id, { state: "done", commit, savedRef: null, note: report?.summary ?? null }),
  );
  await dismantle(run, key, bench);
  return { kind: "done", commit };
}

/** Keeps the attempt as a ref, if it changed anything, and deletes its worktree. */
async function rollBack(run: Context, key: string, task: Task, bench: Bench): Promise<string | undefined> {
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

function askAfterFailure(
  run: Context,
  key: string,
  order: TaskOrder,
  why: string,
  savedRef: string | undefined,
): Promise<Decision> {
  const { task, standing, needs, mayReplan } = order;
  const kept = savedRef ? `Its last attempt is kept at ${savedRef}.` : "It changed nothing.";
  return decide(run, `${key}/decide`, {
    text: `Task ${task.id} used up its attempts and was rolled back. ${kept}\nThe task: ${JSON.stringify(asPlanned(task))}\nThe last failure:\n${why}`,
    actions: taskActions("the task starts afresh, with your text as guidance", mayReplan),
    sight: { standing, plus: needs },
    taskId: task.id,
  });
}
