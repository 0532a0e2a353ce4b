import type { CheckResult } from "@candyland/contracts";
import { z } from "zod";
import type { OverBudget } from "../../agents/assignment.ts";
import { together } from "../../engine/execution.ts";
import { freshBase } from "../campaign-branch.ts";
import type { Context } from "../context.ts";
import type { Ended } from "../endings.ts";
import { advanced, footingIn, type Standing } from "../standing.ts";
import { type Exhausted, persevere } from "./attempts.ts";
import type { Bench, Sound } from "./bench.ts";
import { readTasks, type Task } from "./tasks.ts";
import { clearBench, mergeIntoWhole, proverOfWhole, unresolved, wholeBench } from "./whole.ts";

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
    isEdited ||= !merged.wasClean;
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
