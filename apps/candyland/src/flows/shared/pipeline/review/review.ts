import { isDeepStrictEqual } from "node:util";
import { Assessment, counted, noAssessment, Review, type ReviewFinding } from "@candyland/contracts";
import { z } from "zod";
import { isUnderCampaign } from "../../../../lineage.ts";
import { together } from "../../../../together.ts";
import { type RepoStates, stateOf } from "../../../../workspace/repo-states.ts";
import type { Context } from "../../../context.ts";
import { type Ended, failed, failedWithoutReport, TAKEN_BACK } from "../../endings.ts";
import { assess, judgmentIn } from "../../evidence/assessment.ts";
import type { CheckedChange } from "../../evidence/check-results.ts";
import { describeCommitment, withVerdict } from "../../evidence/commitments.ts";
import { withConsumersChecked } from "../../evidence/consumers.ts";
import { leavesNoCommitment } from "../../evidence/judgment-problems.ts";
import { type Observed, Observer } from "../../evidence/observer.ts";
import { isProofRequired, lackOfProof } from "../../evidence/shortfall.ts";
import { leftOutOf } from "../../task-state.ts";
import { hasNewWords } from "../../told.ts";
import { noteUnmetBesideUsersCommits } from "../../users-edits.ts";
import { Candidate } from "../integrate.ts";
import { withEarlierDismissals, withRulings } from "./dismissals.ts";
import { fixBlockers, withFixes } from "./fix.ts";
import { observe, proveWithFixes } from "./prove.ts";
import { blockersOf, judgmentOf, type Round, runReviewer } from "./run-reviewer.ts";

/** A candidate with the review that found no blocker in it, and how it measures up to its commitments. */
export const Reviewed = Candidate.extend({
  kind: z.literal("reviewed"),
  review: Review,
  assessment: Assessment,
  /** How many of the user's later messages the reviewer was shown. */
  heard: z.number(),
});
export type Reviewed = z.infer<typeof Reviewed>;

const StoredReview = Review.extend({
  heads: z.record(z.string(), z.string()),
  assessment: Assessment.nullable(),
  isOutdated: z.boolean(),
  heard: z.number().default(0),
});
type StoredReview = z.infer<typeof StoredReview>;

/**
 * Proves, reviews, fixes and checks, again and again, until a round is clean or the rounds are used up.
 * With `wasReviewed`, the last review still holds if only clean merges have come since, and the user has said no more.
 */
export async function review(context: Context, first: Candidate, wasReviewed = false): Promise<Reviewed | Ended> {
  const observer = new Observer();
  const stored = await context.step("earlier", z.array(StoredReview), () => context.store.reviews());
  // A campaign has the edits in each repo reviewed separately.
  const earlier = stored.filter(({ heads }) => context.repos.every(({ name }) => name in heads));
  const last = earlier.at(-1);
  let heard = last?.heard ?? 0;
  const holds =
    last &&
    !(await hasNewWords(context, heard)) &&
    ((wasReviewed && !first.isEdited) || (await passed(context, last, first.states)));
  const kept = holds && (await keepReview(context.scope("kept"), observer, first, last));
  if (kept) return withConsumersOfRun(context, kept);

  const { reviewRounds } = context.settings;
  const rounds: Round[] = earlier.map(({ round, summary, findings }) => ({ round, summary, findings }));
  const givenUp = new Set<string>();
  let next = first;
  for (let left = reviewRounds, number = stored.length + 1; ; left--, number++) {
    const round = context.scope(`round-${number}`);
    // New words may withdraw a commitment, so no coder is sent to finish one before a reviewer has read them.
    const mayFixProofs = left === 1 || !(await hasNewWords(round, heard));
    const { candidate: proved, observed } = mayFixProofs
      ? await proveWithFixes(round.scope("prove"), observer, next, givenUp)
      : { candidate: next, observed: await observe(round.scope("observe"), observer, next) };
    const candidate = await withConsumersOfRun(round, proved);
    const outcome = await runReviewer(round, candidate, observed, rounds);
    if (outcome.kind !== "reported")
      return failedWithoutReport(outcome, "no-review", "The work could not be reviewed, so it was not delivered.");

    heard = context.store.told.heardBy(outcome.agentId);
    const judgment = await judgmentOf(round, outcome.report, observed);
    const assessment = await assess(round, observer, observed, judgment, (changed) =>
      context.store.saveCommitments(changed),
    );
    const findings = [...outcome.report.findings, ...missedAsBlockers(assessment, observed, candidate)];
    const ruledRounds = rounds.map((past) => withRulings(past, past.rulings));
    const found = withEarlierDismissals({ round: number, summary: outcome.report.summary, findings }, ruledRounds);
    const heads = headsInReview(context, candidate);
    await round.record("save", () => {
      context.store.addReview(found, heads, assessment, heard);
      noteUnmetBesideUsersCommits(context, assessment);
    });
    if (leavesNoCommitment(judgment, observed)) return TAKEN_BACK;

    const blockers = blockersOf(found);
    const areProofsDue =
      !mayFixProofs && isProofRequired(context) && assessment.verdicts.some(({ strength }) => strength === "none");
    if (blockers.length === 0) {
      if (left === 1 || !(areProofsDue || needsNewProof(context, observed, assessment)))
        return { ...candidate, kind: "reviewed", review: found, assessment, heard };
      rounds.push(found);
      next = candidate;
      continue;
    }
    if (left === 1) {
      const list = blockers.map(({ file, issue }) => `- ${file ? `${file}: ` : ""}${issue}`).join("\n");
      return failed("review-rounds", `After ${counted(reviewRounds, "review round")}, blockers remain:\n${list}`);
    }

    const fixed = await fixBlockers(round.scope("fix"), candidate, blockers);
    if (fixed.kind === "ended") return fixed;
    rounds.push({ ...found, fixes: fixed.summaries, rulings: fixed.rulings });

    const ruled = withRulings(found, fixed.rulings);
    // If every blocker was dismissed and no file changed, there is nothing new to review, unless verdicts are still due.
    const isJudged = !areProofsDue && assessment.verdicts.length === assessment.commitments.length;
    if (isJudged && blockersOf(ruled).length === 0 && isDeepStrictEqual(fixed.candidate.states, candidate.states)) {
      await round.record("ruled", () => context.store.addReview(ruled, heads, assessment, heard));
      return { ...candidate, kind: "reviewed", review: ruled, assessment, heard };
    }
    await round.record("rulings", () => context.store.reviseReview(withFixes(ruled, fixed), heads, assessment));
    next = fixed.candidate;
  }
}

