import { z } from "zod";
import { CampaignPlan, Domain, IntentBrief, PlannedChild, ReviewArea } from "../agents/campaign-reports.ts";
import { Commitment } from "../agents/commitments.ts";
import { Charter } from "../agents/quest-reports.ts";
import { CheckAt } from "../agents/run-reports.ts";
import { Deliver } from "../api/inputs.ts";
import { Agent } from "../records/agent.ts";
import { CheckRecord } from "../records/checks.ts";
import { PullRequest } from "../records/delivery.ts";
import { OldTests, Picture, Proof, Verdict } from "../records/proof.ts";
import { Reason, Status } from "../records/status.ts";
import { ChildState, GateResult, Stage } from "../records/work/campaign.ts";
import { EscalationRecord, WorkFields } from "../records/work/fields.ts";
import { Compliance, Disposition, Finding, Tick } from "../records/work/quest.ts";
import { Phase, Review, Task } from "../records/work/run.ts";

/** Increases when a field is removed or changes its meaning, and not for a new field or type. */
export const TRACE_VERSION = 1;

const text = z.string();

export const TraceEnvelope = z.object({
  traceVersion: z.literal(TRACE_VERSION),
  id: text,
  campaignId: text.nullable(),
  questId: text.nullable(),
  runId: text.nullable(),
  taskId: text.nullable(),
  agentId: text.nullable(),
});

const line = <T extends string, F extends z.ZodRawShape>(type: T, fields: F) =>
  z.object({ type: z.literal(type), ...TraceEnvelope.shape, ...fields });

const { kind, repos, prs, proposedPrs, offers, branches, activeAgents, successor, ...ownFields } = WorkFields.shape;

const commonFields = {
  ...ownFields,
  parentId: text.nullable(),
  /** The words of the user, at whichever level they were given. */
  intent: text,
  surface: text,
  requester: z.object({ user: text.nullable(), account: text.nullable() }),
  /** How many of its own agents were a second or later attempt. */
  retries: z.number(),
};

const heads = z.record(text, text);

/** The review of a run or a campaign that a line belongs to, from 1. */
const judged = { review: z.number(), heads };

/** Every type of line but `event`, before its payloads are marked. */
export const TraceRecord = z.discriminatedUnion("type", [
  line("run", {
    ...commonFields,
    instruction: text,
    deliver: Deliver,
    phase: Phase,
    fromRunId: text.nullable(),
    worker: text.nullable(),
    attended: z.boolean(),
    role: text.nullable(),
    verifiesId: text.nullable(),
    verifiesPr: z.number().nullable(),
  }),
  line("quest", {
    ...commonFields,
    instruction: text,
    charter: Charter.nullable(),
    compliance: z.array(Compliance),
    rollup: z.object({
      ticks: z.number(),
      prs: z.number(),
      findings: z.partialRecord(Disposition, z.number()),
      runs: z.partialRecord(Status, z.number()),
    }),
    pauseReason: Reason.nullable(),
    lastProgressAt: text.nullable(),
  }),
  line("campaign", {
    ...commonFields,
    input: text,
    stage: Stage,
    research: z.array(z.object({ repo: text, summary: text })),
    domains: z.array(Domain),
    routing: z.array(ReviewArea),
  }),
  line("repo", {
    repo: text,
    path: text,
    base: text,
    baseCommit: text,
    checks: z.array(text),
    headCommit: text.nullable(),
    branch: text.nullable(),
    deliveredCommit: text.nullable(),
  }),
  line("agent", { ...Agent.shape, brief: z.unknown(), outcome: z.unknown() }),
  line("task", {
    ...Task.omit({ runId: true }).shape,
    instruction: text,
    verify: z.array(text),
    checkAt: CheckAt,
    replaced: z.boolean(),
    ownerAgentId: text.nullable(),
    startCommit: text.nullable(),
    commit: text.nullable(),
    touchedFiles: z.array(text).nullable(),
    checkIds: z.array(text),
    reviewState: z.enum(["not-reviewed", "changes-requested", "passed"]),
  }),
  line("check", CheckRecord.omit({ id: true }).shape),
  line("review", { ...Review.shape, heads }),
  line("message", { from: text, to: text, messageType: text, body: text, delivered: z.boolean() }),
  line("escalation", EscalationRecord.shape),
  line("blocker", { at: text, reason: Reason }),
  line("commit", {
    repo: text,
    commit: text,
    parents: z.array(text),
    committedAt: text,
    author: text,
    message: text,
    touchedFiles: z.array(text),
  }),
  line("pr", PullRequest.shape),
  line("issue", { url: text, number: z.number() }),
  line("tick", { ...Tick.shape, heads }),
  line("finding", Finding.shape),
  line("brief", { version: z.number(), ...IntentBrief.shape }),
  line("plan", { round: z.number(), ...CampaignPlan.shape }),
  line("gate", GateResult.shape),
  line("child", { ...PlannedChild.shape, round: z.number(), state: ChildState, childId: text.nullable() }),
  line("commitment", { ...Commitment.omit({ id: true }).shape, commitmentId: text }),
  line("proof", Proof.shape),
  line("picture", { ...Picture.omit({ id: true }).shape, pictureId: text }),
  line("verdict", { ...Verdict.shape, ...judged, briefVersion: z.number().optional() }),
  line("old-tests", { ...OldTests.shape, ...judged }),
  line("observation", { text, ...judged }),
  line("gap", { repo: text, why: text }),
  line("end", { lines: z.number(), payloads: z.boolean() }),
]);
export type TraceRecord = z.infer<typeof TraceRecord>;
