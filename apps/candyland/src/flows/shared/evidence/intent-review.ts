import { isDeepStrictEqual } from "node:util";
import { Assessment, type Commitment, noAssessment, type ReviewArea } from "@candyland/contracts";
import { z } from "zod";
import { headsOf, stateOf } from "../../../workspace/repo-states.ts";
import type { Context } from "../../context.ts";
import { type Ended, failedWithoutReport } from "../endings.ts";
import { runReadOnlyJob } from "../jobs/job.ts";
import { unknownNames } from "../jobs/report-problems.ts";
import { type Account, checksForBrief, withDiffs, withEvidence } from "../jobs/reviewer-brief.ts";
import { prQuestionsFor, saveWrittenPrs, writtenPrProblems } from "../pr-text/written.ts";
import { readHeard } from "../told.ts";
import { usersEdits } from "../users-edits.ts";
import { assess } from "./assessment.ts";
import type { CheckedChange } from "./check-results.ts";
import type { VersionedIntentBrief } from "./commitments.ts";
import { consumerWarnings } from "./consumers.ts";
import { judgmentValidator } from "./judgment-problems.ts";
import { Observer, type Terms } from "./observer.ts";

/** A checked change, measured against the commitments of a brief. */
export interface Judged extends CheckedChange {
  kind: "judged";
  brief: VersionedIntentBrief;
  assessment: Assessment;
  /** How many of the user's later messages the reviewer was shown. */
  heard: number;
}

export interface IntentRequest extends Omit<Terms, "commitments"> {
  brief: VersionedIntentBrief;
  accounts: Account[];
  /** The repos that are left out of this review, because their work is not finished. */
  blockedRepos?: string[];
  /** Without it, the reviewer cannot add commitments. */
  saveCommitments?(commitments: Commitment[]): void;
  /** With it, the reviewer also says where a person should look. */
  routing?: Routing;
}

export interface Routing {
  /** What the reviewer is shown for that. */
  hints(): Promise<object>;
  save(areas: ReviewArea[] | undefined): void;
}

const EarlierReviews = z.object({ count: z.number(), assessment: Assessment.optional() });

/** Runs the proofs, and has a fresh agent judge the real diffs. No report with a false citation gets through. */
export async function reviewIntent(
  context: Context,
  change: CheckedChange,
  { brief, accounts, blockedRepos = [], saveCommitments, routing, ...terms }: IntentRequest,
): Promise<Judged | Ended> {
  const { store } = context;
  const { states, changed, checks, consumerChecks } = change;
  const { commitments, version: briefVersion } = brief;
  const heads = headsOf(states);
  for (const repo of blockedRepos) heads[repo] = stateOf(states, repo).base;
  const judged = (assessment: Assessment, heard: number): Judged => ({
    kind: "judged",
    states,
    changed,
    checks,
    consumerChecks,
    brief,
    assessment,
    heard,
  });

  const told = await readHeard(context);
  // The same commits against the same brief and words are never judged twice, so a verdict cannot be had by asking again.
  const earlier = await context.step("earlier", EarlierReviews, () => {
    const reviews = store.intentReviews();
    const [last] = reviews;
    const stillHolds =
      last?.briefVersion === briefVersion &&
      !last.isOutdated &&
      last.heard === told &&
      isDeepStrictEqual(last.heads, heads);
    const assessment = last && (last.assessment ?? { ...noAssessment, commitments, verdicts: last.verdicts });
    return { count: reviews.length, assessment: stillHolds ? assessment : undefined };
  });
  if (earlier.assessment) return judged(earlier.assessment, told);

  const observer = new Observer();
  const observed = await observer.observe(context.scope("observe"), change, { ...terms, commitments });
  const validate = judgmentValidator(context, observed);
  // In a follow-up, the reviewer of its code has written the text.
  const writesPr = context.work.kind === "campaign";
  const questions = writesPr ? await prQuestionsFor(context, changed) : {};
  const outcome = await runReadOnlyJob(context, {
    job: "intent-review",
    purpose: "finishing",
    contents: { states },
    extras: {
      round: earlier.count + 1,
      brief: { ...brief, commitments: undefined },
      checks: checksForBrief(change),
      ...(blockedRepos.length > 0 && { blockedRepos }),
      ...questions,
    },
    async extendBrief(workspace) {
      const extras = { ...workspace.extras, ...(routing && { routing: await routing.hints() }) };
      return withEvidence(context, await withDiffs(context, { ...workspace, extras }, change), observed, {
        accounts,
        attention: [...consumerWarnings(change), ...usersEdits(context)],
      });
    },
    validate: async ({ areas = [], ...judgment }) => [
      ...writtenPrProblems(context, questions, judgment),
      ...unknownNames(
        areas.flatMap(({ repo }) => repo ?? []),
        context.writable,
      ),
      ...(await validate(judgment, { isComplete: true, mustCite: true })),
    ],
  });
  if (outcome.kind !== "reported") {
    const what = "There is no valid intent review, so nothing more is delivered.";
    return failedWithoutReport(outcome, "no-intent-review", what);
  }

  const judgment = saveCommitments ? outcome.report : { ...outcome.report, uncovered: [] };
  const assessment = await assess(context, observer, observed, judgment, saveCommitments);
  const heard = store.told.heardBy(outcome.agentId);
  await context.record("save", () => {
    store.addIntentReview({ briefVersion, heads, assessment, heard }, outcome.agentId);
    if (writesPr) saveWrittenPrs(context, changed, questions, outcome.report);
    routing?.save(outcome.report.areas);
  });
  return judged(assessment, heard);
}
