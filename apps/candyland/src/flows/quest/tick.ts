import type { Charter } from "@candyland/contracts";
import { z } from "zod";
import type { Failure, OverBudget } from "../../agents/assignment.ts";
import { together } from "../../engine/execution.ts";
import { Blocked } from "../../faults.ts";
import type { TickRow } from "../../store/quest-rows.ts";
import { outputOf } from "../../workspace/git.ts";
import type { Repo } from "../../workspace/repo.ts";
import { freshBase } from "../campaign-branch.ts";
import type { Context } from "../context.ts";
import { whyNot } from "../endings.ts";
import { Footing, headsOf, type Standing } from "../standing.ts";
import { readCharter } from "./charter.ts";

/** One turn of a quest's loop. Its steps all lie under `key`, and are forgotten when it ends. */
export interface Tick {
  number: number;
  key: string;
  charter: Charter;
  standing: Standing;
  /** How many ticks in a row before it brought nothing new. */
  emptyBefore: number;
}

/** What the quest would look at now: the fresh base, or the pull request under audit beside the commit that it left. */
export async function freshStanding(quest: Context): Promise<Standing> {
  const footings = quest.repos.map(async (repo) => {
    const fetched = await freshBase(quest, repo);
    const range = (await rangeOfPr(quest, repo, fetched)) ?? { base: fetched, head: fetched };
    return [repo.name, { ...range, checks: repo.spec.checks }];
  });
  return Object.fromEntries(await together(footings));
}

async function rangeOfPr({ spec }: Context, repo: Repo, fetched: string) {
  const { pr } = spec.quest;
  if (!pr) return undefined;
  const head = pr.isFromFork ? await fetchPull(repo, pr.number) : fetched;
  const target = await repo.clone.fetchBase({ ...repo.spec, base: pr.base });
  return { base: await repo.clone.git.read(["merge-base", target, head]), head };
}

async function fetchPull({ clone, spec }: Repo, number: number): Promise<string> {
  const ref = `refs/pull/${number}/head`;
  const result = await clone.queues.upkeep.add(() =>
    clone.git.online(["fetch", "--quiet", "--", spec.remote ?? "", `+${ref}:${ref}`]),
  );
  if (result.code !== 0)
    throw new Blocked("fetch-failed", `Pull request ${number} could not be fetched: ${outputOf(result)}`);
  return clone.git.read(["rev-parse", ref]);
}

export async function startTick(quest: Context, key: string, number: number, last: TickRow | undefined): Promise<Tick> {
  const standing = await quest.step(
    `${key}/start`,
    z.record(z.string(), Footing),
    () => freshStanding(quest),
    (standing) => {
      quest.store.quests.startTick({
        workId: quest.id,
        number,
        heads: headsOf(standing),
        startedAt: new Date().toISOString(),
      });
      quest.execution.emit({ kind: "tick.started", data: { number } });
    },
  );
  const emptyBefore = last?.next === "continue" ? last.emptyStreak : 0;
  return { number, key, standing, emptyBefore, charter: await readCharter(quest, key) };
}

/** Adds to the record of the newest tick. Called inside a step's transaction. */
export function noteInTick({ id, store }: Context, change: (tick: TickRow) => Partial<TickRow>): void {
  const [newest] = store.quests.latestTicks(id, 1);
  if (newest) store.quests.updateTick(id, newest.number, change);
}

/** One of the quest's own agents gave no report. The tick goes on without it. */
export async function noteFault(quest: Context, key: string, outcome: Failure | OverBudget): Promise<void> {
  if (outcome.kind === "over-budget") return;
  const fault = whyNot(outcome);
  await quest.execution.record(`${key}/fault`, () =>
    noteInTick(quest, ({ blockers }) => ({ fault, blockers: [...blockers, fault] })),
  );
}
