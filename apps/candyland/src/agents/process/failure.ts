import type { Settings } from "../../config/settings/settings.ts";
import type { AgentRow } from "../../store/tables/agents.ts";
import type { Failure } from "../assignment.ts";
import type { AgentExit } from "../runtime.ts";
import type { KillReason } from "./watchdog.ts";

export const isModelUnavailable = (cause: AgentExit["cause"]) => cause === "usage-limit" || cause === "outage";

const INTERRUPTIONS: KillReason[] = ["over-budget", "unknown-price", "told", "no-grant"];

const describeTimeLimit = (ms: number) => (ms < 120_000 ? `${ms / 1000} s` : `${Math.round(ms / 60_000)} minutes`);

/** What is known about a process that exited with no accepted report. */
interface ExitDetails extends AgentExit {
  killReason: KillReason | undefined;
  lastRefusal: string | undefined;
}

/** How the attempt failed, or nothing if it was only interrupted. */
export function failureOf(
  agent: AgentRow,
  { cause, detail, killReason, lastRefusal }: ExitDetails,
  { agentStallMs, agentTimeoutMs }: Settings,
): Failure | undefined {
  const failed = (cause: Failure["cause"], detail: string): Failure => ({
    kind: "failed",
    agentId: agent.id,
    cause,
    detail: `The ${agent.role} ${detail}`,
  });
  // An agent that fell silent or ran out of time while it waited for the model has not failed.
  if (isModelUnavailable(cause)) return undefined;
  if (killReason && INTERRUPTIONS.includes(killReason)) return undefined;
  if (killReason === "stall")
    return failed("stall", `stalled: it printed nothing for ${describeTimeLimit(agentStallMs)}.`);
  if (killReason === "timeout") return failed("timeout", `timed out after ${describeTimeLimit(agentTimeoutMs)}.`);
  switch (cause) {
    case "completed":
      return failed("no-report", `ended with no valid report.${lastRefusal ? ` It was told: ${lastRefusal}` : ""}`);
    case "turns":
      return failed(cause, "used up its turns before it reported.");
    case "crash":
      return failed(cause, `crashed: ${detail}`);
    case "tools-down":
    case "prompt-too-long":
      return failed(cause, `could not work: ${detail}`);
    case "conversation-lost":
      return agent.conversation === null ? failed("crash", `crashed: ${detail}`) : undefined;
    default:
      return undefined;
  }
}
