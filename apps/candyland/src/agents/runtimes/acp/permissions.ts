import { resolve } from "node:path";
import { isInside } from "../../../config/paths.ts";
import type { AgentLaunch } from "../../runtime.ts";
import { type CommandRules, denialOf } from "../shared/denied-commands.ts";
import { commandOf, type ToolCall } from "./tool-call.ts";

type Rules = CommandRules & Pick<AgentLaunch, "cwd" | "readable">;

/** The answer to an agent that asks to use a tool. Where the sandbox is on, it is what guards files. */
export function isAllowed(tool: string, call: ToolCall, rules: Rules): boolean {
  const { access, cwd, readable, sandbox } = rules;
  const paths = call.locations?.map(({ path }) => resolve(cwd, path)) ?? [];
  const staysIn = (folders: string[]) =>
    sandbox.isOn || paths.every((path) => folders.some((folder) => isInside(path, folder)));

  if (tool.startsWith("mcp__")) return true;
  switch (call.kind) {
    case "execute":
      return denialOf(commandOf(call), rules) === undefined;
    case "edit":
    case "delete":
    case "move":
      return access === "edit" && staysIn([cwd]);
    case "read":
    case "search":
      return staysIn([cwd, ...readable]);
    case "fetch":
      return access === "browse";
    case "think":
      return true;
    // Another mode may be one in which the agent no longer asks.
    case "switch_mode":
      return false;
    default:
      return sandbox.isOn || access === "edit";
  }
}
