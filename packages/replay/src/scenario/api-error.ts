import type { ApiFault } from "./scenario.ts";

/** A fault from both sides: what the Messages API answers, and what `claude` then prints. */
interface ApiError {
  status: number;
  type: string;
  message: string;
  printed: { error: string; text: string };
  /** In Unix seconds. */
  resetsAt?: number;
}

export function apiError(fault: ApiFault): ApiError {
  switch (fault.fault) {
    case "usage-limit":
      return usageLimit(fault);
    case "outage": {
      const { status = 500 } = fault;
      const [type, message] =
        status === 529 ? ["overloaded_error", "Overloaded"] : ["api_error", "Internal server error"];
      const text = `API Error: ${status} ${message}. This is a server-side issue, usually temporary.`;
      return { status, type, message, printed: { error: "server_error", text } };
    }
    case "logged-out":
      return {
        status: 401,
        type: "authentication_error",
        message: "invalid x-api-key",
        printed: { error: "authentication_failed", text: "Invalid API key · Fix external API key" },
      };
    case "no-credit":
      return invalidRequest("Your credit balance is too low to access the Anthropic API.", {
        error: "billing_error",
        text: "Credit balance is too low",
      });
    case "prompt-too-long":
      return invalidRequest("prompt is too long: 1100000 tokens > 1000000 maximum", {
        error: "invalid_request",
        text: "Prompt is too long",
      });
  }
}

function invalidRequest(message: string, printed: ApiError["printed"]): ApiError {
  return { status: 400, type: "invalid_request_error", message, printed };
}

function usageLimit(fault: Extract<ApiFault, { fault: "usage-limit" }>): ApiError {
  const resetsAt = Math.ceil(Date.now() / 1000 + (fault.resetsInSeconds ?? 1));
  // Wordings that name a minute round up, so that they never name the past.
  const minute = new Date(Math.ceil(resetsAt / 60) * 60_000);
  const rateLimit = (message: string, text = message): ApiError => ({
    status: 429,
    type: "rate_limit_error",
    message: fault.text ?? message,
    printed: { error: "rate_limit", text: fault.text ?? text },
  });

  switch (fault.wording ?? "event") {
    case "event":
      return { ...rateLimit(`You've hit your limit · resets ${clockTime(minute)} (UTC)`), resetsAt };
    case "clock":
      return rateLimit(`You've hit your limit · resets ${clockTime(minute)} (UTC)`);
    case "unix":
      return rateLimit(`Claude AI usage limit reached|${resetsAt}`);
    case "429":
      return rateLimit("Rate limit exceeded", "API Error: Request rejected (429) · Rate limit exceeded");
    case "api": {
      const when = minute.toISOString().slice(0, 16).replace("T", " at ");
      const message =
        fault.text ?? `You have reached your specified API usage limits. You will regain access on ${when} UTC.`;
      return invalidRequest(message, { error: "unknown", text: `API Error: 400 ${message}` });
    }
  }
}

function clockTime(date: Date): string {
  const hours = date.getUTCHours();
  return `${hours % 12 || 12}:${String(date.getUTCMinutes()).padStart(2, "0")}${hours < 12 ? "am" : "pm"}`;
}
