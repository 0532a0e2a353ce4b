import { z } from "zod";
import { Agent } from "./common.ts";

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
