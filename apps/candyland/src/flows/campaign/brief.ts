import type { IntentBrief } from "@candyland/contracts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { type Ended, failedFor } from "../endings.ts";
import { repeated, unknown } from "../report-faults.ts";
import { passGate } from "./gate.ts";
import { readTips } from "./stage.ts";
import { understanding } from "./understand.ts";

function briefFaults({ commitments }: IntentBrief, writable: string[]): string[] {
  const repos = commitments.flatMap(({ repo }) => repo ?? []);
  return [...repeated(commitments.map(({ id }) => id)), ...unknown(repos, writable)];
}

/** Has the intent lead write a new version of the brief, which comes into force once it has passed its gate. */
export async function settleBrief(
  campaign: Context,
  key: string,
  revision?: { of: IntentBrief; why: string },
): Promise<Ended | undefined> {
  const { id, store, execution, writable } = campaign;
  const sight = { standing: await readTips(campaign, key) };
  const because = revision ? [`The Intent Brief is to be revised, since the intent lead ruled: ${revision.why}`] : [];
  const result = await passGate<IntentBrief, Ended>(campaign, key, {
    gate: "brief",
    sight,
    async write(at, previous, reasons) {
      const outcome = await consult(campaign, at, {
        job: "brief",
        purpose: "new-work",
        sight,
        feedback: [...because, ...reasons],
        extras: { ...understanding(campaign), previous: previous ?? revision?.of },
        objections: (brief) => briefFaults(brief, writable),
      });
      return outcome.kind === "reported"
        ? { kind: "draft", content: outcome.report }
        : failedFor(outcome, "no-brief", "No brief was written.");
    },
    extras: (brief) => ({ brief, revisedBecause: revision?.why }),
    version: () => store.campaigns.drafts(id).filter(({ gate }) => gate === "brief").length + 1,
    adopt: ({ goal, commitments }, version) =>
      execution.emit({ kind: "brief.written", data: { version, goal, commitments: commitments.length } }),
  });
  return result.kind === "ended" ? result : undefined;
}
