import type { TaskState, WorkRecord } from "@candyland/contracts";
import { checklist } from "./checklist.ts";
import { blank, type Line, layOut, type Screen } from "./layout.ts";
import { spend } from "./quantities.ts";
import { activity, elapsed, resumption, statusTones } from "./status.ts";
import { oneLine } from "./text.ts";

/** When not every task fits, those that come first here stay. */
const byInterest: TaskState[] = ["running", "failed", "blocked", "pending", "skipped", "done"];

/** The live picture of work in progress. It is shorter than the screen, since what scrolls off cannot be redrawn. */
export function frame(work: WorkRecord, now: number, screen: Screen): string[] {
  const height = Math.max(screen.rows - 1, 1);
  const ranked = byInterest.flatMap((state) => work.tasks.filter((task) => task.state === state));
  const draw = (count: number) =>
    layOut([blank, ...checklist(work, ranked.slice(0, count)), blank, ...footer(work, now)], screen);

  let count = Math.min(ranked.length, height);
  let rows = draw(count);
  while (rows.length > height && count > 0) {
    count -= Math.min(count, Math.ceil((rows.length - height) / 8));
    rows = draw(count);
  }
  return rows.length > height ? layOut(footer(work, now), screen).slice(0, height) : rows;
}

function footer(work: WorkRecord, now: number): Line[] {
  const stage = work.status === "running" ? work.phase : `${work.phase}, ${work.status}`;
  const notes = [oneLine(work.reason?.message ?? "", 300), resumption(work, now), activity(work)];
  return [
    { text: [stage, elapsed(work, now), spend(work.usage)].join(" · "), tone: statusTones[work.status] },
    ...notes.flatMap((text): Line[] => (text ? [{ text, tone: "quiet" }] : [])),
  ];
}
