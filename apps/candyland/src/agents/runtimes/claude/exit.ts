import type { Exit } from "@candyland/process";
import type { AgentExit } from "../../runtime.ts";
import { causeOfStatus } from "../shared/http-status.ts";
import { describeExit } from "../shared/program.ts";
import { fromEpoch, parseResetTime } from "../shared/reset-time.ts";
import { mcpForbidden, startupFailures, unknownStartupFailure } from "./startup-failures.ts";
import type { Result } from "./stream.ts";

type Cause = AgentExit["cause"];

/** What claude itself said about how things went. Nothing here comes from the model or from a tool. */
export interface StreamState {
  /** Whether it printed any event. */
  hasStarted: boolean;
  result?: Result;
  /** The `error` field of the last reply. */
  replyError?: string;
  /** Set if the latest event about the subscription's limit was a rejection. */
  rejection?: { resetsAt?: number };
  /** A request that failed and has had no answer since. */
  retrying?: { status: number | undefined };
  failedServers: string[];
  /** Servers that it was given and did not even try, as when a policy filters them out. */
  absentServers: string[];
}

const byReplyError: Record<string, Cause> = {
  authentication_failed: "login",
  billing_error: "billing",
  rate_limit: "usage-limit",
  server_error: "outage",
  model_not_found: "bad-model",
};

const byErrorText: [RegExp, Cause][] = [
  [/no conversation found/i, "conversation-lost"],
  [/credit balance/i, "billing"],
  [/prompt is too long|context (window|limit)/i, "prompt-too-long"],
  [/(usage|rate).?limit|(hit|reached) your .{0,30}limit|out of .{0,20}usage/i, "usage-limit"],
  [/(?<!(token|size) )limit (reached|exceeded|will reset)/i, "usage-limit"],
  [/billing/i, "billing"],
  [/not logged in|\/login|invalid api key|token (has )?(expired|revoked)|authentication/i, "login"],
  [
    /overloaded|API Error: 5\d\d|connection (error|refused)|unable to connect|request timed out|ECONN|ENOTFOUND|ETIMEDOUT/i,
    "outage",
  ],
];

const LOG_IN = "Log in with `claude auth login`, or set a valid ANTHROPIC_API_KEY, then resume.";

/** It comes as a 429, but no wait ends it. */
const CREDITS_REQUIRED = /(usage credits|extra usage) (is |are )?required|requires (usage credits|extra usage)/i;
const BUY_CREDITS =
  "Turn on usage credits for the account and resume, or stop this work and retry it with a CANDYLAND_MODEL that your plan includes.";

/**
 * Why claude did not get as far as the model, if it did not. Some refusals, and all of older versions, are only on
 * stderr.
 */
function byStartup({ hasStarted, result }: StreamState, { code, stderr }: Exit & { stderr: string }) {
  const reason = result?.startup_failure_reason;
  if (reason) return Object.hasOwn(startupFailures, reason) ? startupFailures[reason] : unknownStartupFailure;
  if (!result && /^No conversation found/m.test(stderr)) return startupFailures.resume_target_not_found;
  if (hasStarted || code !== 1 || !stderr.trim()) return undefined;
  return /enterprise MCP config/i.test(stderr) ? mcpForbidden : unknownStartupFailure;
}

function byFields({ result, replyError, rejection, retrying }: StreamState): Cause | undefined {
  if (result?.subtype === "error_max_budget_usd") return "budget";
  if (result?.subtype === "error_max_turns" || result?.terminal_reason === "max_turns") return "turns";
  if (result?.terminal_reason === "prompt_too_long") return "prompt-too-long";
  if (rejection) return "usage-limit";
  if (retrying && !result) return causeOfStatus(retrying.status) ?? "outage";
  return byReplyError[replyError ?? ""] ?? causeOfStatus(result?.api_error_status);
}

/** Structured fields decide first, then the text of an error result. */
export function classify(state: StreamState, exit: Exit & { stderr: string }, now: number): AgentExit {
  const { result, failedServers, absentServers, rejection } = state;
  if (absentServers.length > 0) {
    return {
      ...mcpForbidden,
      detail: `it left out the MCP server ${absentServers.join(" and ")}. ${exit.stderr}`.trim(),
    };
  }
  if (failedServers.length > 0) {
    return { cause: "tools-down", detail: `the MCP server ${failedServers.join(" and ")} failed to connect.` };
  }
  const errorText = result?.is_error ? [result.result, ...(result.errors ?? [])].filter(Boolean).join("\n") : "";
  const ending = describeExit(exit);
  const detail = errorText || `${ending}. ${exit.stderr}`.trim();
  const refusal = byStartup(state, exit);
  if (refusal) return { ...refusal, detail };
  // If the limit will reset, waiting is enough, and credits would only be faster.
  if (!rejection?.resetsAt && (result?.api_error_code === "credits_required" || CREDITS_REQUIRED.test(errorText))) {
    return { cause: "billing", detail, remedy: BUY_CREDITS };
  }
  const cause =
    byFields(state) ??
    byErrorText.find(([pattern]) => pattern.test(errorText))?.[1] ??
    (result && !result.is_error ? "completed" : "crash");
  if (cause === "login") return { cause, detail, remedy: LOG_IN };
  if (cause !== "usage-limit") return { cause, detail };
  const resetAt = rejection?.resetsAt ? fromEpoch(rejection.resetsAt) : parseResetTime(errorText, now);
  return { cause, detail: errorText ? detail : "claude was refused a request.", resetAt };
}
