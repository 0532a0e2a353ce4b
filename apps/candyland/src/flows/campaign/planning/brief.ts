import type { IntentBrief } from "@candyland/contracts";
import type { CampaignContext } from "../../context.ts";
import { type Ended, failedWithoutReport } from "../../shared/endings.ts";
import { commitmentProblems, unquoted } from "../../shared/evidence/commitments.ts";
import { runReadOnlyJob } from "../../shared/jobs/job.ts";
import { readTips } from "../state.ts";
import { passGate } from "./gate.ts";

/** Has the intent lead write a new version of the brief, which comes into force once it has passed its gate. */
export async function writeIntentBrief(
  campaign: CampaignContext,
  revision?: { of: IntentBrief; why: string },
): Promise<Ended | undefined> {
  const { store } = campaign;
  const contents = { states: await readTips(campaign) };
  const because = revision ? [`The Intent Brief is to be revised, since the intent lead ruled: ${revision.why}`] : [];

  const result = await passGate<IntentBrief, Ended>(campaign, {
    gate: "brief",
    contents,
    async write(writer, previous, reasons) {
      const outcome = await runReadOnlyJob(writer, {
        job: "brief",
        purpose: "new-work",
        contents,
        feedback: [...because, ...reasons],
        extras: { ...store.understanding(), previous: previous ?? revision?.of },
        validate: ({ commitments }) => commitmentProblems(campaign, commitments),
      });
      return outcome.kind === "reported"
        ? { kind: "draft", content: outcome.report }
        : failedWithoutReport(outcome, "no-brief", "No brief was written.");
    },
    extras: (brief) => ({ brief, unquoted: unquoted(campaign, brief.commitments), revisedBecause: revision?.why }),
    version: () => store.countBriefDrafts() + 1,
    onPassed: ({ goal, commitments }, version) =>
      store.emit({ kind: "brief.written", data: { version, goal, commitments: commitments.length } }),
  });
  return result.kind === "ended" ? result : undefined;
}
