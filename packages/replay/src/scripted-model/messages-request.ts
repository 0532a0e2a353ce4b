import { z } from "zod";
import type { ToolResult } from "../scenario/tool-calls.ts";

const Text = z.union([z.string(), z.array(z.looseObject({ type: z.string(), text: z.string().optional() }))]);

const Block = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  id: z.string().optional(),
  name: z.string().optional(),
  tool_use_id: z.string().optional(),
  content: Text.optional(),
  is_error: z.boolean().optional(),
});

const Tool = z.looseObject({
  name: z.string(),
  description: z.string().optional(),
  input_schema: z.unknown().optional(),
});

export const MessagesRequest = z.looseObject({
  model: z.string(),
  stream: z.boolean().optional(),
  system: Text.optional(),
  tools: z.array(Tool).default([]),
  messages: z.array(z.looseObject({ role: z.string(), content: z.union([z.string(), z.array(Block)]) })),
});
export type MessagesRequest = z.infer<typeof MessagesRequest>;

/** The texts that the user sent, without tool results. */
export function userTexts({ messages }: MessagesRequest): string[] {
  return messages.filter(({ role }) => role === "user").flatMap(({ content }) => textsOf(content));
}

export function resultOf({ messages }: MessagesRequest, callId: string): ToolResult | undefined {
  const block = messages.flatMap(({ content }) => blocksOf(content)).find(({ tool_use_id }) => tool_use_id === callId);
  return block && { text: textsOf(block.content ?? "").join("\n"), isError: block.is_error ?? false };
}

export function blocksOf(content: string | z.infer<typeof Block>[]): z.infer<typeof Block>[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function textsOf(content: z.infer<typeof Text>): string[] {
  return blocksOf(content).flatMap(({ text }) => text ?? []);
}
