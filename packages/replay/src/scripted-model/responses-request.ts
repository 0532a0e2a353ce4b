import { z } from "zod";
import type { MessagesRequest } from "./messages-request.ts";

const Parts = z.union([z.string(), z.array(z.looseObject({ type: z.string(), text: z.string().optional() }))]);

const PlainTool = z.looseObject({
  type: z.string(),
  name: z.string().optional(),
  description: z.string().optional(),
  parameters: z.unknown().optional(),
});
const Tool = PlainTool.extend({ tools: z.array(PlainTool).optional() });

const Item = z.looseObject({
  type: z.string().default("message"),
  role: z.string().optional(),
  content: Parts.nullish(),
  call_id: z.string().optional(),
  name: z.string().optional(),
  namespace: z.string().nullish(),
  input: z.string().optional(),
  output: Parts.optional(),
  tools: z.array(Tool).optional(),
});
type Item = z.infer<typeof Item>;

const ResponsesRequest = z.looseObject({
  model: z.string(),
  instructions: z.string().optional(),
  tools: z.array(Tool).nullish(),
  input: z.array(Item),
});

/** The namespace that holds the tools which need none. */
const DEFAULT_NAMESPACE = "functions";

/** A request of the Responses API. A tool in a namespace is named `NAMESPACE__TOOL`. */
export function fromResponsesRequest(body: unknown): MessagesRequest {
  const { model, instructions, tools, input } = ResponsesRequest.parse(body);
  // Tools also come as an item of their own, and as the result of a search.
  const added = input.flatMap((item) => item.tools ?? []);
  const messages: MessagesRequest["messages"] = [];
  for (const { role, blocks } of input.flatMap(messageOf)) {
    // The items of one reply are one message there.
    const last = messages.at(-1);
    if (role === "assistant" && last?.role === role && Array.isArray(last.content)) last.content.push(...blocks);
    else messages.push({ role, content: blocks });
  }
  return { model, system: instructions || [], tools: flattened([...(tools ?? []), ...added]), messages };
}

function flattened(tools: z.infer<typeof Tool>[]): MessagesRequest["tools"] {
  return tools.flatMap((group) =>
    (group.tools ?? [group]).map(({ type, name = type, description, parameters }) => ({
      name: fullName(name, group.tools && group.name),
      kind: type,
      description,
      input_schema: type === "custom" ? { input: "Free text, in this one field." } : parameters,
    })),
  );
}

function fullName(name: string, namespace: string | null | undefined): string {
  return namespace && namespace !== DEFAULT_NAMESPACE ? `${namespace}__${name}` : name;
}

function messageOf(item: Item) {
  const { type, role = "user", content, call_id, name = "tool_search", namespace, input, output, tools } = item;
  if (type === "message") {
    const blocks = typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
    return [{ role, blocks }];
  }
  if (type.endsWith("_call")) {
    return [{ role: "assistant", blocks: [{ type: "tool_use", id: call_id, name: fullName(name, namespace), input }] }];
  }
  if (!type.endsWith("_output")) return [];
  const found = flattened(tools ?? []).map((tool) => tool.name);
  return [{ role, blocks: [{ type: "tool_result", tool_use_id: call_id, content: output ?? found.join(" ") }] }];
}
