import { userTexts } from "../messages-request.ts";
import { fromResponsesRequest } from "../responses-request.ts";
import { sendFault, sendReply } from "../responses-response.ts";
import { type Client, DUMMY_KEY } from "./client.ts";
import { codexTools } from "./codex-tools.ts";

/** It names no model, so Codex uses its own default. Retries are off to spare tests the back-off. */
const configOf = (url: string) => `model_provider = "scripted"
check_for_update_on_startup = false

[analytics]
enabled = false

[model_providers.scripted]
name = "Scripted"
base_url = "${url}/codex/v1"
wire_api = "responses"
requires_openai_auth = true
request_max_retries = 0
stream_max_retries = 0
stream_idle_timeout_ms = 86400000
`;

export const codex: Client = {
  path: "/codex/v1/responses",
  sessionHeader: "session-id",
  settings: (url) => ({
    env: {},
    files: {
      ".codex/config.toml": configOf(url),
      ".codex/auth.json": JSON.stringify({ auth_mode: "apikey", OPENAI_API_KEY: DUMMY_KEY }),
    },
  }),
  parse: fromResponsesRequest,
  workingDirectory(request) {
    const text = userTexts(request).join("\n");
    return [...text.matchAll(/<cwd>(.+?)<\/cwd>/g)].at(-1)?.[1] ?? "";
  },
  sendReply,
  sendFault,
  tools: codexTools,
};
