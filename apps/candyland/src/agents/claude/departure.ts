import type { Exit } from "@candyland/process";
import { excerpt } from "../../text.ts";
import type { Departure } from "../runtime.ts";
import { fromEpoch, parseResetTime } from "./reset-time.ts";
import type { Result } from "./stream.ts";

type Cause = Departure["cause"];

/** What claude itself said about how things went. Nothing here comes from the model or from a tool. */
export interface Signs {
  result?: Result;
  /** The `error` field of the last reply. */
  replyError?: string;
  /** The last word on the subscription's limit, if it was a rejection. */
  rejection?: { resetsAt?: number };
  failedServers: string[];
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
  [/credit balance|billing/i, "billing"],
  [
    /usage limit|rate.?limit|limit (reached|exceeded|will reset)|(hit|reached) your .{0,30}limit|out of .{0,20}usage/i,
    "usage-limit",
  ],
  [/not logged in|\/login|invalid api key|token (has )?(expired|revoked)|authentication/i, "login"],
  [/prompt is too long/i, "prompt-too-long"],
  [
    /overloaded|API Error: 5\d\d|connection (error|refused)|unable to connect|request timed out|ECONN|ENOTFOUND|ETIMEDOUT/i,
    "outage",
  ],
];

function byStatus(status: number | undefined): Cause | undefined {
  if (status === 401) return "login";
  if (status === 402) return "billing";
  if (status === 404) return "bad-model";
  if (status === 429) return "usage-limit";
  return status !== undefined && (status >= 500 || status === 408) ? "outage" : undefined;
}

function byFields({ result, replyError, rejection }: Signs): Cause | undefined {
  if (result?.subtype === "error_max_turns" || result?.terminal_reason === "max_turns") return "turns";
  if (result?.terminal_reason === "prompt_too_long") return "prompt-too-long";
  if (result?.startup_failure_reason === "resume_target_not_found") return "conversation-lost";
  if (rejection) return "usage-limit";
  return byReplyError[replyError ?? ""] ?? byStatus(result?.api_error_status);
}

/** Structured fields decide first, then the text of an error result. */
export function classify(signs: Signs, exit: Exit & { stderr: string }, now: number): Departure {
  const { result, failedServers, rejection } = signs;
  if (failedServers.length > 0) {
    return { cause: "tools-down", detail: `the MCP server ${failedServers.join(" and ")} failed to connect.` };
  }
  const errorText = result?.is_error ? [result.result, ...(result.errors ?? [])].filter(Boolean).join("\n") : "";
  const ending = exit.signal ? `it was ended by ${exit.signal}` : `it exited with code ${exit.code}`;
  const detail = excerpt(errorText || `${ending}. ${exit.stderr}`.trim(), 2000);
  const cause =
    byFields(signs) ??
    byErrorText.find(([pattern]) => pattern.test(errorText))?.[1] ??
    (!result && /^No conversation found/m.test(exit.stderr) ? "conversation-lost" : undefined) ??
    (result && !result.is_error ? "completed" : "crash");
  if (cause !== "usage-limit") return { cause, detail };
  const resetAt = rejection?.resetsAt ? fromEpoch(rejection.resetsAt) : parseResetTime(errorText, now);
  return { cause, detail: errorText ? detail : "the subscription's limit was hit.", resetAt };
}
