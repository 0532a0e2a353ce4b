import { newCallId, type ToolCall, type ToolResult } from "../scenario/tool-calls.ts";
import type { Client } from "./clients/client.ts";
import { type MessagesRequest, resultOf } from "./messages-request.ts";

/** The calls of a scenario's reply, from when they are sent in a client's own tools until they have ended. */
export class OpenCalls {
  /** `ids` are those of the client's call and of each poll. */
  private open: { call: ToolCall; ids: string[] }[] = [];

  constructor(private readonly tools: Client["tools"]) {}

  send(calls: ToolCall[], request: MessagesRequest): ToolCall[] {
    this.open = calls.map((call) => ({ call, ids: [call.id] }));
    return calls.map((call) => ({ ...this.tools.toClient(call, request), id: call.id }));
  }

  /** The calls that go on waiting for the tools that are still running. */
  polls(request: MessagesRequest): ToolCall[] {
    return this.open.flatMap(({ ids }) => {
      const latest = resultOf(request, ids.at(-1) ?? "");
      const poll = latest && this.tools.poll?.(latest);
      if (!poll) return [];
      const id = newCallId();
      ids.push(id);
      return [{ ...poll, id }];
    });
  }

  close(request: MessagesRequest): { call: ToolCall; result: ToolResult }[] {
    return this.open.splice(0).flatMap(({ call, ids }) => {
      const results = ids.flatMap((id) => resultOf(request, id) ?? []);
      const [first] = results;
      return first ? [{ call, result: this.tools.resultOf?.(call, results) ?? first }] : [];
    });
  }
}
