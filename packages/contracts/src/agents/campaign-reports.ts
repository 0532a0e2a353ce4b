import { z } from "zod";
import { limits } from "../limits.ts";
import { Slug, Text } from "../validation.ts";
import { Commitment, Judgment } from "./commitments.ts";
import { SummaryReport } from "./run-reports.ts";

export const Domain = z.object({ name: Text, needed: z.boolean(), reason: Text });
export type Domain = z.infer<typeof Domain>;

export const ResearchReport = SummaryReport.extend({
  domains: z
    .array(Domain)
    .optional()
    .describe("Only when the brief names a `repo`: each of its surfaces, and whether the intent needs it changed"),
});

export const IntentBrief = z.object({
  goal: Text,
  scope: z
    .array(z.object({ domain: Text, scope: Text }))
    .optional()
    .describe("What is in and out, for each domain that is needed"),
  assumptions: z.array(z.string()),
  questions: z
    .array(z.object({ question: Text, answer: Text }))
    .describe("What the input leaves open, with the answer you chose"),
  draftTasks: z.array(z.string()),
  dependencies: z.array(z.string()),
  sizing: z.string(),
  reviewRouting: z.array(z.string()).describe("The areas that a person should review"),
  commitments: z.array(Commitment).min(1).max(limits.commitments),
});
export type IntentBrief = z.infer<typeof IntentBrief>;

export const GateReport = z.object({
  passed: z.boolean(),
  reasons: z.array(z.string()).describe("Each problem and how to fix it. Empty for a pass"),
});
export type GateReport = z.infer<typeof GateReport>;

export const PlannedChild = z.object({
  key: Slug,
  kind: z.enum(["run", "quest"]),
  title: Text,
  instruction: Text,
  commitments: z.array(z.string()).describe("Ids of the commitments that it delivers"),
  deps: z.array(z.string()).describe("Keys of the children, new or earlier, whose work must be merged first"),
  reason: Text.describe("Why this split, and this kind"),
  repo: z.string().optional().describe("The one repo that it changes. If omitted, it may change any"),
  small: z
    .boolean()
    .optional()
    .describe("true for a run in one repo that one coder can build from its instruction alone, so it needs no planner"),
  textOnly: z
    .boolean()
    .optional()
    .describe(
      "true if it only writes docs, comments, data or tests. Any other child must prove its part of a behaviour",
    ),
});
export type PlannedChild = z.infer<typeof PlannedChild>;

export const CampaignPlan = z.object({
  children: z.array(PlannedChild).max(limits.childrenPerPlan),
  deferred: z
    .array(z.object({ commitmentId: z.string(), reason: Text }))
    .optional()
    .describe("Commitments that no child of this plan delivers"),
  parallel: z.boolean().optional().describe("false: one child at a time, even where dependencies allow more"),
});
export type CampaignPlan = z.infer<typeof CampaignPlan>;

export const ReviewArea = z.object({
  area: Text,
  reason: Text,
  files: z.array(z.string()).describe("Relative to their repo"),
  repo: z.string().optional().describe("The name of one of your repos. If omitted, it concerns all of them"),
});
export type ReviewArea = z.infer<typeof ReviewArea>;

export const IntentReviewReport = Judgment.extend({
  areas: z
    .array(ReviewArea)
    .optional()
    .describe("Only when the brief has `routing`: where a person's review is best spent, the most serious first"),
});
