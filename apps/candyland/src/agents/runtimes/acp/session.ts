import {
  type AgentCapabilities,
  type ClientContext,
  type McpServer,
  type NewSessionRequest,
  PROTOCOL_VERSION,
  RequestError,
  type SessionConfigOption,
} from "@agentclientprotocol/sdk";
import type { UserServer } from "../../../config/settings/user-tools.ts";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";

/** Ends a launch for a reason that is known. */
export class LaunchEnded extends Error {
  constructor(readonly exit: AgentExit) {
    super(exit.detail);
  }
}

export interface Session {
  id: string;
  /** Whether the agent took the system prompt as such. */
  hasSystemPrompt: boolean;
  /** The agent's choice of models, if it offers one. */
  models: (SessionConfigOption & { type: "select" }) | undefined;
}

const ANOTHER_RUNTIME = "Stop this work, and retry it with another runtime.";
const AUTH_REQUIRED = RequestError.authRequired().code;

export const needsLogin = (error: unknown): boolean => error instanceof RequestError && error.code === AUTH_REQUIRED;

/** Starts a session, or continues the one with `earlierId`. */
export async function openSession(
  agent: ClientContext,
  capabilities: AgentCapabilities,
  launch: AgentLaunch,
  observer: AgentObserver,
  earlierId: string | undefined,
): Promise<Session> {
  const { resume, systemPrompt, additionalDirectories } = capabilities.sessionCapabilities ?? {};
  const request: NewSessionRequest = {
    cwd: launch.cwd,
    mcpServers: [...ownServers(launch), ...userServers(launch, capabilities, observer)],
    ...(additionalDirectories && { additionalDirectories: launch.readable }),
    ...(systemPrompt && {
      systemPrompt: { mode: "append", content: [{ type: "text", text: launch.systemPrompt }] },
    }),
  };
  const sessionOf = (id: string, options: SessionConfigOption[] | null | undefined): Session => ({
    id,
    hasSystemPrompt: Boolean(systemPrompt),
    models: options?.filter((option) => option.type === "select").find(({ category }) => category === "model"),
  });

  if (earlierId === undefined) {
    const { sessionId, configOptions } = await agent.request("session/new", request);
    return sessionOf(sessionId, configOptions);
  }
  if (!resume && !capabilities.loadSession) {
    throw new LaunchEnded({ cause: "conversation-lost", detail: "it cannot continue a conversation." });
  }
  const continued = await agent
    .request(resume ? "session/resume" : "session/load", { ...request, sessionId: earlierId })
    .catch((error) => {
      if (!(error instanceof RequestError) || needsLogin(error)) throw error;
      throw new LaunchEnded({ cause: "conversation-lost", detail: `it lost the conversation: ${error.message}` });
    });
  return sessionOf(earlierId, continued?.configOptions);
}

/** Agrees on the protocol. */
export async function initialize(agent: ClientContext): Promise<AgentCapabilities> {
  // With no capability for files or terminals, the agent does all of that itself, and so inside the sandbox.
  const { protocolVersion, agentCapabilities } = await agent.request("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    clientCapabilities: {},
  });
  const refusal = (detail: string) => new LaunchEnded({ cause: "cannot-start", detail, remedy: ANOTHER_RUNTIME });
  if (protocolVersion !== PROTOCOL_VERSION) {
    throw refusal(`it speaks version ${protocolVersion} of ACP, and Candyland speaks version ${PROTOCOL_VERSION}.`);
  }
  if (!agentCapabilities?.mcpCapabilities?.http) {
    throw refusal("it cannot use MCP servers over HTTP, through which agents read doctrine and report.");
  }
  return agentCapabilities;
}

const pairs = (values: Record<string, string>) => Object.entries(values).map(([name, value]) => ({ name, value }));

const ownServers = ({ servers }: AgentLaunch): McpServer[] =>
  servers.map(({ name, url, token }) => ({
    type: "http",
    name,
    url,
    headers: pairs({ Authorization: `Bearer ${token}` }),
  }));

function userServers(launch: AgentLaunch, { mcpCapabilities }: AgentCapabilities, observer: AgentObserver) {
  return launch.userServers.flatMap(({ name, command, args, env, url = "", headers, options }): McpServer[] => {
    if (command) return [{ name, command, args, env: pairs(env) }];
    const type = transportOf(options);
    if (mcpCapabilities?.[type]) return [{ type, name, url, headers: pairs(headers) }];
    observer.serverFailed(name, "uses SSE, which this agent does not");
    return [];
  });
}

const transportOf = (options: UserServer["options"]) => ("type" in options && options.type === "sse" ? "sse" : "http");

/** Sets the model that was asked for, and returns the name of the one in use. */
export async function chooseModel(
  agent: ClientContext,
  { id, models }: Session,
  wanted: string | undefined,
): Promise<string | undefined> {
  if (wanted === undefined || wanted === models?.currentValue) return models?.currentValue;
  if (!models) {
    const remedy = "Stop this work, choose the model in the agent's own settings, and retry it with no model named.";
    throw new LaunchEnded({ cause: "bad-model", detail: `it offers no way to choose ${wanted}.`, remedy });
  }
  await agent
    .request("session/set_config_option", { sessionId: id, configId: models.id, value: wanted })
    .catch((error) => {
      if (!(error instanceof RequestError) || needsLogin(error)) throw error;
      throw new LaunchEnded({ cause: "bad-model", detail: `it refused the model ${wanted}: ${error.message}` });
    });
  return wanted;
}
