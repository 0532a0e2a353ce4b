import type { OverBudget } from "../../agents/assignment.ts";
import { excerpt } from "../../text.ts";
import type { Repo } from "../../workspace/repo.ts";
import type { Context } from "../context.ts";
import { type Ended, failed } from "../endings.ts";
import type { Standing } from "../standing.ts";
import { type Exhausted, type Goal, persevere } from "./attempts.ts";
import { Bench, Proof } from "./bench.ts";
import { type Merge, merge } from "./merge.ts";
import { finished, type Task } from "./tasks.ts";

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

/** `wasClean` tells whether it took no agent and no regenerated lockfile. */
export async function mergeIntoWhole(run: Context, key: string, repo: Repo, standing: Standing, incoming: Merge) {
  const resolve = (at: string, goal: Goal) => persevere(run, at, `merging ${incoming.what}`, goal);
  const merged = await merge(run, key, wholeBench(run, repo, standing), incoming, resolve);
  return merged.kind === "sound" ? { wasClean: false, ...merged } : merged;
}

/** Commits and checks what an agent left on the whole. */
export const proverOfWhole =
  (run: Context, bench: Bench, subject: string): Goal["prove"] =>
  async (key, summary) => {
    const committed = await run.step(`${key}/commit`, Proof, () => bench.commit(`${subject}\n\n${summary}`));
    return committed.kind === "sound" ? bench.verify(key, committed.commit) : committed;
  };

export const clearBench = (run: Context, key: string, bench: Bench) => run.act(`${key}/clear`, () => bench.clear());
