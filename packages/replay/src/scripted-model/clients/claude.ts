import { apiError } from "../../scenario/api-error.ts";
import { MessagesRequest, textsOf } from "../messages-request.ts";
import { sendError, sendReply } from "../messages-response.ts";
import { type Client, DUMMY_KEY } from "./client.ts";

export const claude: Client = {
  path: "/v1/messages",
  sessionHeader: "x-claude-code-session-id",
  settings: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: DUMMY_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    },
    files: {},
  }),
  parse: (body) => MessagesRequest.parse(body),
  workingDirectory({ messages }) {
    const text = messages.flatMap(({ content }) => textsOf(content)).join("\n");
    return [...text.matchAll(/Primary working directory: (.+)/g)].at(-1)?.[1] ?? "";
  },
  sendReply,
  sendFault: (response, fault) => sendError(response, apiError(fault)),
  tools: {
    offered: ({ tools }) => tools.map(({ name }) => name),
    toClient: (call) => call,
  },
};
