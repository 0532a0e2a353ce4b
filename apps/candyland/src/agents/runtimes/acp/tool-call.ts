import type { ToolCallContent, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { z } from "zod";
import { escapeRegExp, shellQuoted } from "../../../text/strings.ts";
import { serverKeyOf, textOfInput } from "../shared/tools.ts";

/** What the agent has said so far of one call. */
export type ToolCall = ToolCallUpdate;

const Command = z.union([z.string(), z.array(z.string()).transform((words) => words.map(shellQuoted).join(" "))]);
const ShellInput = z.object({ command: Command.optional(), cmd: Command.optional() }).catch({});

/** The protocol leaves a tool's input to the agent. Where that has no command, the title usually is one. */
export function commandOf({ rawInput, title }: ToolCall): string {
  const { command, cmd } = ShellInput.parse(rawInput);
  return command ?? cmd ?? title ?? "";
}

/** The call's command or its file. */
export const subjectOf = (call: ToolCall): string =>
  call.kind === "execute" ? commandOf(call) : (call.locations?.[0]?.path ?? call.title ?? "");

/** As JSON. A command is under `command` and a file under `path`, where the dashboard looks for them. */
export function inputOf(call: ToolCall): string {
  const { kind, rawInput, locations, title } = call;
  const given = typeof rawInput === "object" ? rawInput : { input: rawInput ?? title };
  if (kind === "execute") return textOfInput({ ...given, command: commandOf(call) });
  return textOfInput({ path: locations?.[0]?.path, ...given });
}

/** Agents join the names of a server and its tool in several ways. All of them become `mcp__SERVER__TOOL`. */
export function toolNameOf({ name, title, kind }: ToolCall, servers: string[]): string {
  const own = name ?? (title && !/\s/.test(title) ? title : (kind ?? "other"));
  if (kind === "execute") return own;
  for (const server of servers.map(serverKeyOf)) {
    const tool = own.match(`^(?:mcp_+)?${escapeRegExp(server)}(?:__|[_./:])(.+)`)?.[1];
    if (tool) return `mcp__${server}__${tool}`;
  }
  return own;
}

function textOf(part: ToolCallContent): string[] {
  if (part.type !== "content") return [];
  return [part.content.type === "text" ? part.content.text : `[${part.content.type}]`];
}

export function resultOf({ content, rawOutput }: ToolCall): string {
  const texts = content?.flatMap(textOf) ?? [];
  if (texts.length > 0 || rawOutput === undefined) return texts.join("\n");
  return typeof rawOutput === "string" ? rawOutput : JSON.stringify(rawOutput);
}
