import { z } from "zod";
import { ReviewFinding } from "../agents/run-reports.ts";
import { CheckResult } from "./checks.ts";
import { ProposedPr } from "./delivery.ts";

/** Work that waits for approval, as it is offered now. */
export const OfferSummary = z.object({
  id: z.string().describe("Changes whenever the work is offered anew."),
  workId: z.string(),
  title: z.string(),
});
export type OfferSummary = z.infer<typeof OfferSummary>;

/** Who approved: the account that the request came from, and the credential that it carried. */
export const Approver = z.object({ user: z.string(), via: z.enum(["token", "dashboard"]) });
export type Approver = z.infer<typeof Approver>;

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
