import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { JsonObject } from "../scenario/scenario.ts";
import type { ToolCall, ToolResult } from "../scenario/tool-calls.ts";
import { runBash } from "./bash.ts";
import { callTool, type McpServer } from "./mcp-client.ts";

type Tool = (input: JsonObject) => Promise<ToolResult>;

export interface Toolbox {
  offered: string[];
  use(call: ToolCall): Promise<ToolResult>;
}

export function createToolbox(builtIn: string[], servers: McpServer[], scratch: string): Toolbox {
  const implemented: Record<string, Tool> = {
    Bash: ({ command }) => runBash(String(command), scratch),
    Read: async ({ file_path }) => ({ text: readFileSync(String(file_path), "utf8"), isError: false }),
    Write: async ({ file_path, content }) => {
      mkdirSync(dirname(String(file_path)), { recursive: true });
      writeFileSync(String(file_path), String(content));
      return { text: `File created successfully at: ${file_path}`, isError: false };
    },
  };
  const tools = new Map(builtIn.map((name) => [name, implemented[name]]));
  for (const server of servers) {
    for (const name of server.tools) {
      tools.set(`mcp__${server.name}__${name}`, (input) => callTool(server, name, input));
    }
  }
  return {
    offered: [...tools.keys()],
    async use({ name, input }) {
      const tool = tools.get(name);
      if (!tool) return failure(`No such tool available: ${name}`);
      return tool(input).catch((error: Error) => failure(error.message));
    },
  };
}

function failure(reason: string): ToolResult {
  return { text: `<tool_use_error>Error: ${reason}</tool_use_error>`, isError: true };
}
