import type { McpServer, RegisteredTool } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ListToolsRequestSchema, type Tool } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { type JobName, toolsOf } from "../jobs.ts";
import { shortSchemaOf } from "./short-schema.ts";

type ToolRegistry = Pick<McpServer, "registerTool">;

/** Of the tools that `register` adds, the server keeps those of the job. Their list goes out with every model request. */
export function offerTools(server: McpServer, job: JobName, register: (registry: ToolRegistry) => void): void {
  const wanted: string[] = toolsOf(job);
  const offered = new Map<string, RegisteredTool>();
  register({
    registerTool(name, config, handler) {
      const tool = server.registerTool(name, config, handler);
      if (wanted.includes(name)) offered.set(name, tool);
      else tool.remove();
      return tool;
    },
  });
  server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...offered].map(describe) }));
}

function describe([name, { description, inputSchema, annotations, _meta }]: [string, RegisteredTool]): Tool {
  const schema = shortSchemaOf((inputSchema ?? z.object({})) as z.ZodType);
  return { name, description, inputSchema: schema as Tool["inputSchema"], annotations, _meta };
}
