import { resolve } from "node:path";
import { apiError } from "../../scenario/api-error.ts";
import type { ApiFault } from "../../scenario/scenario.ts";
import type { ToolCall } from "../../scenario/tool-calls.ts";
import { MessagesRequest, textsOf } from "../messages-request.ts";
import { sendError, sendReply } from "../messages-response.ts";
import { type Client, type ClientCall, DUMMY_KEY } from "./client.ts";

const BUILT_IN: Record<string, string> = { bash: "Bash", read: "Read", write: "Write", webfetch: "WebFetch" };

export const opencode: Client = {
  path: "/opencode/v1/messages",
  sessionHeader: "x-opencode-session-id",
  settings: (url) => ({
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_AUTOUPDATE: "1" },
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        $schema: "https://opencode.ai/config.json",
        model: "anthropic/claude-sonnet-4-5",
        provider: { anthropic: { options: { baseURL: `${url}/opencode/v1`, headerTimeout: false } } },
      }),
      ".local/share/opencode/auth.json": JSON.stringify({ anthropic: { type: "api", key: DUMMY_KEY } }),
    },
  }),
  parse: (body) => MessagesRequest.parse(body),
  workingDirectory,
  sendReply,
  sendFault(response, fault) {
    const [name, value] = retryHeader(fault);
    response.setHeader(name, value);
    // The other wordings are those of a subscription, which only Claude Code can use.
    const isSpendLimit = fault.fault === "usage-limit" && fault.wording !== "429";
    sendError(response, apiError(isSpendLimit ? { ...fault, wording: "api" } : fault));
  },
  tools: { offered: ({ tools }) => tools.map(({ name }) => scenarioName(name)), toClient },
};

/** OpenCode has no setting for its retries, but waits only as long as the API says. */
function retryHeader(fault: ApiFault): [name: string, value: number] {
  const seconds = fault.fault === "usage-limit" ? fault.resetsInSeconds : undefined;
  return seconds === undefined ? ["retry-after-ms", 1] : ["retry-after", seconds];
}

function workingDirectory({ system = [] }: MessagesRequest): string {
  return /Working directory: (.+)/.exec(textsOf(system).join("\n"))?.[1] ?? "";
}

/** OpenCode calls an MCP tool `SERVER_TOOL`. */
function scenarioName(tool: string): string {
  return BUILT_IN[tool] ?? tool.replace(/^([^_]+)_/, "mcp__$1__");
}

function toClient({ name, input }: ToolCall, request: MessagesRequest): ClientCall {
  const filePath = resolve(workingDirectory(request), String(input.file_path));
  switch (name) {
    case "Bash":
      return { name: "bash", input };
    case "Read":
      return { name: "read", input: { filePath } };
    case "Write":
      return { name: "write", input: { filePath, content: input.content ?? "" } };
    case "WebFetch":
      return { name: "webfetch", input: { url: input.url ?? "" } };
    default:
      return { name: name.replace(/^mcp__(.+?)__/, "$1_"), input };
  }
}
