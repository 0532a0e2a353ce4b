import { z } from "zod";
import { ReviewFinding } from "../agents/run-reports.ts";
import { CheckResult, OfferSummary, ProposedPr } from "./common.ts";

export const ReviewNote = ReviewFinding.extend({
  isBeforeFix: z.boolean().describe("Whether it is from an earlier round, so that a fix may have outdated it."),
});
export type ReviewNote = z.infer<typeof ReviewNote>;

/** What an approval would deliver in one repo. */
export const OfferedCommit = z.object({
  repo: z.string(),
  commit: z.string(),
  message: z.string(),
  branch: z.string().describe("If this name is taken by then, the branch gets a number."),
  destination: z.string(),
  checks: z.array(CheckResult).describe("The newest result of each check on the files of this commit."),
  notes: z.array(ReviewNote),
  pr: ProposedPr.nullable().describe("Null if it goes to a local branch."),
});
export type OfferedCommit = z.infer<typeof OfferedCommit>;

/** What a run or a campaign asks a person to approve. */
export const Offer = OfferSummary.extend({
  reviewSummary: z.string().nullable().describe("What the last code review concluded, if the work had its own."),
  commits: z.array(OfferedCommit),
  branchesAhead: z
    .array(z.string())
    .describe("The take-over branches with commits of the user's that the offer lacks. `resume` takes them in."),
});
export type Offer = z.infer<typeof Offer>;
