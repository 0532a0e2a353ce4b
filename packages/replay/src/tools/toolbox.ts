import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import type { JsonObject } from "../scenario/scenario.ts";
import type { ToolCall, ToolResult } from "../scenario/tool-calls.ts";

import { callTool, type McpServer } from "./mcp-client.ts";

type Tool = (input: JsonObject) => Promise<ToolResult>;

export interface Toolbox {
  offered: string[];
  use(call: ToolCall): Promise<ToolResult>;
}

/** Where the built-in tools act. */
interface Shell {
  cwd: string;
  bash(command: string): Promise<ToolResult>;
}

export function createToolbox(builtIn: string[], servers: McpServer[], { cwd, bash }: Shell): Toolbox {
  const implemented: Record<string, Tool> = {
    Bash: ({ command }) => bash(String(command)),
    Read: async ({ file_path }) => ({ text: readFileSync(resolve(cwd, String(file_path)), "utf8"), isError: false }),
    Write: async ({ file_path, content }) => {
      mkdirSync(dirname(resolve(cwd, String(file_path))), { recursive: true });
      writeFileSync(resolve(cwd, String(file_path)), String(content));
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

/** What the Bash tool gives for a command that has ended. */
export function bashResult(code: number | null, output: string): ToolResult {
  const text = output.trimEnd();
  return code === 0 ? { text, isError: false } : { text: `Exit code ${code}\n${text}`, isError: true };
}

function failure(reason: string): ToolResult {
  return { text: `<tool_use_error>Error: ${reason}</tool_use_error>`, isError: true };
}
