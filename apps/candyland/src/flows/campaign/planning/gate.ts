import type { CampaignPlan, GateResult, IntentBrief } from "@candyland/contracts";
import type { WorkspaceContents } from "../../../workspace/repo-states.ts";
import type { CampaignContext } from "../../context.ts";
import { type Ended, failed, failedWithoutReport } from "../../shared/endings.ts";
import { type EndedByLead, runReadOnlyJob } from "../../shared/jobs/job.ts";

const MOST_RETURNS = 3;

interface Draft<T> {
  kind: "draft";
  content: T;
}

interface Submission<T, Interruption> {
  gate: GateResult["gate"];
  contents: WorkspaceContents;
  /** Has the document written, or written again after the gate's reasons. */
  write(writer: CampaignContext, previous: T | undefined, reasons: string[]): Promise<Draft<T> | Interruption>;
  /** What the gatekeeper is shown. */
  extras(content: T): object;
  /** The version that this draft gets. */
  version(): number;
  /** Writes the rows that follow from a document that passed. */
  onPassed(content: T, version: number): void;
}

/** Has a document written and judged by a separate agent, whose reasons go back to the writer up to three times. */
export async function passGate<T extends IntentBrief | CampaignPlan, Interruption extends Ended | EndedByLead>(
  campaign: CampaignContext,
  { gate, contents, write, extras, version, onPassed }: Submission<T, Interruption>,
): Promise<Draft<T> | Interruption | Ended> {
  let previous: T | undefined;
  let reasons: string[] = [];

  for (let returns = 0; returns <= MOST_RETURNS; returns++) {
    const scoped = campaign.scope(`draft-${returns + 1}`);
    const feedback = reasons.map((reason) => `The ${gate} gate sent it back: ${reason}`);
    const draft = await write(scoped, previous, feedback);
    if (!("content" in draft)) return draft;

    const { content } = draft;
    const judged = await runReadOnlyJob(scoped.scope("gate"), {
      job: "gate",
      purpose: "new-work",
      contents,
      extras: { gate, ...extras(content) },
      validate: ({ passed, reasons }) =>
        passed || reasons.some((reason) => reason.trim()) ? [] : ["Give the reasons why it fails."],
    });
    if (judged.kind !== "reported")
      return failedWithoutReport(judged, `${gate}-gate`, `The ${gate} could not be judged.`);

    await scoped.record("judged", () => {
      const result = { gate, version: version(), ...judged.report };
      campaign.store.addDraft(content, result);
      if (result.passed) onPassed(content, result.version);
    });
    if (judged.report.passed) return draft;
    previous = content;
    reasons = judged.report.reasons;
  }

  const message = `The ${gate} failed its gate ${MOST_RETURNS + 1} times. The last reasons:\n${reasons.join("\n")}`;
  return failed(`${gate}-gate`, message);
}
