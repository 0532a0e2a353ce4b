import { z } from "zod";
import { TokenTotals } from "./meter.ts";

const call = <Method extends string, Shape extends z.ZodRawShape>(method: Method, params: Shape) =>
  z.object({ method: z.literal(method), params: z.object(params) });

const item = <Type extends string, Shape extends z.ZodRawShape>(type: Type, fields: Shape) =>
  z.object({ type: z.literal(type), id: z.string(), status: z.string().optional(), ...fields });

const Content = z.array(z.object({ type: z.string(), text: z.string().optional() })).catch([]);
const FileChange = z.object({
  path: z.string(),
  kind: z.object({ move_path: z.string().nullish() }),
  diff: z.string(),
});

const ToolItem = z.discriminatedUnion("type", [
  item("commandExecution", {
    command: z.string(),
    aggregatedOutput: z.string().nullish(),
    exitCode: z.number().nullish(),
  }),
  item("fileChange", { changes: z.array(FileChange) }),
  item("mcpToolCall", {
    server: z.string(),
    tool: z.string(),
    arguments: z.unknown().optional(),
    result: z.object({ content: Content }).nullish(),
    error: z.object({ message: z.string() }).nullish(),
  }),
  item("imageView", { path: z.string() }),
  item("webSearch", { query: z.string() }),
]);
export type ToolItem = z.infer<typeof ToolItem>;

/** `codexErrorInfo` is a name, or an object whose one key is the name and whose value may have an HTTP status. */
const TurnError = z.object({
  message: z.string(),
  additionalDetails: z.string().nullish(),
  codexErrorInfo: z
    .union([z.string(), z.record(z.string(), z.object({ httpStatusCode: z.number().nullish() }))])
    .nullish()
    .catch(undefined),
});
export type TurnError = z.infer<typeof TurnError>;

const LimitWindow = z.object({ usedPercent: z.number(), resetsAt: z.number().nullish() }).nullish();
const RateLimits = z.object({ primary: LimitWindow, secondary: LimitWindow });
export type RateLimits = z.infer<typeof RateLimits>;

const Turn = z.object({ status: z.string(), error: TurnError.nullish() });

/** The notifications that we have a use for. */
export const Notification = z.discriminatedUnion("method", [
  call("item/started", { item: ToolItem }),
  call("item/completed", {
    item: z.union([ToolItem, item("agentMessage", { text: z.string() }), item("contextCompaction", {})]),
  }),
  call("thread/tokenUsage/updated", { tokenUsage: z.object({ total: TokenTotals }) }),
  call("account/rateLimits/updated", { rateLimits: RateLimits }),
  call("mcpServer/startupStatus/updated", { name: z.string(), status: z.string(), error: z.string().nullish() }),
  call("model/rerouted", { toModel: z.string() }),
  call("error", { error: TurnError }),
  call("turn/completed", { turn: Turn }),
]);

/** The requests that we can answer. */
export const Request = z.discriminatedUnion("method", [
  call("item/commandExecution/requestApproval", { itemId: z.string(), command: z.string() }),
  call("item/fileChange/requestApproval", { itemId: z.string() }),
  call("mcpServer/elicitation/request", {}),
  call("account/chatgptAuthTokens/refresh", {}),
]);

export const AccountResult = z.object({ account: z.unknown().optional(), requiresOpenaiAuth: z.boolean() });
export const ConfigResult = z.object({
  config: z.object({ model: z.string().nullish(), model_provider: z.string().nullish() }),
});
export const ThreadResult = z.object({
  model: z.string(),
  thread: z.object({ id: z.string(), path: z.string().nullish() }),
});
