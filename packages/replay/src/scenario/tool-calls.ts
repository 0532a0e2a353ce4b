import { randomUUID } from "node:crypto";
import type { JsonObject, ToolStep } from "./scenario.ts";
import { asText } from "./template.ts";

export interface ToolCall {
  id: string;
  name: string;
  input: JsonObject;
}

export interface ToolResult {
  text: string;
  isError: boolean;
}

export const newCallId = () => `toolu_${randomUUID().replaceAll("-", "")}`;

/** The calls of a step. An MCP tool is named without its server, which is found among the tools on offer. */
export function toolCalls(step: ToolStep, offered: string[]): ToolCall[] {
  return requestsOf(step).map(([tool, input]) => {
    const name = offered.find((candidate) => candidate === tool || shortName(candidate) === tool);
    if (!name && !step.unoffered) throw new Error(`The tool "${tool}" was not offered, only: ${offered.join(", ")}.`);
    return { id: newCallId(), name: name ?? tool, input };
  });
}

export function shortName(tool: string): string {
  return tool.replace(/^mcp__.+?__/, "");
}

function requestsOf(step: ToolStep): [tool: string, input: JsonObject][] {
  if ("bash" in step) return [["Bash", { command: step.bash }]];
  if ("call" in step) return [[step.call, step.with ?? {}]];
  if ("report" in step) return [["report", step.report]];
  if ("escalate" in step) return [["escalate", step.escalate]];
  if ("write" in step) {
    return Object.entries(step.write).map(([path, text]) => ["Write", { file_path: path, content: asText(text) }]);
  }
  throw new Error(`Not a step: ${JSON.stringify(step)}`);
}
