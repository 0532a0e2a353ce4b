import { z } from "zod";
import { Evidence } from "./evidence.ts";
import { ShellCommand } from "./inputs.ts";
import { limits } from "./limits.ts";
import { SummaryReport, Text } from "./reports.ts";

/** What the quest lead settles before the first tick. */
export const Charter = z.object({
  objective: Text,
  scope: Text,
  strategy: Text,
  safety: Text.describe("What no run may change; every run is given this text"),
  verify: z.array(ShellCommand).describe("Shell commands that every run must pass, besides the repo's own checks"),
  stopWhen: Text,
});
export type Charter = z.infer<typeof Charter>;

export const Discovery = z.object({
  key: Text.max(200).describe("Names the problem, the same on every tick, such as dead-code:src/a.ts:parse"),
  title: Text,
  evidence: Text,
  classification: Text.max(200),
  files: z.array(z.string()),
  repo: z.string().optional().describe("A name from the brief's repos; needed when there are several"),
});
export type Discovery = z.infer<typeof Discovery>;

export const ComplianceResult = z.enum(["met", "partial", "unmet", "not-applicable"]);

export const DiscoverReport = SummaryReport.extend({
  findings: z.array(Discovery).max(limits.findingsPerTick),
  compliance: z
    .array(z.object({ requirement: Text, result: ComplianceResult, evidence: z.array(Evidence).min(1) }))
    .optional()
    .describe("Only when the brief has `against`: one entry for each of that document's requirements"),
});
export type DiscoverReport = z.infer<typeof DiscoverReport>;

export const TriageDecision = z.object({
  key: z.string(),
  decision: z.enum(["accept", "skip", "block"]),
  reason: Text,
  duplicateOf: z.string().optional().describe("With skip: the key of the finding that this one repeats"),
});
export type TriageDecision = z.infer<typeof TriageDecision>;

export const TriageReport = z.object({ decisions: z.array(TriageDecision) });

export const SteerReport = z.object({
  runs: z
    .array(z.object({ keys: z.array(z.string()).min(1) }))
    .describe("One entry for each run, and so for each pull request"),
  parallel: z.boolean(),
  next: z.enum(["continue", "finish"]).describe("What happens after these runs"),
  reason: Text,
  strategy: Text.optional().describe("Replaces the charter's strategy from the next tick on"),
});
export type SteerReport = z.infer<typeof SteerReport>;
