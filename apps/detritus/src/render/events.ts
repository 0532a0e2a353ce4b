import type { WorkEvent } from "@candyland/contracts";
import { describe } from "./event-descriptions.ts";
import type { Line } from "./layout.ts";
import { clock } from "./quantities.ts";
import { oneLine } from "./text.ts";

/** An event in full, for the `logs` of the work `workId`. */
export function logLine(event: WorkEvent, workId: string): Line {
  const child = childOf(event, workId);
  const { headline, detail, tone = "quiet" } = describe(event, child !== null);
  const text = [from([child, event.taskId, event.agentId], headline), detail?.trimEnd()].filter(Boolean).join("\n");
  return { lead: `${clock(event.at)} `, text, tone, whole: true };
}

/** One short line for each event that tells how the work `workId` is getting on. */
export const progressLines = (events: WorkEvent[], workId: string, only?: "highlight"): Line[] =>
  events.flatMap((event) => {
    const child = childOf(event, workId);
    const { headline, tone = "quiet", weight } = describe(event, child !== null);
    if (!weight || (only && weight !== only)) return [];
    return [{ lead: `${clock(event.at)} `, text: from([child], oneLine(headline, 300)), tone }];
  });

/** The descendant that the event belongs to, or null if it is the work's own. */
function childOf({ runId, questId, campaignId }: WorkEvent, workId: string): string | null {
  const owner = runId ?? questId ?? campaignId;
  return owner === workId ? null : owner;
}

function from(ids: (string | null)[], headline: string): string {
  const source = ids.filter(Boolean).join(" ");
  return source ? `[${source}] ${headline}` : headline;
}
