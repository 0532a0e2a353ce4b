import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import type { ApiFault, Usage } from "../scenario/scenario.ts";
import type { Reply } from "../scenario/script-runner.ts";
import type { ToolCall } from "../scenario/tool-calls.ts";
import type { MessagesRequest } from "./messages-request.ts";
import { sendJson } from "./messages-response.ts";

/** Streams a reply as the Responses API does, which gives usage only at the end. */
export async function sendReply(response: ServerResponse, request: MessagesRequest, reply: Reply): Promise<void> {
  const { text, calls, usage, thinkMs } = reply;
  const { id, send } = openStream(response);
  if (thinkMs) await sleep(thinkMs);
  const said = { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] };
  for (const item of [...(text ? [said] : []), ...calls.map((call) => itemOf(call, request))]) {
    send("response.output_item.done", { item });
  }
  send("response.completed", { response: { id, status: "completed", usage: apiUsage(usage) } });
  response.end();
}

export function sendFault(response: ServerResponse, fault: ApiFault): void {
  if (fault.fault !== "prompt-too-long") {
    const { status, ...error } = apiError(fault);
    sendJson(response, status, { error });
    return;
  }
  const { id, send } = openStream(response);
  const error = { code: "context_length_exceeded", message: "Your input exceeds the context window of this model." };
  send("response.failed", { response: { id, status: "failed", error } });
  response.end();
}

function apiError(fault: ApiFault) {
  switch (fault.fault) {
    case "usage-limit": {
      const { wording, text, resetsInSeconds = 1 } = fault;
      if (wording === "429") {
        return { status: 429, type: "tokens", code: "rate_limit_exceeded", message: text ?? "Rate limit exceeded" };
      }
      const message = text ?? "The usage limit has been reached";
      const resets_at = Math.ceil(Date.now() / 1000 + resetsInSeconds);
      return { status: 429, type: "usage_limit_reached", message, plan_type: "plus", resets_at };
    }
    case "outage":
      return fault.status === 529
        ? { status: 503, type: "server_error", code: "server_is_overloaded", message: "The server is overloaded." }
        : { status: 500, type: "server_error", message: "The server had an error while processing your request." };
    case "no-credit":
      return {
        status: 429,
        type: "insufficient_quota",
        code: "insufficient_quota",
        message: "You exceeded your current quota, please check your plan and billing details.",
      };
    default:
      return {
        status: 401,
        type: "invalid_request_error",
        code: "invalid_api_key",
        message: "Incorrect API key provided.",
      };
  }
}

function openStream(response: ServerResponse) {
  const id = `resp_${randomUUID()}`;
  const send = (type: string, fields: object) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("response.created", { response: { id, status: "in_progress" } });
  return { id, send };
}

function itemOf({ id: call_id, name: fullName, input }: ToolCall, { tools }: MessagesRequest): object {
  if (fullName === "tool_search") return { type: "tool_search_call", call_id, execution: "client", arguments: input };
  const [, namespace, name = fullName] = /^(mcp__.+?|[^_].*?)__(.+)$/.exec(fullName) ?? [];
  const takesText = tools.some((tool) => tool.name === fullName && tool.kind === "custom");
  return takesText
    ? { type: "custom_tool_call", call_id, namespace, name, input: String(input.input) }
    : { type: "function_call", call_id, namespace, name, arguments: JSON.stringify(input) };
}

/** Here the input count includes what was read from the cache and written to it. */
function apiUsage({ input, output, cacheWrite, cacheRead }: Usage) {
  const allInput = input + cacheWrite + cacheRead;
  return {
    input_tokens: allInput,
    input_tokens_details: { cached_tokens: cacheRead, cache_write_tokens: cacheWrite },
    output_tokens: output,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: allInput + output,
  };
}
