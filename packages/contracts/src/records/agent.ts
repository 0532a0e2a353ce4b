import { z } from "zod";

/** `tokens` is input, output and cache writes. */
export const Usage = z.object({
  tokens: z.number(),
  cacheReadTokens: z.number(),
  costUsd: z.number().describe("The cost of the tokens whose price is known."),
  unpricedTokens: z
    .number()
    .default(0)
    .describe("The part of `tokens` whose price is unknown, and so is not in `costUsd`."),
});
export type Usage = z.infer<typeof Usage>;

export const RuntimeAndModel = z.object({
  runtime: z.string().describe("Its name in settings, such as `claude` or `codex`."),
  model: z.string().nullable().describe("Null if none was chosen and the runtime has not named one."),
});
export type RuntimeAndModel = z.infer<typeof RuntimeAndModel>;

/** Both cover the work's descendants. */
export const Credits = z.object({
  builtBy: z
    .array(RuntimeAndModel)
    .default([])
    .describe("Who has edited code for it, or for the work that it retries."),
  reviewedBy: z.array(RuntimeAndModel).default([]).describe("Who has finished a review of it."),
});
export type Credits = z.infer<typeof Credits>;

export const Agent = z.object({
  id: z.string(),
  role: z.string(),
  job: z.string(),
  taskId: z.string().nullable(),
  attempt: z.number(),
  state: z
    .string()
    .describe("`running`, `interrupted`, or how it ended: `reported`, `escalated`, or the kind of failure."),
  runtime: RuntimeAndModel.shape.runtime.default("claude"),
  model: RuntimeAndModel.shape.model,
  earlierRuntimes: z.array(RuntimeAndModel).default([]).describe("Where it worked before it moved to a fallback."),
  worker: z.string().nullable().default(null).describe("The worker that it runs on, and that has its worktree."),
  worktree: z.string(),
  doctrine: z.array(z.object({ name: z.string(), hash: z.string() })),
  usage: Usage,
  startedAt: z.string(),
  endedAt: z.string().nullable(),
});
export type Agent = z.infer<typeof Agent>;

export const AgentResult = z
  .enum(["passed", "checks-failed", "sent-back", "changed-nothing", "found-blockers"])
  .describe(
    "What came of its report. Edits passed, failed a check or a hook, were sent back for what they must not publish, or changed nothing. A review or a gate passed, or found blockers.",
  );
export type AgentResult = z.infer<typeof AgentResult>;

export const AgentWithResult = Agent.extend({
  result: AgentResult.nullable().describe("Null until it is known, and for a job that neither edits nor judges."),
});
export type AgentWithResult = z.infer<typeof AgentWithResult>;
