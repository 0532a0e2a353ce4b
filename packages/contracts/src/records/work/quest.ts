import { z } from "zod";
import { Citation } from "../../agents/evidence.ts";
import { Charter, ComplianceResult, Discovery, TriageDecision } from "../../agents/quest-reports.ts";
import { ChildSummary, EscalationRecord, WorkFields } from "./fields.ts";

/** The state of a finding. */
export const Disposition = z.enum([
  // Still open: waiting for triage, for a run, or for its run to end.
  "new",
  "accepted",
  "in-flight",
  // Final.
  "delivered",
  "partial",
  "no-change",
  "skipped",
  "duplicate",
  "stopped",
  "blocked",
  "reported",
]);
export type Disposition = z.infer<typeof Disposition>;

/** A piece of work that a quest has found, with what has become of it. */
export const Finding = Discovery.extend({
  repo: z.string(),
  tick: z.number().describe("The tick that first found it."),
  sightings: z.number().describe("How many ticks have found it."),
  decision: TriageDecision.shape.decision.nullable(),
  reason: z.string().nullable(),
  duplicateOf: z.string().nullable(),
  runId: z.string().nullable(),
  attempts: z.number(),
  disposition: Disposition,
  note: z.string().nullable().describe("Why it has that disposition, where the reason of its triage does not say."),
});
export type Finding = z.infer<typeof Finding>;

/** One iteration of a quest: it finds work, triages it, and launches runs. */
export const Tick = z.object({
  number: z.number(),
  startedAt: z.string(),
  endedAt: z.string().nullable(),
  summary: z.string(),
  decisions: z.array(TriageDecision),
  runs: z.array(z.string()),
  prs: z.array(z.string()),
  blockers: z.array(z.string()),
  next: z
    .enum(["continue", "watch", "finish"])
    .nullable()
    .describe("`watch` waits for new commits on the base. Null while the tick is under way."),
  nextReason: z.string().nullable(),
});
export type Tick = z.infer<typeof Tick>;

export const Compliance = z.object({ requirement: z.string(), result: ComplianceResult, evidence: z.array(Citation) });
export type Compliance = z.infer<typeof Compliance>;

export const QuestRecord = WorkFields.extend({
  kind: z.literal("quest"),
  objective: z.string().describe("The user's own words. The charter has the refined ones."),
  charter: Charter.nullable(),
  ticks: z.array(Tick).describe("The latest 50, oldest first."),
  findings: z.partialRecord(Disposition, z.number()).describe("How many findings have each disposition."),
  compliance: z.array(Compliance),
  runs: z.array(ChildSummary).describe("The latest 50, oldest first."),
  escalations: z.array(EscalationRecord),
});
export type QuestRecord = z.infer<typeof QuestRecord>;
