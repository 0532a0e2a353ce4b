import { z } from "zod";
import type { ToolResult } from "../scenario/tool-calls.ts";

const Text = z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]);

const Block = z.looseObject({
  text: z.string().optional(),
  tool_use_id: z.string().optional(),
  content: Text.optional(),
  is_error: z.boolean().optional(),
});

export const MessagesRequest = z.looseObject({
  model: z.string(),
  stream: z.boolean().optional(),
  tools: z.array(z.looseObject({ name: z.string() })).default([]),
  messages: z.array(z.looseObject({ role: z.string(), content: z.union([z.string(), z.array(Block)]) })),
});
export type MessagesRequest = z.infer<typeof MessagesRequest>;

/** The texts that the user sent, without tool results. */
export function userTexts({ messages }: MessagesRequest): string[] {
  return messages.filter(({ role }) => role === "user").flatMap(({ content }) => textsOf(content));
}

export function workingDirectory({ messages }: MessagesRequest): string {
  const text = messages.flatMap(({ content }) => textsOf(content)).join("\n");
  return [...text.matchAll(/Primary working directory: (.+)/g)].at(-1)?.[1] ?? "";
}

export function resultOf({ messages }: MessagesRequest, callId: string): ToolResult | undefined {
  const block = messages
    .flatMap(({ content }) => (typeof content === "string" ? [] : content))
    .find(({ tool_use_id }) => tool_use_id === callId);
  return block && { text: textsOf(block.content ?? "").join("\n"), isError: block.is_error ?? false };
}

function textsOf(content: z.infer<typeof Text>): string[] {
  return typeof content === "string" ? [content] : content.flatMap(({ text }) => text ?? []);
}
