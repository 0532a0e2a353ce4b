import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { blocksOf, stopReasonOf, streamOf } from "../scenario/reply-stream.ts";
import type { Reply } from "../scenario/script-runner.ts";
import { apiUsage } from "../scenario/usage.ts";
import type { MessagesRequest } from "./messages-request.ts";

export async function sendReply(response: ServerResponse, { model, stream }: MessagesRequest, reply: Reply) {
  const id = `msg_${randomUUID()}`;
  if (!stream) {
    const content = blocksOf(reply).map(({ whole }) => whole);
    const message = { id, type: "message", role: "assistant", model, content };
    return sendJson(response, 200, { ...message, stop_reason: stopReasonOf(reply), usage: apiUsage(reply.usage) });
  }

  response.writeHead(200, { "content-type": "text/event-stream" });
  for await (const event of streamOf(reply, id, model)) {
    if (response.destroyed) return;
    response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  }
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

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}
