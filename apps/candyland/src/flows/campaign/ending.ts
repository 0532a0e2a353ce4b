import { assessmentHeadline, type Reason } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import type { CampaignContext } from "../context.ts";
import { campaignBranch } from "../shared/delivery/campaign-branch.ts";
import { endingByEvidence } from "../shared/endings.ts";
import { describeCommitment, withVerdict } from "../shared/evidence/commitments.ts";
import { whyConsumersBreak } from "../shared/evidence/consumers.ts";
import type { Judged } from "../shared/evidence/intent-review.ts";
import { shortfallOf } from "../shared/evidence/shortfall.ts";
import { awaitsBlocked } from "./blocked-repos.ts";
import type { DeliveryPlan } from "./delivery/delivery-plan.ts";
import { describeLeftOutChild } from "./state.ts";

const reasonOf = (code: string, ...lines: string[]): Reason => ({ code, message: lines.join("\n") });

export function describeWithheld({ store }: CampaignContext, { withheld, delivered }: DeliveryPlan): string {
  const earlier = withheld.filter((repo) => store.prOf(repo));
  return [
    `Nothing ${earlier.length > 0 ? "more " : ""}is delivered for ${withheld.join(", ")}.`,
    ...earlier.map((repo) => `The earlier pull request of ${repo} stays as it was.`),
    ...(delivered.length > 0 ? [`The work in ${delivered.map(({ repo }) => repo).join(", ")} is delivered.`] : []),
  ].join(" ");
}

/** Why a campaign that withholds a repo is blocked. */
export function whyWithheld(campaign: CampaignContext, plan: DeliveryPlan): Reason {
  const { blocked } = plan;
  const missed = plan.missed.filter((commitment) => !awaitsBlocked(commitment, blocked));
  return reasonOf(
    blocked[0]?.reason.code ?? "commitment-missed",
    describeWithheld(campaign, plan),
    ...blocked.map(({ repo, reason }) => `In ${repo}: ${reason.message}`),
    ...(missed.length > 0 ? ["Still missed:", ...missed.map(describeCommitment)] : []),
    `Resume to try again, after committing to ${campaignBranch(campaign)} yourself if you like, or stop.`,
  );
}

/** The ending of a campaign that withholds nothing. */
export async function campaignEnding(
  campaign: CampaignContext,
  judged: Judged,
  plan: DeliveryPlan,
  cap: Reason | null,
): Promise<Ending> {
  const { assessment, brief } = judged;
  const summary = `${assessmentHeadline(assessment)}. ${brief.goal}`;
  const hasDelivered = plan.delivered.length > 0;

  // With nothing changed there is nothing to prove, so only a commitment that is partly met counts.
  const shortfall =
    hasDelivered || withVerdict(assessment, "partial").length > 0 ? shortfallOf(campaign, assessment) : undefined;
  const reason = whyCutShort(plan, cap) ?? whyConsumersBreak(judged) ?? shortfall ?? whyLeftOut(plan);
  if (reason) return { status: hasDelivered ? "partial" : "failed", reason, summary };
  if (hasDelivered) return { ...(await endingByEvidence(campaign, judged, assessment)), summary };
  return {
    status: "no-change",
    reason: reasonOf("no-change", "The intent reviewer found every commitment already met."),
    summary,
  };
}

/** Only a cap lets a campaign end with a commitment missed. */
function whyCutShort({ missed }: DeliveryPlan, cap: Reason | null): Reason | undefined {
  if (missed.length === 0) return undefined;
  const { code, message } = cap ?? { code: "token-cap", message: "A cap cut the work short." };
  return reasonOf(code, message, "Not built:", ...missed.map(describeCommitment));
}

function whyLeftOut({ leftOut }: DeliveryPlan): Reason | undefined {
  if (leftOut.length === 0) return undefined;
  const heading = "Every commitment is satisfied, but these did not land whole:";
  return reasonOf("children-left-out", heading, ...leftOut.map(describeLeftOutChild));
}
