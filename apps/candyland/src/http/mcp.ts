import { limits } from "@candyland/contracts";
import { registerKnowledgeTools } from "@candyland/knowledge";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { json, Router } from "express";
import { registerCommsTools } from "../agents/comms-tools.ts";
import type { Desk } from "../agents/desk.ts";
import { Refusal } from "../faults.ts";
import { bears } from "./access.ts";
import type { AgentKnowledge } from "./agent-knowledge.ts";

/** Each live agent's two MCP endpoints. They keep no session: a server is made for each request. */
export function mcpRouter(desks: Map<string, Desk>, knowledge: AgentKnowledge, version: string): Router {
  const router = Router();
  // Each server would otherwise build its own.
  const jsonSchemaValidator = new AjvJsonSchemaValidator();
  const mount = (path: string, name: string, register: (server: McpServer, desk: Desk) => void) => {
    const deskOf = (agentId: string, request: Parameters<typeof bears>[0]) => {
      const desk = desks.get(agentId);
      if (!desk || !bears(request, desk.token))
        throw new Refusal(401, "unauthorized", "This is not the token of that live agent.");
      return desk;
    };
    router.all(`/${path}/:agentId`, (request, response, next) => {
      deskOf(request.params.agentId, request);
      if (request.method === "POST") next();
      else response.status(405).set("Allow", "POST").end();
    });
    router.post(`/${path}/:agentId`, json({ limit: limits.requestBytes }), async (request, response) => {
      const server = new McpServer({ name, version }, { jsonSchemaValidator });
      register(server, deskOf(request.params.agentId, request));
      const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined, enableJsonResponse: true });
      response.on("close", () => server.close());
      await server.connect(transport);
      await transport.handleRequest(request, response, request.body);
    });
  };
  mount("comms", "candyland-comms", registerCommsTools);
  mount("detritus", "detritus", (server, desk) => registerKnowledgeTools(server, knowledge.at(desk)));
  return router;
}
