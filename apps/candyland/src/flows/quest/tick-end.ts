import type { Reason } from "@candyland/contracts";
import type { TickRow } from "../../store/quest-rows.ts";
import { tickRecord } from "../../store/records.ts";
import type { Context } from "../context.ts";
import type { Course } from "./steer.ts";
import type { Tick } from "./tick.ts";

const MOST_EMPTY_TICKS = 3;

/** Writes down how the tick went and what comes next, and forgets its journal. */
export async function endTick(quest: Context, tick: Tick, course: Course): Promise<void> {
  const { id, store, execution } = quest;
  const cap = await quest.capReached(`${tick.key}/end`);
  await execution.closeChapter(tick.key, () => {
    const ended = store.quests.updateTick(id, tick.number, ({ decisions, runs }) => {
      const isFruitful = runs.length > 0 || decisions.some(({ duplicateOf }) => !duplicateOf);
      const emptyStreak = isFruitful ? 0 : tick.emptyBefore + 1;
      return { endedAt: new Date().toISOString(), emptyStreak, ...whatNext(quest, course, emptyStreak, cap) };
    });
    execution.emit({ kind: "tick.ended", data: tickRecord(store, ended) });
  });
}

function whatNext(
  { id, store, spec }: Context,
  course: Course,
  emptyStreak: number,
  cap: Reason | null,
): Partial<TickRow> {
  const { tasks, keepWatching } = spec.quest;
  const rest = keepWatching ? "watch" : "finish";
  const isListDone = tasks !== undefined && store.ledger.withDisposition(id, ["new", "accepted"], 1).length === 0;
  if (isListDone) return { next: "finish", nextReason: "Every task of the list has been taken up." };
  if (course.next === "finish" && !cap) return { next: rest, nextReason: course.reason };
  if (cap) return { next: "finish", nextReason: cap.message, isCutShort: course.next !== "finish" };
  if (emptyStreak >= MOST_EMPTY_TICKS)
    return { next: rest, nextReason: `${emptyStreak} ticks in a row brought nothing new.` };
  return { next: "continue", nextReason: course.reason };
}
