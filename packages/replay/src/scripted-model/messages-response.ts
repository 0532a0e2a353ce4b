import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { Reply } from "../scenario/play.ts";
import { apiUsage } from "../scenario/usage.ts";
import type { MessagesRequest } from "./messages-request.ts";

export function sendReply(response: ServerResponse, { model, stream }: MessagesRequest, reply: Reply): void {
  const message = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model };
  const stopReason = reply.calls.length > 0 ? "tool_use" : "end_turn";
  const blocks = blocksOf(reply);
  if (!stream) {
    const content = blocks.map(({ whole }) => whole);
    sendJson(response, 200, { ...message, content, stop_reason: stopReason, usage: apiUsage(reply.usage) });
    return;
  }

  const send = (type: string, data: object) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
  response.writeHead(200, { "content-type": "text/event-stream" });
  send("message_start", { message: { ...message, content: [], usage: apiUsage({ ...reply.usage, output: 1 }) } });
  for (const [index, { empty, delta }] of blocks.entries()) {
    send("content_block_start", { index, content_block: empty });
    send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  send("message_delta", { delta: { stop_reason: stopReason }, usage: { output_tokens: reply.usage.output } });
  send("message_stop", {});
  response.end();
}

export function sendError(
  response: ServerResponse,
  { status, type, message }: { status: number; type: string; message: string },
): void {
  // Spares tests the client's back-off.
  response.setHeader("x-should-retry", "false");
  sendJson(response, status, { type: "error", error: { type, message } });
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function blocksOf({ text, calls }: Reply): { whole: object; empty: object; delta: object }[] {
  const said = {
    whole: { type: "text", text },
    empty: { type: "text", text: "" },
    delta: { type: "text_delta", text },
  };
  const called = calls.map((call) => ({
    whole: { type: "tool_use", ...call },
    empty: { type: "tool_use", ...call, input: {} },
    delta: { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
  }));
  return text ? [said, ...called] : called;
}
