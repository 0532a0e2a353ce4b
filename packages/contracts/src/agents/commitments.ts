import { z } from "zod";
import { limits } from "../limits.ts";
import { RepoName, ShellCommand, Slug, Text } from "../validation.ts";
import { Evidence, TestFiles } from "./evidence.ts";

/** From the kind that needs the least evidence to the one that needs the most. */
export const CommitmentKind = z.enum(["text", "preserve", "behaviour"]);
export type CommitmentKind = z.infer<typeof CommitmentKind>;

const Quote = Text.describe("The exact words of instruction, intent or told that ask for it");

/** One thing that was asked for, in a run or in a campaign. */
export const Commitment = z.object({
  id: Slug,
  statement: Text.describe("One assertion that a reader of the code can check"),
  quote: Quote.optional(),
  kind: CommitmentKind.optional().describe(
    "behaviour: something works differently. preserve: something must keep working. text: docs, comments, wording, data or only tests",
  ),
  repo: z.string().optional().describe("One of your repos; by default, all"),
});
export type Commitment = z.infer<typeof Commitment>;

export const PlannedCommitment = Commitment.extend({ quote: Quote });

/** A coder's word that a command shows a commitment to be met. */
export const ProofClaim = z.object({
  commitmentId: z.string(),
  command: ShellCommand.describe("Runs only this commitment's tests, from the repo's root in a clean checkout"),
  files: TestFiles,
});
export type ProofClaim = z.infer<typeof ProofClaim>;

export const ReportedVerdict = z.object({
  commitmentId: z.string(),
  verdict: z.enum(["satisfied", "partial", "missed", "unverified"]),
  evidence: z.array(Evidence),
  kind: CommitmentKind.optional().describe("To change the commitment's kind, or where `attention` asks for it"),
});
export type ReportedVerdict = z.infer<typeof ReportedVerdict>;

/** A reviewer's text for the pull request in one repo. */
export const WrittenPr = z.object({
  repo: RepoName,
  title: Text.max(limits.prTitleCharacters).refine((title) => !/[\r\n]/.test(title.trim()), "must be one line"),
  description: Text.max(limits.prDescriptionCharacters).describe("Markdown"),
});
export type WrittenPr = z.infer<typeof WrittenPr>;

/** What the reviewer of a run and the intent reviewer of a campaign both report. */
export const Judgment = z.object({
  verdicts: z.array(ReportedVerdict).describe("One for each of the brief's commitments"),
  uncovered: z
    .array(z.union([Commitment.omit({ id: true }), Text]))
    .max(limits.uncoveredPerReview)
    .optional()
    .describe("What was asked and is in no commitment. It is then built"),
  withdrawn: z
    .array(z.object({ commitmentId: z.string(), quote: Text.describe("The exact words of told") }))
    .max(limits.commitments)
    .optional()
    .describe("Commitments that the brief's told takes back. They need no verdict"),
  oldTestsChangedBy: z
    .array(z.object({ commitmentId: z.string(), reason: Text, repo: RepoName }))
    .optional()
    .describe("Only if the brief's oldTests failed"),
  pullRequests: z.array(WrittenPr).optional().describe("One for each of the brief's pullRequestsToWrite"),
});
export type Judgment = z.infer<typeof Judgment>;
