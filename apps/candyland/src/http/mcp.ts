import type { IncomingMessage } from "node:http";
import { limits } from "@candyland/contracts";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { json, Router } from "express";
import { OWN_SERVERS } from "../config/settings/user-tools.ts";
import { Refusal } from "../errors.ts";
import type { AgentTools } from "../services/execution/agent-tools.ts";
import { hasToken } from "./access.ts";

/** Each live agent's two MCP endpoints. They keep no session: a server is made for each request. */
export function mcpRouter(tools: Pick<AgentTools, "of">, version: string): Router {
  const router = Router();
  // Each server would otherwise build its own.
  const jsonSchemaValidator = new AjvJsonSchemaValidator();
  const toolsOf = (agentId: string, request: IncomingMessage) => {
    const own = tools.of(agentId);
    if (own && hasToken(request, own.token)) return own;
    throw new Refusal("unauthorized", "This is not the token of that live agent.");
  };

  const mount = (path: keyof typeof OWN_SERVERS) => {
    router.all(`/${path}/:agentId`, (request, response, next) => {
      toolsOf(request.params.agentId, request);
      if (request.method === "POST") next();
      else response.status(405).set("Allow", "POST").end();
    });
    router.post(`/${path}/:agentId`, json({ limit: limits.requestBytes }), async (request, response) => {
      const server = new McpServer({ name: OWN_SERVERS[path], version }, { jsonSchemaValidator });
      toolsOf(request.params.agentId, request)[path](server);
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
      response.on("close", () => server.close());
      await server.connect(transport);
      await transport.handleRequest(request, response, request.body);
    });
  };
  mount("comms");
  mount("detritus");
  return router;
}
