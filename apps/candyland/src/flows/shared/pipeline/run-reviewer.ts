import type { Judgment, Review, ReviewReport } from "@candyland/contracts";
import type { Context } from "../../context.ts";
import { CitationVerifier } from "../evidence/citations.ts";
import { isOnlyMain } from "../evidence/commitments.ts";
import { consumerWarnings } from "../evidence/consumers.ts";
import { judgmentValidator } from "../evidence/judgment-problems.ts";
import type { Observed } from "../evidence/observer.ts";
import { reviewWarnings } from "../evidence/review-warnings.ts";
import { escalateToTechLead } from "../jobs/escalation.ts";
import { runReadOnlyJob } from "../jobs/job.ts";
import { accountsOf, checksForBrief, withDiffs, withEvidence } from "../jobs/reviewer-brief.ts";
import type { Ruling } from "./fix.ts";
import type { Candidate } from "./integrate.ts";

/** An earlier review as the next reviewer sees it, with what was done about its blockers. */
export interface Round extends Review {
  fixes?: string[];
  rulings?: Ruling[];
}

export const blockersOf = ({ findings }: Pick<Review, "findings">) =>
  findings.filter(({ severity }) => severity === "blocker");

/** Has an agent review the candidate, given all that Candyland has observed of it. */
export function runReviewer(
  context: Context,
  candidate: Candidate,
  observed: Observed,
  rounds: Round[],
  feedback: string[] = [],
) {
  const { states, tasks } = candidate;
  const validate = judgmentValidator(context, observed);
  return runReadOnlyJob(context, {
    job: "review",
    purpose: "finishing",
    contents: { states },
    feedback,
    onEscalation: context.spec.verifies ? undefined : escalateToTechLead("reviewer", { states }),
    extras: { round: rounds.length + 1, rounds, checks: checksForBrief(candidate) },
    async extendBrief(workspace) {
      const attention = [...consumerWarnings(candidate), ...(await reviewWarnings(context, tasks))];
      const fixes = context.store.fixSummaries().map((summary) => ({ task: "A later fix", summary }));
      const accounts = [...accountsOf(tasks), ...fixes];
      return withEvidence(context, await withDiffs(context, workspace, candidate), observed, { accounts, attention });
    },
    validate: (report) => {
      if (observed.commitments.length === 0) return [];
      // Work that goes back to its coder is judged in the next round.
      const isComplete = blockersOf(report).length === 0;
      return judgmentOf(context, report, observed).then((judgment) =>
        validate(judgment, { isComplete, mustCite: false }),
      );
    },
  });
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
