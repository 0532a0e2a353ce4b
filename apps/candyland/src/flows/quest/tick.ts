import type { Charter, Reason, SteerReport } from "@candyland/contracts";
import type { Failure, OverBudget } from "../../agents/assignment.ts";
import type { TickRow } from "../../store/scoped/quest-store.ts";
import { headsOf, RepoStates } from "../../workspace/repo-states.ts";
import type { QuestContext } from "../context.ts";
import { freshStates } from "./base.ts";
import { readCharter } from "./charter.ts";
import type { Item } from "./items.ts";

const MOST_EMPTY_TICKS = 3;

/** One turn of a quest's loop. Its steps share a scope, and are deleted when it ends. */
export interface Tick {
  number: number;
  charter: Charter;
  states: RepoStates;
  /** How many ticks in a row before it brought nothing new. */
  emptyBefore: number;
}

/** What the quest lead decides in a tick. */
export interface SteerDecision extends Pick<SteerReport, "parallel" | "next" | "reason"> {
  items: Item[];
}

export async function startTick(quest: QuestContext, number: number, last: TickRow | undefined): Promise<Tick> {
  const states = await quest.step(
    "start",
    RepoStates,
    () => freshStates(quest),
    (states) => quest.store.startTick(number, headsOf(states)),
  );
  const emptyBefore = last?.next === "continue" ? last.emptyStreak : 0;
  return { number, states, emptyBefore, charter: await readCharter(quest) };
}

/** Stores how the tick went and what comes next, and deletes its steps. */
export async function endTick(quest: QuestContext, tick: Tick, decision: SteerDecision): Promise<void> {
  const cap = await quest.readCap();
  await quest.compactJournal(() =>
    quest.store.endTick(tick.number, ({ decisions, runs }) => {
      const broughtNew = runs.length > 0 || decisions.some(({ duplicateOf }) => !duplicateOf);
      const emptyStreak = broughtNew ? 0 : tick.emptyBefore + 1;
      return { emptyStreak, ...whatNext(quest, decision, emptyStreak, cap) };
    }),
  );
}

function whatNext(
  { store, spec }: QuestContext,
  decision: SteerDecision,
  emptyStreak: number,
  cap: Reason | null,
): Partial<TickRow> {
  const { tasks, keepWatching } = spec.quest;
  const whenIdle = keepWatching ? "watch" : "finish";
  const isListDone = tasks !== undefined && store.findings(["new", "accepted"], 1).length === 0;
  if (isListDone) return { next: "finish", nextReason: "Every task of the list has been taken up." };
  if (decision.next === "finish" && !cap) return { next: whenIdle, nextReason: decision.reason };
  if (cap) return { next: "finish", nextReason: cap.message, isCutShort: decision.next !== "finish" };
  if (emptyStreak >= MOST_EMPTY_TICKS)
    return { next: whenIdle, nextReason: `${emptyStreak} ticks in a row brought nothing new.` };
  return { next: "continue", nextReason: decision.reason };
}

/** One of the quest's own agents gave no report. The tick goes on without it. */
export async function recordNoReport(quest: QuestContext, outcome: Failure | OverBudget): Promise<void> {
  if (outcome.kind === "over-budget") return;
  const fault = outcome.detail;
  await quest.record("no-report", () =>
    quest.store.updateTick(({ blockers }) => ({ fault, blockers: [...blockers, fault] })),
  );
}
