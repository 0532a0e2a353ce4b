import type { AgentLaunch } from "../../runtime.ts";
import type { Connection } from "./connection.ts";
import { type Conversation, digestOf } from "./conversation.ts";
import { THREAD_PERMISSIONS } from "./permissions.ts";
import { ConfigResult, ThreadResult } from "./protocol.ts";
import { serverConfig } from "./tool-sources.ts";
import { DEFAULT_PROVIDER } from "./user-config.ts";

/** codex tells its model neither why a call was declined, nor that its scripts cannot reach our tools. */
const ABOUT_CODEX =
  'Call the tools of MCP servers directly, not from a script. If a command or a patch is rejected "by user", no person ' +
  "did that, and no part of it ran. Candyland refuses any command that pushes or that writes to a pull request or a " +
  "forge's API, and any change that your role may not make. Go on without that part, and look for no way around.";

/** Starts the conversation's thread, or resumes it. */
export async function openThread(connection: Connection, launch: AgentLaunch, conversation: Conversation) {
  const { model, systemPrompt, cwd } = launch;
  const developerInstructions = `${systemPrompt}\n${ABOUT_CODEX}`;
  const config = { mcp_servers: serverConfig(launch) };
  const settings = { ...THREAD_PERMISSIONS, model, config, developerInstructions };
  const { sessionId: threadId } = conversation;
  if (!threadId) {
    // Any other history is kept in a database, which is removed with the private home.
    return ThreadResult.parse(await connection.request("thread/start", { ...settings, historyMode: "legacy" }));
  }

  // A thread would otherwise keep the folder, the provider, the model and the system prompt with which it began.
  const { config: current } = ConfigResult.parse(await connection.request("config/read", {}));
  const resumed = await connection.request("thread/resume", {
    ...settings,
    threadId,
    cwd,
    model: model ?? current.model,
    modelProvider: current.model_provider ?? DEFAULT_PROVIDER,
    excludeTurns: true,
  });
  if (conversation.systemPrompt !== digestOf(systemPrompt)) {
    const message = {
      type: "message",
      role: "developer",
      content: [{ type: "input_text", text: developerInstructions }],
    };
    await connection.request("thread/inject_items", { threadId, items: [message] });
  }
  return ThreadResult.parse(resumed);
}
