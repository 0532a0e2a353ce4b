import type { CampaignPlan, GateResult, IntentBrief } from "@candyland/contracts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { type Ended, failed, failedFor } from "../endings.ts";
import type { Sight } from "../view.ts";

const MOST_RETURNS = 3;

export interface Draft<T> {
  kind: "draft";
  content: T;
}

interface Submission<T, Interruption> {
  gate: GateResult["gate"];
  sight: Sight;
  /** Has the document written, or written again after the gate's reasons. */
  write(key: string, previous: T | undefined, reasons: string[]): Promise<Draft<T> | Interruption>;
  /** What the gatekeeper is shown. */
  extras(content: T): object;
  /** The version that this draft gets. */
  version(): number;
  /** Writes the rows that follow from a document that passed. */
  adopt(content: T, version: number): void;
}

/** Has a document written and judged by a separate agent, whose reasons go back to the writer up to three times. */
export async function passGate<T extends IntentBrief | CampaignPlan, Interruption extends { kind: "ended" | "ruled" }>(
  campaign: Context,
  key: string,
  { gate, sight, write, extras, version, adopt }: Submission<T, Interruption>,
): Promise<Draft<T> | Interruption | Ended> {
  let previous: T | undefined;
  let reasons: string[] = [];
  for (let returns = 0; returns <= MOST_RETURNS; returns++) {
    const at = `${key}/draft-${returns + 1}`;
    const feedback = reasons.map((reason) => `The ${gate} gate sent it back: ${reason}`);
    const draft = await write(at, previous, feedback);
    if (!("content" in draft)) return draft;

    const { content } = draft;
    const judged = await consult(campaign, `${at}/gate`, {
      job: "gate",
      purpose: "new-work",
      sight,
      extras: { gate, ...extras(content) },
      objections: ({ passed, reasons }) =>
        passed || reasons.some((reason) => reason.trim()) ? [] : ["Give the reasons why it fails."],
    });
    if (judged.kind !== "reported") return failedFor(judged, `${gate}-gate`, `The ${gate} could not be judged.`);

    await campaign.execution.record(`${at}/judged`, () => {
      const result = { gate, version: version(), ...judged.report };
      campaign.store.campaigns.addDraft({ workId: campaign.id, content, ...result });
      campaign.execution.emit({ kind: "gate.ended", data: result });
      if (result.passed) adopt(content, result.version);
    });
    if (judged.report.passed) return draft;
    previous = content;
    reasons = judged.report.reasons;
  }
  return failed(
    `${gate}-gate`,
    `The ${gate} failed its gate ${MOST_RETURNS + 1} times. The last reasons:\n${reasons.join("\n")}`,
  );
}
