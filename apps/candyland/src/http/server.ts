import type { Server } from "node:http";
import type { Logger } from "pino";
import type { SshProxy } from "../sandbox/ssh/proxy.ts";
import type { AgentTools } from "../services/execution/agent-tools.ts";
import type { Handlers } from "../services/handlers.ts";
import { createAgentsApp, createApp } from "./app.ts";
import { dashboardRouter, signInLink } from "./dashboard.ts";
import { answerError } from "./errors.ts";
import { type OpenFeed, serveLive } from "./live.ts";
import { mcpRouter } from "./mcp.ts";
import { Sessions } from "./sessions.ts";
import { sshRouter } from "./ssh.ts";

interface ServerOptions {
  url: string;
  token: string;
  sessionKey: string;
  /** The folder of the built dashboard. */
  dashboardFolder: string;
  version: string;
  handlers: Omit<Handlers, "signInLink">;
  agentTools: Pick<AgentTools, "of">;
  sshProxy: SshProxy;
  openFeed: OpenFeed;
  log: Logger;
  redact(text: string): string;
}

/** Puts REST, the WebSocket, MCP and the dashboard on a listening server. Returns the function that closes it. */
export function serve(server: Server, options: ServerOptions): () => void {
  const { url, token, log, redact } = options;
  const sessions = new Sessions(options.sessionKey);
  const credentials = { token, sessions };
  const handlers: Handlers = {
    ...options.handlers,
    signInLink: ({ path }) => ({ url: signInLink(sessions, url, path) }),
  };
  const mcp = mcpRouter(options.agentTools, options.version);
  const dashboard = dashboardRouter(options.dashboardFolder, sessions);

  // A fetch over ssh is one request, however long it takes.
  server.requestTimeout = 0;
  server.on(
    "request",
    createApp({ handlers, mcp, ssh: sshRouter(options.sshProxy), dashboard, credentials, log, redact }),
  );
  const closeClients = serveLive(server, options.openFeed, credentials);
  return () => {
    closeClients();
    server.close();
  };
}

/** Puts only the agents' endpoints on a listening server, as a worker does. */
export function serveAgents(
  server: Server,
  options: Pick<ServerOptions, "agentTools" | "sshProxy" | "version" | "log" | "redact">,
): void {
  const app = createAgentsApp({
    mcp: mcpRouter(options.agentTools, options.version),
    ssh: sshRouter(options.sshProxy),
  });
  server.requestTimeout = 0;
  server.on("request", app.use(answerError(options.log, options.redact)));
}
