import type { ToolCall, ToolResult } from "../scenario/tool-calls.ts";
import { DEFAULT_USAGE } from "../scenario/usage.ts";
import { type MessagesRequest, resultOf, userTexts } from "./messages-request.ts";
import { serveModel } from "./model-server.ts";

/** What the model has been shown so far. */
interface Chat {
  prompt: string;
  tools: string[];
  results: ToolResult[];
}

/** A model for a user's own conversation, which has no brief. `next` gives a tool call, or the closing words. */
export const startScriptedChat = (next: (chat: Chat) => Omit<ToolCall, "id"> | string) =>
  serveModel({
    answer({ body: request }) {
      const results = resultsFrom(request, 0);
      const tools = request.tools.map(({ name }) => name);
      const action = next({ prompt: userTexts(request).join("\n"), tools, results });
      const reply =
        typeof action === "string"
          ? { text: action, calls: [] }
          : { text: undefined, calls: [{ id: callId(results.length), ...action }] };
      return { kind: "reply", reply: { ...reply, usage: DEFAULT_USAGE } };
    },
  });

const callId = (index: number) => `toolu_chat_${index}`;

function resultsFrom(request: MessagesRequest, index: number): ToolResult[] {
  const result = resultOf(request, callId(index));
  return result ? [result, ...resultsFrom(request, index + 1)] : [];
}
