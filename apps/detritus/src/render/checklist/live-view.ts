import { oneLine, resumeTime, spend, statusTones, type WorkRecord } from "@candyland/contracts";
import { activeAgentsText, elapsed, runsAwaitingApproval, workerOf } from "../status/fields.ts";
import { blank, type Line, layOut, type Screen } from "../terminal/layout.ts";
import { checklist } from "./checklist.ts";

/** The checklist and footer of work in progress. It is shorter than the screen, since what scrolls off cannot be redrawn. */
export function liveView(work: WorkRecord, now: number, screen: Screen): string[] {
  const height = Math.max(screen.rows - 1, 1);
  const draw = (maxItems: number) => layOut([blank, ...checklist(work, maxItems), blank, ...footer(work, now)], screen);

  let maxItems = height;
  let rows = draw(maxItems);
  while (rows.length > height && maxItems > 0) {
    maxItems -= Math.min(maxItems, Math.ceil((rows.length - height) / 8));
    rows = draw(maxItems);
  }
  return rows.length > height ? layOut(footer(work, now), screen).slice(0, height) : rows;
}

function footer(work: WorkRecord, now: number): Line[] {
  const stage = work.status === "running" ? stageOf(work) : `${stageOf(work)}, ${work.status}`;
  const approval =
    runsAwaitingApproval(work).length > 0 ? `To approve all that waits: detritus approve ${work.id}` : "";
  // A checkpoint is shown in full, with its question.
  const reason = work.status === "needs-decision" ? "" : oneLine(work.reason?.message ?? "", 300);
  const notes = [reason, resumeTime(work, now), activeAgentsText(work), approval];
  const worker = workerOf(work);
  const facts = [worker ? `${stage} on ${worker}` : stage, elapsed(work, now), spend(work.usage)];
  return [
    { text: facts.join(" · "), tone: statusTones[work.status] },
    ...notes.flatMap((text): Line[] => (text ? [{ text, tone: "quiet" }] : [])),
  ];
}

function stageOf(work: WorkRecord): string {
  switch (work.kind) {
    case "run":
      if (work.verifies) return "Verify";
      return work.role ? "Agent" : work.phase;
    case "quest":
      return work.charter ? `Tick ${work.ticks.at(-1)?.number ?? 1}` : "Refine";
    case "campaign":
      return work.stage;
  }
}
