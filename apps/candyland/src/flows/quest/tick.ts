import type { Charter } from "@candyland/contracts";
import type { Failure, OverBudget } from "../../agents/assignment.ts";
import type { TickRow } from "../../store/quest-rows.ts";
import type { Context } from "../context.ts";
import { whyNot } from "../endings.ts";
import { headsOf, Standing } from "../standing.ts";
import { readCharter } from "./charter.ts";
import { freshStanding } from "./outlook.ts";

/** One turn of a quest's loop. Its steps all lie under `key`, and are forgotten when it ends. */
export interface Tick {
  number: number;
  key: string;
  charter: Charter;
  standing: Standing;
  /** How many ticks in a row before it brought nothing new. */
  emptyBefore: number;
}

export async function startTick(quest: Context, key: string, number: number, last: TickRow | undefined): Promise<Tick> {
  const open = (standing: Standing) => {
    const startedAt = new Date().toISOString();
    quest.store.quests.startTick({ workId: quest.id, number, heads: headsOf(standing), startedAt });
    quest.execution.emit({ kind: "tick.started", data: { number } });
  };
  const standing = await quest.step(`${key}/start`, Standing, () => freshStanding(quest), open);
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
