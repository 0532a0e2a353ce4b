import { z } from "zod";
import { ShellCommand } from "./inputs.ts";
import { limits } from "./limits.ts";

export const Text = z.string().trim().min(1, "must not be empty");

/** Safe as a folder name and as part of a git ref on every platform. */
export const Slug = z
  .string()
  .max(64)
  .regex(/^[A-Za-z0-9]+([._-][A-Za-z0-9]+)*$/, "must be letters and digits, with a single - _ or . between them")
  .refine((slug) => !slug.endsWith(".lock"), "must not end in .lock");

export const PlannedTask = z.object({
  id: Slug,
  title: Text.describe("One line; it becomes the commit's subject"),
  instruction: Text,
  files: z.array(Text).describe("Files, folders or globs that the task changes, relative to its repo"),
  deps: z.array(z.string()).describe("Ids of the tasks that must finish first"),
  repo: z.string().optional().describe("A name from the brief's repos; needed when there are several"),
  verify: z.array(ShellCommand).optional().describe("Shell commands to pass besides the repo's own checks"),
  kind: z
    .enum(["change", "research"])
    .optional()
    .describe("research: it changes nothing, and its answer goes to the tasks that depend on it"),
  checkAt: z.enum(["task", "integration"]).optional().describe("integration: the task cannot be green alone"),
});
export type PlannedTask = z.infer<typeof PlannedTask>;

export const SummaryReport = z.object({ summary: Text });

const replies = z
  .array(z.object({ commentId: z.string(), text: Text }))
  .optional()
  .describe(
    "Only for the comments that the instruction quotes: what changed for each, or why nothing did. It is posted as written",
  );

export const BuildReport = SummaryReport.extend({ replies });

export const PlanReport = z.object({
  summary: Text.describe("The change as a whole, in a few sentences, for the pull request"),
  replies,
  tasks: z.array(PlannedTask).max(limits.tasksPerPlan),
  research: z
    .array(Text)
    .max(5)
    .optional()
    .describe(
      "Questions that you need answered before you can plan. Give no tasks with them; you will be continued with the answers",
    ),
});
export type PlanReport = z.infer<typeof PlanReport>;

export const ReviewFinding = z.object({
  severity: z.enum(["blocker", "note"]),
  file: z.string(),
  line: z.int().min(0).optional(),
  issue: Text,
  repo: z.string().optional().describe("A name from the brief's repos, when there are several"),
});
export type ReviewFinding = z.infer<typeof ReviewFinding>;

export const ReviewReport = SummaryReport.extend({ findings: z.array(ReviewFinding) });
export type ReviewReport = z.infer<typeof ReviewReport>;

export const FixReport = BuildReport.extend({
  disputed: z
    .array(z.object({ finding: z.int().min(0).describe("Its index in the brief's findings, from 0"), reason: Text }))
    .optional()
    .describe("Findings that you showed to be wrong and did not act on"),
});
export type FixReport = z.infer<typeof FixReport>;

export const Decision = z.object({
  action: z.enum(["answer", "replan", "drop", "escalate", "hard-blocker"]),
  text: Text,
});
export type Decision = z.infer<typeof Decision>;

export const Escalation = z.object({
  kind: z.enum(["technical", "definition"]),
  question: Text.max(limits.messageCharacters),
});
export type Escalation = z.infer<typeof Escalation>;
