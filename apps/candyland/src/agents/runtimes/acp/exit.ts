import type { StopReason } from "@agentclientprotocol/sdk";
import type { AgentExit } from "../../runtime.ts";
import { causeOfStatus } from "../shared/http-status.ts";
import { describeExit, type ProgramExit } from "../shared/program.ts";
import { parseResetTime } from "../shared/reset-time.ts";

type Cause = AgentExit["cause"];

/** The first match counts, so wording that is more exact comes before the status that it may be sent with. */
const beforeStatus: [RegExp, Cause][] = [
  [/credit balance|insufficient.(credit|balance|funds|quota)|no payment method/i, "billing"],
  [/prompt is too long|context.(window|length|limit)|too large to compact/i, "prompt-too-long"],
  [/(usage|rate).?limit|too many requests|resource.exhausted|(hit|reached) your .{0,30}limit/i, "usage-limit"],
];

const afterStatus: [RegExp, Cause][] = [
  [/billing/i, "billing"],
  [/quota/i, "usage-limit"],
  [/not logged in|api.key|authenticat|unauthorized|token (has )?(expired|revoked|refresh failed)/i, "login"],
  [/model.{0,80}(not found|does not exist)|unknown model/i, "bad-model"],
  [/overloaded|unavailable|server error|(unable to|cannot) connect|connection|timed out|ECONN|ENOTFOUND/i, "outage"],
];

/** The protocol has no codes for a model's errors, so the cause is found in their text. */
export function exitOfError(detail: string, status?: number, otherwise: Cause = "crash"): AgentExit {
  const matchIn = (table: [RegExp, Cause][]) => table.find(([pattern]) => pattern.test(detail))?.[1];
  const cause = matchIn(beforeStatus) ?? causeOfStatus(status) ?? matchIn(afterStatus) ?? otherwise;
  return cause === "usage-limit" ? { cause, detail, resetAt: parseResetTime(detail, Date.now()) } : { cause, detail };
}

export const OUT_OF_TURNS: AgentExit = { cause: "turns", detail: "it reached its limit of turns." };
export const OUT_OF_BUDGET: AgentExit = { cause: "budget", detail: "it reached its budget." };

export const exitOfStopReason: Record<StopReason, AgentExit> = {
  end_turn: { cause: "completed", detail: "it ended its turn." },
  max_turn_requests: OUT_OF_TURNS,
  max_tokens: { cause: "crash", detail: "the model's reply was cut off at its limit of tokens." },
  refusal: { cause: "crash", detail: "the model refused to go on." },
  cancelled: { cause: "crash", detail: "it cancelled its turn." },
};

const CHECK_COMMAND = "Check that its command starts it as an ACP agent, then resume.";

/** For a program that has not answered the first message. */
export const exitOfSilence = (waitedMs: number): AgentExit => ({
  cause: "cannot-start",
  detail: `it gave no answer in ACP for ${Math.round(waitedMs / 1000)} seconds.`,
  remedy: CHECK_COMMAND,
});

/** For a program that ended without an answer. */
export function exitOfProgram(exit: ProgramExit, hasSession: boolean): AgentExit {
  const { code, stderr } = exit;
  const ending = describeExit(exit);
  // A code above 128 is how a wrapper, such as the sandbox, passes on a signal.
  const hasRefused = !hasSession && code !== null && code <= 128;
  if (hasRefused && !stderr.trim()) {
    return { cause: "cannot-start", detail: `${ending} before it had opened a session.`, remedy: CHECK_COMMAND };
  }
  return { cause: hasRefused ? "cannot-start" : "crash", detail: `${ending}. ${stderr}`.trim() };
}
