import { z } from "zod";
import { Domain, GateReport, IntentBrief, PlannedChild, ReviewArea } from "../../agents/campaign-reports.ts";
import { Assessment } from "../proof.ts";
import { ChildSummary, EscalationRecord, WorkFields } from "./fields.ts";

export const Stage = z.enum(["Understand", "Brief", "Plan", "Execute", "Review", "Deliver"]);
export type Stage = z.infer<typeof Stage>;

/** `version` counts the versions of the brief or of the plan. */
export const GateResult = GateReport.extend({ gate: z.enum(["brief", "plan"]), version: z.number() });
export type GateResult = z.infer<typeof GateResult>;

/**
 * - `landed`: it ended without failing, and whatever it changed is on the campaign's branch.
 * - `cut`: a cap cut it short or never let it start.
 * - `replaced`: a later plan took its place.
 */
export const ChildState = z.enum(["pending", "launched", "landed", "failed", "cut", "skipped", "replaced"]);
export type ChildState = z.infer<typeof ChildState>;

export const CampaignChild = PlannedChild.extend({
  round: z.number(),
  state: ChildState,
  work: ChildSummary.nullable().describe("Its run or quest, once it is launched."),
  runs: z.array(ChildSummary).describe("A quest's own runs."),
});
export type CampaignChild = z.infer<typeof CampaignChild>;

export const CampaignRecord = WorkFields.extend({
  kind: z.literal("campaign"),
  input: z.string(),
  stage: Stage,
  domains: z.array(Domain),
  brief: IntentBrief.extend({ version: z.number() }).nullable().describe("The newest version that passed its gate."),
  gates: z.array(GateResult),
  children: z.array(CampaignChild),
  deferred: z
    .array(z.object({ commitmentId: z.string(), reason: z.string() }))
    .describe("The commitments that the newest plan deferred."),
  escalations: z.array(EscalationRecord),
  ...Assessment.shape,
  routing: z.array(ReviewArea),
});
export type CampaignRecord = z.infer<typeof CampaignRecord>;
