import { registerKnowledgeTools } from "@candyland/knowledge";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import manifest from "../../../../package.json" with { type: "json" };
import { code, lessons, library } from "./sources.ts";

const server = new McpServer({ name: "detritus", version: manifest.version });
registerKnowledgeTools(server, { library, code, lessons });
await server.connect(new StdioServerTransport());
