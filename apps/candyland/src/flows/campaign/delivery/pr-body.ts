import type { PullRequest, Review, ReviewArea } from "@candyland/contracts";
import { bullets, code, inline, section } from "../../../text/markdown.ts";
import type { CampaignContext } from "../../context.ts";
import { draftLines } from "../../shared/delivery/drafts.ts";
import { binds, describeCommitment } from "../../shared/evidence/commitments.ts";
import { whyConsumersBreak } from "../../shared/evidence/consumers.ts";
import type { Judged } from "../../shared/evidence/intent-review.ts";
import { shortfallOf } from "../../shared/evidence/shortfall.ts";
import { countOfHidden, mayShow, nameIn, reviewsShownIn } from "../../shared/pr-text/audience.ts";
import { prBody } from "../../shared/pr-text/body.ts";
import { evidenceOf } from "../../shared/pr-text/evidence.ts";
import { mergeOrderSection } from "../../shared/pr-text/merge-order.ts";
import { notesOf } from "../../shared/pr-text/review-notes.ts";
import { codeOwnersOf, whereToReview } from "../../shared/pr-text/where-to-review.ts";
import { describeLeftOutChild } from "../state.ts";
import type { DeliveryPlan, RepoDelivery } from "./delivery-plan.ts";

const LIST_CHARACTERS = 2500;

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
function withheldSection(campaign: CampaignContext, { withheld, blocked, missed }: DeliveryPlan, own: string): string {
  const parts = withheld.flatMap((name) => {
    const heading = `Nothing was published for ${nameIn(campaign, name, own)}`;
    if (!mayShow(campaign, name, own)) return `${heading}.`;
    if (blocked.some(({ repo }) => repo === name)) return `${heading}, where the work is blocked.`;
    return [`${heading}. Missed there:`, list(missed.filter(({ repo }) => repo === name).map(describeCommitment))];
  });
  return section("Withheld", ...parts);
}

export function draftReasonsOfPlan(
  campaign: CampaignContext,
  { blocked }: DeliveryPlan,
  delivery: RepoDelivery,
): string[] {
  const { repo, notBuilt, needsWithheld } = delivery;
  const needed = needsWithheld.map((other) => nameIn(campaign, other, repo));
  const whyNotBuilt =
    blocked.length > 0
      ? "a part of what was asked for waits for a repo that is blocked."
      : "a cap on spend or time ended the campaign before all of it was built.";
  return [
    ...(notBuilt.length > 0 ? [whyNotBuilt] : []),
    ...(needed.length > 0 ? [`this depends on ${needed.join(" and ")}, which is withheld.`] : []),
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
  const isShown = (subject?: string | null) => mayShow(campaign, subject, repo);
  const areas = routing.filter((area) => binds(area, repo) && isShown(area.repo)).map(describeArea);
  const listShown = (all: unknown[], lines: string[], noun: string) =>
    list([...lines, ...countOfHidden(all.length - lines.length, noun)]);
  const missing = notBuilt.filter((one) => isShown(one.repo)).map(describeCommitment);
  const parts = leftOut.filter(({ planned }) => isShown(planned.repo)).map(describeLeftOutChild);
  const assumed = [...assumptions, ...questions.map(({ question, answer }) => `${question} ${answer}`)];
  return prBody(campaign, repo, {
    change: judged,
    fallback: isShown() ? inline(goal) : "",
    completes: isComplete && repo === order.at(-1),
    notes: [
      ...draftLines(drafts),
      section("Not built", listShown(notBuilt, missing, "commitment")),
      withheldSection(campaign, plan, repo),
      section("Parts left out", listShown(leftOut, parts, "part")),
      await mergeOrderSection(campaign, { states: judged.states, order, own: repo, others }),
      whereToReview(areas, await codeOwnersOf(campaign, judged.states, repo)),
    ],
    reviewNotes: reviewNotesIn(campaign, repo),
    evidence: await evidenceOf(campaign, judged, repo),
    request: [
      isShown() && `**Goal:** ${inline(goal)}`,
      section("Assumptions", listShown(assumed, isShown() ? assumed : [], "assumption")),
    ],
  });
}

/** The notes on each run that has landed in the repo, and on the campaign's own repairs there. */
function reviewNotesIn(campaign: CampaignContext, repo: string): string[] {
  const { store } = campaign;
  const shown = (reviews: Review[]) => reviewsShownIn(campaign, reviews, repo);
  const runs = store.landedRuns().filter(({ repos }) => repos.includes(repo));
  const repairs = store.reviews().filter(({ heads }) => repo in heads);
  // Every note on a run that changed this repo alone is about this repo.
  const ofRuns = runs.map(({ repos, reviews }) => (repos.length > 1 ? shown(reviews) : reviews));
  return [...new Set([...ofRuns, shown(repairs)].flatMap((reviews) => notesOf(reviews, repo)))];
}
