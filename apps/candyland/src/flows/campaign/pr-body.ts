import type { PullRequest, ReviewArea } from "@candyland/contracts";
import { bullets, code, inline, section } from "../../text/markdown.ts";
import type { CampaignContext } from "../context.ts";
import { assessmentOpening, assessmentSections } from "../shared/delivery/assessment-section.ts";
import { draftLines } from "../shared/delivery/drafts.ts";
import { mergeOrderSection } from "../shared/delivery/merge-order.ts";
import { checksSection, issueLine, quoted, withFooter } from "../shared/delivery/pr-sections.ts";
import { describeCommitment } from "../shared/evidence/commitments.ts";
import { whyConsumersBreak } from "../shared/evidence/consumers.ts";
import type { Judged } from "../shared/evidence/intent-review.ts";
import { shortfallOf } from "../shared/evidence/shortfall.ts";
import type { DeliveryPlan, RepoDelivery } from "./delivery-plan.ts";
import { describeLeftOutChild } from "./state.ts";

const LIST_CHARACTERS = 4000;

interface PrBodyInput {
  judged: Judged;
  plan: DeliveryPlan;
  routing: ReviewArea[];
  /** Why it is a draft. */
  drafts: string[];
}

function list(items: string[]): string {
  const lines = items.map((item) => inline(item, 600));
  return bullets(lines, LIST_CHARACTERS);
}

/** Why a repo is blocked stays out, since that is about the user's machine. */
function withheldSection({ withheld, blocked, missed }: DeliveryPlan): string {
  const parts = withheld.flatMap((name) => {
    const heading = `No pull request was opened for ${inline(name)}`;
    if (blocked.some(({ repo }) => repo === name)) return `${heading}, where the work is blocked.`;
    return [`${heading}. Missed there:`, list(missed.filter(({ repo }) => repo === name).map(describeCommitment))];
  });
  return section("Withheld", ...parts);
}

export function draftReasonsOfPlan({ blocked }: DeliveryPlan, { notBuilt, needsWithheld }: RepoDelivery): string[] {
  const whyNotBuilt =
    blocked.length > 0
      ? "a part of what was asked for waits for a repo that is blocked."
      : "the cap on spend ended the campaign before all of it was built.";
  return [
    ...(notBuilt.length > 0 ? [whyNotBuilt] : []),
    ...(needsWithheld.length > 0 ? [`this depends on ${inline(needsWithheld.join(" and "))}, which is withheld.`] : []),
  ];
}

const describeArea = ({ area, reason, files }: ReviewArea) =>
  `**${inline(area)}**: ${inline(reason, 600)} ${files.slice(0, 10).map(code).join(", ")}`;

export async function campaignPrBody(
  campaign: CampaignContext,
  input: PrBodyInput,
  repo: string,
  others: PullRequest[],
): Promise<string> {
  const { judged, plan, routing, drafts } = input;
  const { goal, assumptions, questions } = judged.brief;
  const { leftOut, delivered, withheld } = plan;
  const { notBuilt = [] } = delivered.find((delivery) => delivery.repo === repo) ?? {};
  const order = delivered.map(({ repo }) => repo);
  const isComplete =
    leftOut.length + withheld.length === 0 &&
    !shortfallOf(campaign, judged.assessment) &&
    !whyConsumersBreak(judged) &&
    !judged.checks.some(({ status }) => status === "red-on-base");
  return withFooter(campaign, [
    assessmentOpening(judged.assessment),
    ...draftLines(drafts),
    issueLine(campaign, campaign.repo(repo).spec, isComplete && repo === order.at(-1)),
    assessmentSections(campaign, judged.assessment, repo, withheld),
    section("Intent", quoted(campaign, campaign.intent), `**Goal:** ${inline(goal)}`),
    section("Not built", list(notBuilt.map(describeCommitment))),
    withheldSection(plan),
    section("Parts left out", list(leftOut.map(describeLeftOutChild))),
    await mergeOrderSection(campaign, { states: judged.states, order, own: repo, others }),
    section("Assumptions", list([...assumptions, ...questions.map(({ question, answer }) => `${question} ${answer}`)])),
    section("Where to review", bullets(routing.map(describeArea), LIST_CHARACTERS)),
    await checksSection(campaign, judged, repo),
  ]);
}
