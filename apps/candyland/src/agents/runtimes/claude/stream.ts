import { z } from "zod";

/** A field that is absent or of an unexpected type must not make the whole line unreadable. */
const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);
const amount = z.int().min(0).catch(0);

const TokenCounts = z.object({
  input_tokens: amount,
  output_tokens: amount,
  cache_creation_input_tokens: amount,
  cache_read_input_tokens: amount,
  cache_creation: lenient(z.object({ ephemeral_1h_input_tokens: amount })),
  speed: lenient(z.string()),
});
export type TokenCounts = z.infer<typeof TokenCounts>;

const ContentBlock = z.object({
  type: z.string(),
  id: lenient(z.string()),
  tool_use_id: lenient(z.string()),
  text: lenient(z.string()),
  name: lenient(z.string()),
  input: z.unknown().optional(),
  content: lenient(z.union([z.string(), z.array(z.object({ type: z.string(), text: lenient(z.string()) }))])),
  is_error: lenient(z.boolean()),
});
export type ContentBlock = z.infer<typeof ContentBlock>;

const ContentBlocks = z.array(ContentBlock.catch({ type: "unreadable" })).catch([]);

const Result = z.object({
  type: z.literal("result"),
  subtype: lenient(z.string()),
  is_error: lenient(z.boolean()),
  terminal_reason: lenient(z.string()),
  startup_failure_reason: lenient(z.string()),
  api_error_status: lenient(z.number()),
  api_error_code: lenient(z.string()),
  result: lenient(z.string()),
  errors: lenient(z.array(z.string())),
  permission_denials: lenient(z.array(z.object({ tool_name: z.string(), tool_input: z.unknown().optional() }))),
  /** Of this process alone. */
  usage: lenient(TokenCounts),
  /** These two are cumulative across `--resume`. */
  total_cost_usd: lenient(z.number().min(0)),
  modelUsage: lenient(
    z.record(z.string(), z.object({ inputTokens: amount, outputTokens: amount, cacheCreationInputTokens: amount })),
  ),
});
export type Result = z.infer<typeof Result>;

/**
 * The API's own events, which `--include-partial-messages` passes on. Only the last has a reply's true output count.
 */
const ApiEvent = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("message_start"),
    message: z.object({ id: z.string(), model: lenient(z.string()), usage: TokenCounts }),
  }),
  z.object({
    type: z.literal("content_block_delta"),
    delta: z.object({ text: z.string().optional(), partial_json: z.string().optional() }),
  }),
  z.object({ type: z.literal("message_delta"), usage: TokenCounts }),
]);
export type ApiEvent = z.infer<typeof ApiEvent>;

const StreamEvent = z.discriminatedUnion("type", [
  z.discriminatedUnion("subtype", [
    z.object({
      type: z.literal("system"),
      subtype: z.literal("init"),
      model: lenient(z.string()),
      mcp_servers: lenient(z.array(z.object({ name: z.string(), status: z.string() }))),
    }),
    /** It has no status if there was no connection. */
    z.object({ type: z.literal("system"), subtype: z.literal("api_retry"), error_status: lenient(z.number()) }),
    z.object({ type: z.literal("system"), subtype: z.literal("compact_boundary") }),
    z.object({ type: z.literal("system"), subtype: z.literal("permission_denied"), tool_use_id: z.string() }),
    /** claude's guess at thinking, whose text the API may withhold. */
    z.object({ type: z.literal("system"), subtype: z.literal("thinking_tokens"), estimated_tokens_delta: amount }),
  ]),
  z.object({ type: z.literal("stream_event"), event: ApiEvent }),
  z.object({
    type: z.literal("assistant"),
    /** Set by claude itself, on a message that stands for a failed request. */
    error: lenient(z.string()),
    message: z.object({
      id: lenient(z.string()),
      model: lenient(z.string()),
      usage: lenient(TokenCounts),
      content: ContentBlocks,
    }),
  }),
  z.object({ type: z.literal("user"), message: z.object({ content: ContentBlocks }) }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({ status: z.string(), resetsAt: lenient(z.number()) }),
  }),
  Result,
]);
export type StreamEvent = z.infer<typeof StreamEvent>;

/** One line of `--output-format stream-json`. Kinds that we have no use for are `ignored`. */
export function parseLine(line: string): StreamEvent | { type: "ignored" } | { type: "not-json" } {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return { type: "not-json" };
  }
  return StreamEvent.safeParse(json).data ?? { type: "ignored" };
}
