import { z } from "zod";
import { Charter } from "../agents/quest-reports.ts";
import { Decision, Escalation } from "../agents/run-reports.ts";
import { CheckpointAction } from "../api/inputs.ts";
import { Usage } from "./agent.ts";
import { CheckResult } from "./checks.ts";
import { Branch, PullRequest } from "./delivery.ts";
import { Approver } from "./offer.ts";
import { Proof, Verdict } from "./proof.ts";
import { Reason, Status } from "./status.ts";
import { Told } from "./told.ts";
import { GateResult, Stage } from "./work/campaign.ts";
import { Disposition, Tick } from "./work/quest.ts";
import { Checkpoint, Phase, Review, TaskState } from "./work/run.ts";

const Envelope = z.object({
  seq: z.number(),
  at: z.string(),
  campaignId: z.string().nullable(),
  questId: z.string().nullable(),
  runId: z.string().nullable(),
  taskId: z.string().nullable(),
  agentId: z.string().nullable(),
});

const event = <K extends string, D extends z.ZodRawShape>(kind: K, data: D) =>
  Envelope.extend({ kind: z.literal(kind), data: z.object(data) });

const text = z.string();
const callId = text
  .optional()
  .describe("Pairs a call with its result. Without it, results come in the order of their calls.");

export const WorkEvent = z.discriminatedUnion("kind", [
  event("work.created", { title: text }),
  event("work.status", { from: Status, to: Status, reason: Reason.nullable() }),
  event("work.notice", { message: text }),
  event("work.approved", {
    by: Approver,
    repos: z.array(z.object({ repo: text, commit: text, tree: text.nullable() })),
  }),
  event("work.told", { kind: Told.shape.kind, text }),
  event("work.dropped", { what: z.enum(["transcripts", "saved-refs"]) }),
  event("run.placed", { worker: text }),
  event("run.phase", { phase: Phase }),
  event("plan.made", { summary: text, taskIds: z.array(text) }),
  event("task.state", { title: text, state: TaskState, attempt: z.number(), note: text.nullable() }),
  event("agent.started", {
    role: text,
    job: text,
    attempt: z.number(),
    resumed: z.boolean(),
    fallback: text.optional().describe("The fallback runtime, if the process runs there."),
  }),
  event("agent.doctrine", { name: text, hash: text }),
  event("agent.text", { text }),
  event("agent.tool-call", { tool: text, input: text, callId }),
  event("agent.tool-result", { text, isError: z.boolean(), callId }),
  event("agent.report-refused", { why: text }),
  event("agent.ended", { role: text, job: text, state: text, detail: text, usage: Usage }),
  event("agent.dropped", { events: z.number().describe("How many events of its output `gc` deleted.") }),
  event("message.sent", { to: text, type: text, body: text }),
  event("base.tried", {
    repo: text,
    setup: z.array(text),
    checks: z.array(text),
    red: z.array(text).describe("The checks that fail on the base."),
    code: text.nullable().describe("The reason code of what keeps coders from starting, if anything does."),
  }),
  event("check.ended", CheckResult.shape),
  event("proof.ended", Proof.omit({ runs: true }).shape),
  event("review.ended", Review.shape),
  event("decision.made", { role: text, question: text, ...Decision.shape }),
  event("decision.skipped", { question: text, why: text.describe("Why no lead's decision could change anything.") }),
  event("checkpoint.reached", Checkpoint.shape),
  event("checkpoint.decided", { action: CheckpointAction, goal: text.nullable() }),
  // With what the leads have added, the question may be longer than an agent's own.
  event("escalation.raised", { kind: Escalation.shape.kind, question: text }),
  event("quest.refined", Charter.shape),
  event("tick.started", { number: z.number() }),
  event("tick.ended", Tick.shape),
  event("finding.state", { key: text, title: text, disposition: Disposition, why: text.nullable() }),
  event("campaign.stage", { stage: Stage }),
  event("brief.written", { version: z.number(), goal: text, commitments: z.number() }),
  event("gate.ended", GateResult.shape),
  event("campaign.planned", { round: z.number(), keys: z.array(text) }),
  event("intent.reviewed", { verdicts: z.array(Verdict) }),
  event("branch.delivered", Branch.shape),
  event("pr.opened", PullRequest.shape),
  event("pr.changed", PullRequest.shape),
]);
export type WorkEvent = z.infer<typeof WorkEvent>;

/** An event before the log gives it its envelope. */
export type EventBody = WorkEvent extends infer E ? (E extends WorkEvent ? Pick<E, "kind" | "data"> : never) : never;

/** What agents print. It is most of the log, so a reader can leave it out. */
export const outputKinds = ["agent.text", "agent.tool-call", "agent.tool-result"] as const;

export const isOutput = ({ kind }: Pick<WorkEvent, "kind">): boolean => outputKinds.some((output) => output === kind);

/** One frame of `/api/live`: events in order, none missed since the last frame. */
export const LiveFrame = z.object({ events: z.array(WorkEvent) });
export type LiveFrame = z.infer<typeof LiveFrame>;
