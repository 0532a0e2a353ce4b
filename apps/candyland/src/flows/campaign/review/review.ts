import { beforeAndAfter, noAssessment, type Reason } from "@candyland/contracts";
import type { CampaignContext } from "../../context.ts";
import { type Ended, failed } from "../../shared/endings.ts";
import type { CheckedChange } from "../../shared/evidence/check-results.ts";
import { describeCommitment, type JudgedCommitment, withVerdict } from "../../shared/evidence/commitments.ts";
import { type Judged, reviewIntent } from "../../shared/evidence/intent-review.ts";
import { isProofRequired, whyUnproved } from "../../shared/evidence/shortfall.ts";
import { failsOnHead } from "../../shared/evidence/strength.ts";
import { readHeard } from "../../shared/told.ts";
import { awaitsBlocked } from "../blocked-repos.ts";
import { execute } from "../children/execute.ts";
import { planChildren } from "../planning/plan.ts";
import { enterStage, readIntentBrief } from "../state.ts";
import { type Branches, checkBranches, without } from "./check-branches.ts";
import { readChildrenEvidence } from "./children-evidence.ts";
import { routingRequest } from "./routing.ts";

export type JudgedBranches = Judged & Branches;

/** Checks all that has landed and has it judged. What is missed, or red, gets a bounded number of plans to fix it. */
export async function reviewAndRemediate(
  campaign: CampaignContext,
  basesDue: string[],
): Promise<JudgedBranches | Ended> {
  let due = basesDue;
  for (let remediations = 0; ; remediations++) {
    const scoped = campaign.scope(`${remediations}`);
    const tryRemediation = async (remediation: Remediation) =>
      remediations < campaign.settings.remediationRounds && remediate(scoped, remediation);
    await enterStage(scoped, "Review");
    const cap = await scoped.readCap();

    const checked = await checkBranches(scoped.scope("check"), due);
    if (checked.kind === "ended") {
      if (await tryRemediation(ofRed([checked.ending.reason]))) continue;
      return checked;
    }
    const { blocked, changed } = checked;
    due = due.filter((name) => blocked.some(({ repo }) => repo === name));
    const red = blocked.filter(({ cause }) => cause === "red").map(({ reason }) => reason);
    if (red.length > 0 && (await tryRemediation(ofRed(red)))) continue;
    if (changed.length === 0 && red.length === blocked.length) {
      if (red[0]) return failed(red[0].code, red.map(({ message }) => message).join("\n"));
      if (cap) return failed(cap.code, `Nothing was finished. ${cap.message}`);
    }

    const judged = await judge(scoped, checked);
    // More children cannot make up for a review that could not be had.
    if (judged.kind === "ended" || !(await tryRemediation(ofMissed(campaign, judged)))) return judged;
  }
}

/** The intent review of the repos that are not blocked. */
async function judge(campaign: CampaignContext, checked: CheckedChange & Branches): Promise<JudgedBranches | Ended> {
  const { tips, blocked, changed, states } = checked;
  const brief = await readIntentBrief(campaign);
  if (changed.length === 0 && blocked.length > 0)
    return { ...checked, kind: "judged", brief, assessment: noAssessment, heard: await readHeard(campaign) };

  const { claims, ...evidence } = await readChildrenEvidence(campaign, brief.commitments, states);
  const judged = await reviewIntent(without(campaign, blocked).scope("intent"), checked, {
    brief,
    claims: claims.filter((claim) => !awaitsBlocked(claim, blocked)),
    ...evidence,
    blockedRepos: blocked.map(({ repo }) => repo),
    saveCommitments: (commitments) => campaign.store.saveCommitments(commitments),
    routing: routingRequest(campaign, checked, brief),
  });
  return judged.kind === "ended" ? judged : { ...judged, tips, blocked };
}

/** What further children are to put right. */
interface Remediation {
  name: string;
  commitmentIds: string[];
  feedback: string[];
}

const ofRed = (reasons: Reason[]): Remediation => ({
  name: "red",
  commitmentIds: [],
  feedback: reasons.map(({ message }) => `The landed work does not pass as a whole. Plan what fixes it. ${message}`),
});

/**
 * What is missed, and what has a proof that fails on the whole. A child has already been sent back for any other lack of
 * proof, so that is planned for only once the user has retried the campaign.
 */
export function ofMissed(campaign: CampaignContext, { assessment, blocked }: JudgedBranches): Remediation {
  const isRetry = campaign.spec.from !== undefined;
  const isFixable = ({ proofs, verdict }: JudgedCommitment) =>
    proofs.some(failsOnHead) || (isRetry && verdict.strength === "none");
  const unproved = isProofRequired(campaign) ? withVerdict(assessment, "unverified").filter(isFixable) : [];
  const due = [...withVerdict(assessment, "missed"), ...unproved].filter((one) => !awaitsBlocked(one, blocked));
  return { name: "missed", commitmentIds: due.map(({ id }) => id), feedback: due.map(describeFixable) };
}

function describeFixable(commitment: JudgedCommitment): string {
  const failures = commitment.proofs
    .filter(failsOnHead)
    .map((proof) => `Its proof \`${proof.command}\` fails on the landed work:\n${beforeAndAfter(proof).after?.output}`);
  const described = describeCommitment(commitment);
  if (commitment.verdict.verdict === "missed")
    return [`The intent review found this missed. ${described}`, ...failures].join("\n");
  if (failures.length > 0) return [`This is no longer proved. ${described}`, ...failures].join("\n");
  const advice = commitment.proofs.some(({ showsOnlyPart }) => showsOnlyPart)
    ? "A test alone cannot prove that part now. Plan a child if its code is lacking or wrong, and otherwise defer it."
    : "Plan what it lacks. If that is only a test, set `textOnly`, and have the child give the test as its proof.";
  return [`This is not proved. ${described}`, whyUnproved(commitment), advice].join("\n");
}

/** Plans and runs the children of a remediation. Returns false if there is nothing to do, or none could be planned. */
export async function remediate(parent: CampaignContext, remediation: Remediation): Promise<boolean> {
  const { name, commitmentIds, feedback } = remediation;
  const campaign = parent.scope(`remediate-${name}`);
  if (feedback.length === 0 || (await campaign.readCap())) return false;

  await enterStage(campaign, "Plan");
  const planFailure = await planChildren(campaign, {
    pick: ({ commitments }) => commitments.filter(({ id }) => commitmentIds.includes(id)),
    feedback,
  });
  if (planFailure) return false;
  await execute(campaign.scope("execute"));
  return true;
}
