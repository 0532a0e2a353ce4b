import type { Judgment, Review, ReviewReport } from "@candyland/contracts";
import type { Context } from "../../../context.ts";
import { CitationVerifier } from "../../evidence/citations.ts";
import { isOnlyMain } from "../../evidence/commitments.ts";
import { consumerWarnings } from "../../evidence/consumers.ts";
import { judgmentValidator } from "../../evidence/judgment-problems.ts";
import type { Observed } from "../../evidence/observer.ts";
import { reviewWarnings } from "../../evidence/review-warnings.ts";
import { escalateToTechLead } from "../../jobs/escalation.ts";
import { runReadOnlyJob } from "../../jobs/job.ts";
import { accountsOf, checksForBrief, withDiffs, withEvidence } from "../../jobs/reviewer-brief.ts";
import { prQuestionsFor, saveWrittenPrs, writtenPrProblems } from "../../pr-text/written.ts";
import { usersEdits } from "../../users-edits.ts";
import type { Candidate } from "../integrate.ts";
import type { Ruling } from "./fix.ts";

/** An earlier review as the next reviewer sees it, with what was done about its blockers. */
export interface Round extends Review {
  fixes?: string[];
  rulings?: Ruling[];
}

export const blockersOf = ({ findings }: Pick<Review, "findings">) =>
  findings.filter(({ severity }) => severity === "blocker");

/** Has an agent review the candidate, given all that Candyland has observed of it. */
export async function runReviewer(
  context: Context,
  candidate: Candidate,
  observed: Observed,
  rounds: Round[],
  feedback: string[] = [],
) {
  const { states, tasks } = candidate;
  const validate = judgmentValidator(context, observed);
  // A campaign's last reviewer is the intent reviewer.
  const writesPr = context.work.kind === "run";
  const questions = writesPr ? await prQuestionsFor(context, candidate.changed) : {};
  const outcome = await runReadOnlyJob(context, {
    job: "review",
    purpose: "finishing",
    contents: { states },
    feedback,
    onEscalation: context.spec.verifies ? undefined : escalateToTechLead("reviewer", { states }),
    extras: { round: rounds.length + 1, rounds, checks: checksForBrief(candidate), ...questions },
    async extendBrief(workspace) {
      const attention = [
        ...consumerWarnings(candidate),
        ...(await reviewWarnings(context, tasks)),
        ...usersEdits(context),
      ];
      const fixes = context.store.fixSummaries().map((summary) => ({ task: "A later fix", summary }));
      const accounts = [...accountsOf(tasks), ...fixes];
      return withEvidence(context, await withDiffs(context, workspace, candidate), observed, { accounts, attention });
    },
    async validate(report) {
      const problems = writtenPrProblems(context, questions, report);
      if (observed.commitments.length === 0) return problems;
      // Work that goes back to its coder is judged in the next round.
      const isComplete = blockersOf(report).length === 0;
      const judgment = await judgmentOf(context, report, observed);
      const mayWithdrawAll = context.spec.verifies === undefined;
      return [...problems, ...(await validate(judgment, { isComplete, mustCite: false, mayWithdrawAll }))];
    },
  });
  if (outcome.kind === "reported" && writesPr)
    await context.record("written", () => saveWrittenPrs(context, candidate.changed, questions, outcome.report));
  return outcome;
}

/** Where the one commitment is the instruction itself, a clean review says that it is met, and the change is what it cites. */
export async function judgmentOf(context: Context, report: ReviewReport, observed: Observed): Promise<Judgment> {
  if (observed.commitments.length === 0) return { verdicts: [] };
  if (report.verdicts || !isOnlyMain(observed.commitments) || blockersOf(report).length > 0)
    return { ...report, verdicts: report.verdicts ?? [] };
  const { states, changed } = observed.change;
  const isText = observed.commitments[0]?.kind === "text";
  const evidence = isText ? await new CitationVerifier(context, states).firstLinesOf(changed) : [];
  return { ...report, verdicts: [{ commitmentId: "main", verdict: "satisfied", evidence }] };
}
