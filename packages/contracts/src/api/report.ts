import { z } from "zod";
import { Usage } from "../records/agent.ts";
import { WorkFields } from "../records/work/fields.ts";
import { TimeText, TimeZone } from "./inputs.ts";

export const ReportQuery = z.object({
  since: TimeText.default("24h").describe(
    "A span back from now (`8h`), the last time that the clock showed this (`22:00`), or an ISO date and time.",
  ),
  timeZone: TimeZone.optional(),
});
export type ReportQuery = z.infer<typeof ReportQuery>;

export const ReportItem = WorkFields.pick({
  id: true,
  kind: true,
  title: true,
  status: true,
  reason: true,
  resumeAt: true,
  until: true,
  questId: true,
  campaignId: true,
  prs: true,
  branches: true,
  updatedAt: true,
  endedAt: true,
}).extend({
  repos: z.array(z.string()).describe("The names of its repos."),
  worker: z.string().nullable().default(null).describe("The worker that has a run, or had it last."),
  usage: Usage.describe("All that it and its descendants have ever spent, so these do not add up to the report's."),
  proof: z
    .object({ headline: z.string(), tone: z.enum(["good", "warning", "bad"]) })
    .nullable()
    .describe("How well its commitments are proved. Null if no review has judged them."),
  commands: z.array(z.string()).describe("What a person is likely to run next."),
  page: z.string().describe("The path of its page on the dashboard."),
});
export type ReportItem = z.infer<typeof ReportItem>;

/** What it delivered without a pull request. */
export const localBranches = ({ branches, prs }: Pick<ReportItem, "branches" | "prs">): ReportItem["branches"] =>
  branches.filter(({ repo }) => !prs.some((pr) => pr.repo === repo));

const Section = z.object({
  total: z.number(),
  items: z.array(ReportItem).describe("The newest 100, newest first."),
});

export const Report = z.object({
  since: z.string(),
  at: z.string().describe("When the report was made, which is where its period ends."),
  needsYou: Section.describe("Work that waits for a person, however old."),
  delivered: Section.describe(
    "Runs and campaigns that ended in the period with a pull request or a branch. A quest delivers through its runs.",
  ),
  failed: Section.describe("Work that failed in the period, except for a campaign's children."),
  otherEndings: Section.describe(
    "Other top-level work that ended in the period: quests, and work that was stopped, only reported, or changed nothing.",
  ),
  underWay: Section.describe("Top-level work that runs, or continues by itself."),
  usage: Usage.describe("What agents spent in the period. Each counts once: when it ended, or now if it still runs."),
  spend: z
    .array(z.object({ from: z.string(), to: z.string(), ...Usage.shape }))
    .describe("The same usage in 24 equal intervals, oldest first."),
});
export type Report = z.infer<typeof Report>;

/** The sections of a report with their headings, in the order in which they are shown. */
export const reportSections = [
  { name: "needsYou", heading: "Needs you" },
  { name: "delivered", heading: "Delivered" },
  { name: "failed", heading: "Failed" },
  { name: "otherEndings", heading: "Also ended" },
  { name: "underWay", heading: "Under way" },
] as const;
export type ReportSection = (typeof reportSections)[number]["name"];
