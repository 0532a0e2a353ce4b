import { stripVTControlCharacters } from "node:util";
import type { AgentExit } from "../../runtime.ts";
import { causeOfStatus } from "../shared/http-status.ts";
import { describeExit, type ProgramExit } from "../shared/program.ts";
import { fromEpoch, parseResetTime } from "../shared/reset-time.ts";
import { LOG_IN } from "./login.ts";
import type { RateLimits, TurnError } from "./protocol.ts";

type Cause = AgentExit["cause"];

const remedies: Partial<Record<Cause, string>> = {
  login: `${LOG_IN} or your provider's key, then resume.`,
  "cannot-start": "Correct that, so that `codex exec hello` works in the repository, then resume.",
};

export const exitFor = (cause: Cause, detail: string): AgentExit => ({ cause, detail, remedy: remedies[cause] });

/** codex calls these a usage limit too, but no wait ends them. */
const NEEDS_PAYMENT = /quota exceeded|billing details|to use Codex with your ChatGPT plan|out of credits|spend cap/i;

const byName: Record<string, Cause> = {
  usageLimitExceeded: "usage-limit",
  rateLimitExceeded: "usage-limit",
  apiKeySpendLimitExceeded: "billing",
  projectSpendLimitExceeded: "billing",
  organizationSpendLimitExceeded: "billing",
  contextWindowExceeded: "prompt-too-long",
  modelNotFound: "bad-model",
  unauthorized: "login",
  flexUnavailable: "outage",
  serverOverloaded: "outage",
  policyCapacityUnavailable: "outage",
  internalServerError: "outage",
  httpConnectionFailed: "outage",
  responseStreamConnectionFailed: "outage",
  responseStreamDisconnected: "outage",
  responseTooManyFailedAttempts: "outage",
};

const byText: [RegExp, Cause][] = [
  [/missing environment variable|log (out|in) again|sign in again|could not be refreshed/i, "login"],
  [/model\b.{0,80}(not supported|not found|does not exist)/i, "bad-model"],
  [/context (window|length|size)/i, "prompt-too-long"],
  [/rate limit/i, "usage-limit"],
  [/stream disconnected|error sending request|connection failed|timed out/i, "outage"],
];

function causeOf(info: TurnError["codexErrorInfo"], text: string): Cause {
  const [name = "", fields] = typeof info === "string" ? [info] : (Object.entries(info ?? {})[0] ?? []);
  const status = fields?.httpStatusCode;
  // A status with no meaning of its own, such as 400, shows that the model was reached.
  const stated = status && status >= 400 ? causeOfStatus(status) : byName[name];
  return stated ?? byText.find(([pattern]) => pattern.test(text))?.[1] ?? "crash";
}

/** Why a turn failed. `zone` is the time zone in which codex gives the time of a reset, if it is not our own. */
export function classifyError(error: TurnError, limits: RateLimits | undefined, now: number, zone = ""): AgentExit {
  const detail = [error.message, error.additionalDetails].filter(Boolean).join("\n");
  const cause = causeOf(error.codexErrorInfo, detail);
  if (cause !== "usage-limit") return exitFor(cause, detail);
  const resetAt = resetOfFullWindow(limits) ?? parseResetTime(asResetTime(detail, zone), now);
  return resetAt === undefined && NEEDS_PAYMENT.test(detail) ? exitFor("billing", detail) : { cause, detail, resetAt };
}

function resetOfFullWindow(limits: RateLimits | undefined): number | undefined {
  const resets = [limits?.primary, limits?.secondary].flatMap((window) =>
    window?.resetsAt && window.usedPercent >= 100 ? [fromEpoch(window.resetsAt)] : [],
  );
  return resets.length > 0 ? Math.max(...resets) : undefined;
}

/** Rewords "try again at Jan 2nd, 2027 2:26 PM" as "resets Jan 2 2:26 PM". */
const asResetTime = (text: string, zone: string) =>
  text.replace(
    /try again at (?:(\w{3} \d+)\w\w, \d{4} )?(\d+:\d\d [AP]M)/i,
    (_, date: string | undefined, time: string) => `resets ${date ?? ""} ${time} ${zone}`,
  );

/** Why codex would not log in, open the thread or start the turn. */
export function classifyRefusal(message: string): AgentExit {
  const [, servers] = message.match(/required MCP servers failed to initialize: ([\w-]+)/) ?? [];
  if (servers) return exitFor("tools-down", `the MCP server ${servers} failed to connect.`);
  const isLost = /no rollout found|failed to (load|read) (rollout|thread)|(rollout|session file).{0,300} is empty/i;
  return exitFor(isLost.test(message) ? "conversation-lost" : "cannot-start", message);
}

/** For a process that ended by itself, or was killed, with no word on its turn. */
export function classifyExit(exit: ProgramExit, hasAnswered: boolean): AgentExit {
  const { code, stderr } = exit;
  const ending = describeExit(exit);
  const refusedToStart = !hasAnswered && (code === 1 || code === 2) && stderr.trim() !== "";
  return exitFor(refusedToStart ? "cannot-start" : "crash", `${ending}. ${stripVTControlCharacters(stderr)}`.trim());
}