const headsInReview = ({ repos }: Context, { states }: Candidate) =>
  Object.fromEntries(repos.map(({ name }) => [name, stateOf(states, name).head]));

/** A campaign checks the consumers itself, once no child is left that might adapt them. */
async function withConsumersOfRun<T extends CheckedChange>(context: Context, change: T): Promise<T> {
  const isStandalone = context.work.kind === "run" && !isUnderCampaign(context.work);
  return isStandalone ? withConsumersChecked(context, change) : change;
}

/** The proofs are run on the very commits that ship. Returns nothing if they now show less than when they were reviewed. */
async function keepReview(context: Context, observer: Observer, candidate: Candidate, last: StoredReview) {
  const { heads: reviewedHeads, assessment: earlier, isOutdated: _, heard, ...review } = last;
  const heads = headsInReview(context, candidate);
  const reviewed = (assessment: Assessment): Reviewed => ({
    ...candidate,
    kind: "reviewed",
    review,
    assessment,
    heard,
  });
  if (!earlier?.commitments.length || isDeepStrictEqual(heads, reviewedHeads)) return reviewed(earlier ?? noAssessment);

  const assessment = await assess(
    context,
    observer,
    await observe(context.scope("observe"), observer, candidate),
    judgmentIn(earlier),
  );
  if (isProofRequired(context) && !isDeepStrictEqual(lackOfProof(assessment), lackOfProof(earlier))) return undefined;
  await context.record("save", () => context.store.reviseReview(review, heads, assessment));
  return reviewed(assessment);
}

/** What is missed gets built. Once the tech lead has given up a task, though, that is what the run's ending reports. */
function missedAsBlockers(assessment: Assessment, before: Observed, { tasks }: Candidate): ReviewFinding[] {
  if (leftOutOf(tasks).length > 0) return [];
  return withVerdict(assessment, "missed").map((commitment) => ({
    severity: "blocker",
    file: "",
    repo: commitment.repo,
    // One that this review has added, perhaps in the place of another, may well be built already.
    issue: before.commitments.some(({ id }) => id === commitment.id)
      ? `This commitment is not built. ${describeCommitment(commitment)}`
      : `This commitment is new, and has not been judged yet. Build whatever it still lacks. ${commitment.id}: ${commitment.statement}`,
  }));
}

/** Whether the reviewer raised a commitment to a kind whose proof no coder has yet been asked for. */
const needsNewProof = (context: Context, before: Observed, assessment: Assessment): boolean =>
  isProofRequired(context) &&
  withVerdict(assessment, "unverified").some(
    ({ id, kind }) => before.commitments.find((one) => one.id === id)?.kind !== kind,
  );

/** Whether the work has passed its review already, as it may have before an upgrade. */
export function hasPassedReview(context: Context, states: RepoStates): Promise<boolean> {
  return context.step("reviewed", z.boolean(), () => {
    const last = context.store.reviews().at(-1);
    return last !== undefined && passed(context, last, states);
  });
}

/** Whether a review found no blocker, and in the very files that the work now has and under the present settings. */
async function passed(context: Context, review: StoredReview, states: RepoStates): Promise<boolean> {
  const areSame = Object.entries(review.heads).map(([name, reviewed]) =>
    context.repo(name).commits.haveSameFiles(reviewed, stateOf(states, name).head),
  );
  return (await together(areSame)).every(Boolean) && blockersOf(review).length === 0 && !review.isOutdated;
}
