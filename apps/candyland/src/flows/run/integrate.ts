import type { CheckResult } from "@candyland/contracts";
import { z } from "zod";
import type { OverBudget } from "../../agents/assignment.ts";
import { together } from "../../engine/execution.ts";
import { excerpt } from "../../text.ts";
import type { Repo } from "../../workspace/repo.ts";
import { freshBase } from "../campaign-branch.ts";
import type { Context } from "../context.ts";
import { type Ended, failed } from "../endings.ts";
import { inDependencyOrder } from "../graph.ts";
import { advanced, footingIn, type Standing } from "../standing.ts";
import { View } from "../view.ts";
import { type Exhausted, type Goal, persevere } from "./attempts.ts";
import { Bench, Proof, type Sound } from "./bench.ts";
import { type Merge, merge } from "./merge.ts";
import { finished, markTask, readTasks, type Task } from "./tasks.ts";

/** The whole of the work, checked: what is reviewed, approved and delivered. */
export interface Candidate {
  kind: "candidate";
  standing: Standing;
  /** The names of the repos that differ from their base. */
  changed: string[];
  tasks: Task[];
  checks: CheckResult[];
  /** Whether integration took more than clean merges, so that an earlier review no longer stands. */
  isEdited: boolean;
}

export const unresolved = (setback: Exhausted | OverBudget, code: string, what: string): Ended =>
  setback.kind === "over-budget"
    ? failed(setback.reason.code, `${what} ${setback.reason.message}`)
    : failed(code, `${what}\n${excerpt(setback.why, 2000)}`);

/** The bench on which a repo's whole work is put together. */
export function wholeBench(run: Context, repo: Repo, standing: Standing, tasks: Task[] = []): Bench {
  const added = finished(tasks).flatMap((task) => (task.repo === repo.name ? task.verify : []));
  return new Bench(run, {
    repo,
    place: "integration",
    sight: { standing },
    added: [...added, ...run.spec.demandedChecks],
  });
}

export const mergeIntoWhole = (run: Context, key: string, repo: Repo, standing: Standing, incoming: Merge) =>
  merge(run, key, wholeBench(run, repo, standing), incoming, (at, goal) =>
    persevere(run, at, `merging ${incoming.what}`, goal),
  );

/** Commits and checks what an agent left on the whole. */
export const proverOfWhole =
  (run: Context, bench: Bench, subject: string): Goal["prove"] =>
  async (key, summary) => {
    const committed = await run.step(`${key}/commit`, Proof, () => bench.commit(`${subject}\n\n${summary}`));
    return committed.kind === "sound" ? bench.verify(key, committed.commit) : committed;
  };

export async function recordStanding(run: Context, key: string, standing: Standing): Promise<void> {
  await run.execution.record(`${key}/standing`, () => {
    for (const [name, { base, head }] of Object.entries(standing))
      run.store.repos.update(run.id, name, { baseCommit: base, head });
  });
}

export function changedRepos(run: Context, key: string, standing: Standing): Promise<string[]> {
  return run.step(`${key}/changed`, z.array(z.string()), async () => {
    const changed = run.repos.map(async (repo) => {
      const { base, head } = footingIn(standing, repo.name);
      return (await repo.treeOf(base)) === (await repo.treeOf(head)) ? [] : [repo.name];
    });
    return (await together(changed)).flat();
  });
}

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

/** Merges each changed repo's base in, as it is now, and checks the whole. */
export async function integrate(
  run: Context,
  key: string,
  before: Standing,
  { mergeBases = true } = {},
): Promise<Candidate | Ended> {
  let standing = before;
  let isEdited = false;
  await recordStanding(run, `${key}/before`, standing);
  for (const name of mergeBases ? await changedRepos(run, `${key}/before`, standing) : []) {
    const repo = run.repo(name);
    const what = repo.spec.base;
    const base = await run.step(`${key}/${name}/fetch`, z.string(), () => freshBase(run, repo));
    if (base === footingIn(standing, name).base) continue;
    const merged = await mergeIntoWhole(run, `${key}/${name}/base`, repo, standing, { commit: base, what });
    if (merged.kind !== "sound") return unresolved(merged, "conflict", `${what} could not be merged in ${name}.`);
    isEdited ||= !("wasClean" in merged && merged.wasClean);
    standing = advanced(standing, name, { base, head: merged.commit });
    await recordStanding(run, `${key}/${name}/base`, standing);
  }

  const tasks = await readTasks(run, `${key}/tasks`);
  const checks: CheckResult[] = [];
  for (const name of await changedRepos(run, `${key}/merged`, standing)) {
    const bench = wholeBench(run, run.repo(name), standing, tasks);
    const result = await checkWhole(run, `${key}/${name}`, bench);
    if (result.kind !== "sound") return unresolved(result, "checks-red", `The checks of ${name} stay red.`);
    isEdited ||= result.commit !== bench.start;
    standing = advanced(standing, name, { head: result.commit });
    checks.push(...result.checks);
  }
  await recordStanding(run, key, standing);
  return { kind: "candidate", standing, changed: await changedRepos(run, key, standing), tasks, checks, isEdited };
}

async function checkWhole(run: Context, key: string, bench: Bench): Promise<Sound | Exhausted | OverBudget> {
  const proof = await bench.verify(key, bench.start);
  if (proof.kind === "sound") return proof;
  await clearBench(run, key, bench);
  const feedback = proof.kind === "broken" ? proof.faults : [];
  const prove = proverOfWhole(run, bench, "Repair the integrated work");
  return persevere(run, `${key}/repair`, "the checks of the integrated work", {
    bench,
    job: "repair",
    purpose: "finishing",
    feedback,
    prove,
  });
}

export const clearBench = (run: Context, key: string, bench: Bench) =>
  run.step(`${key}/clear`, z.null(), () => bench.clear().then(() => null));

/** Whether a base has since moved in a way that conflicts with the candidate. */
export function conflictsWithBase(
  run: Context,
  key: string,
  { standing, changed }: Pick<Candidate, "standing" | "changed">,
): Promise<boolean> {
  return run.step(`${key}/conflicts`, z.boolean(), async () => {
    const bases = await together(changed.map(async (repo) => ({ repo, commit: await run.repo(repo).fetchBase() })));
    const moved = bases.filter(({ repo, commit }) => commit !== footingIn(standing, repo).base);
    const view = new View(run, `${key}/conflicts`, { standing, plus: moved });
    const opened = await together(moved.map(({ repo }) => view.open(run.repo(repo))));
    await view.close();
    return opened.some(({ conflicting }) => conflicting.length > 0);
  });
}
