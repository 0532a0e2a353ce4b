import { posix } from "node:path";
import type { JsonObject } from "../../scenario/scenario.ts";
import { newCallId, shortName, type ToolCall, type ToolResult } from "../../scenario/tool-calls.ts";
import { quoted } from "../../shell-words.ts";
import { blocksOf, type MessagesRequest, resultOf } from "../messages-request.ts";
import type { Client, ClientCall } from "./client.ts";

const DISCOVERY_ID = "discovery_";
const LISTING = "text(ALL_TOOLS.map(({ name }) => name).join(' '))";
const SEARCH = "mcp detritus candyland comms kb_get brief_get report escalate";
const LONGEST_WAIT_MS = 30_000;
const PICTURE = /\.(png|jpe?g|gif|webp)$/i;
/** Codex's account of a call, which comes before what the tool gave. */
const HEADER = /^(?:Chunk ID|Exit code|Wall time|Script \w+).*?\nOutput:\n*/s;
const FAILURE = /^(Script failed|(Process exited with code|Exit code:) (?!0))/m;
const FAILURE_MARK = "The tool failed.\n";

/**
 * Codex offers tools in one of three ways, by model. Its newer models get only `exec`, and call the others from
 * JavaScript. An older one calls tools directly, and finds those of MCP servers with `tool_search`. A model that Codex
 * does not know is shown them all. A server's settings can have its tools shown to any model.
 */
export const codexTools: Client["tools"] = {
  discovery(request): ToolCall | undefined {
    if (discovered(request) !== undefined) return undefined;
    const id = DISCOVERY_ID + newCallId();
    if (usesScripts(request)) return { id, name: "exec", input: { input: LISTING } };
    const canSearch = request.tools.some(({ name }) => name === "tool_search");
    return canSearch ? { id, name: "tool_search", input: { query: SEARCH, limit: 100 } } : undefined;
  },

  offered(request) {
    const own = toolNames(request);
    return own.includes("exec_command") ? [...own, "Bash", "Read", "Write"] : own;
  },

  toClient(call, request) {
    const direct = directCall(call, toolNames(request).includes("apply_patch"));
    const isShown = request.tools.some(({ name }) => name === direct.name);
    return usesScripts(request) && !isShown ? { name: "exec", input: { input: scriptFor(direct) } } : direct;
  },

  poll({ text }): ClientCall | undefined {
    const header = HEADER.exec(text)?.[0] ?? "";
    const cell = /Script running with cell ID (\S+)/.exec(header)?.[1];
    if (cell) return { name: "wait", input: { cell_id: cell, yield_time_ms: LONGEST_WAIT_MS } };
    const session = /Process running with session ID (\d+)/.exec(header)?.[1];
    if (!session) return undefined;
    return { name: "write_stdin", input: { session_id: Number(session), yield_time_ms: LONGEST_WAIT_MS } };
  },

  resultOf(call, results): ToolResult {
    const output = results.map(({ text }) => text.replace(HEADER, "")).join("");
    const header = HEADER.exec(results.at(-1)?.text ?? "")?.[0];
    // Called directly, an MCP tool's error looks like any other result.
    const isRefusedReport = shortName(call.name) === "report" && !/^(Report )?accepted/i.test(output);
    const hasFailed = header === undefined ? output !== "" : FAILURE.test(header);
    return {
      text: output.replace(FAILURE_MARK, ""),
      isError: hasFailed || isRefusedReport || output.startsWith(FAILURE_MARK),
    };
  },
};

const usesScripts = ({ tools }: MessagesRequest) =>
  tools.some(({ name }) => name === "exec") && !tools.some(({ name }) => name === "exec_command");

/** The tools that the conversation's latest discovery gave. */
function discovered(request: MessagesRequest): string[] | undefined {
  const blocks = request.messages.flatMap(({ content }) => blocksOf(content));
  const lastPrompt = blocks.findLastIndex(({ text }) => text?.includes("<brief>"));
  const id = blocks.slice(lastPrompt + 1).findLast((block) => block.id?.startsWith(DISCOVERY_ID))?.id;
  const listing = id === undefined ? undefined : resultOf(request, id)?.text.replace(HEADER, "");
  return listing?.split(" ");
}

const toolNames = (request: MessagesRequest) => [
  ...request.tools.map(({ name }) => name),
  ...(discovered(request) ?? []),
];

function directCall({ name, input }: ToolCall, canPatch: boolean): ClientCall {
  const path = String(input.file_path);
  switch (name) {
    case "Bash":
      return shell(String(input.command));
    case "Read":
      return PICTURE.test(path) ? { name: "view_image", input: { path } } : shell(`cat ${quoted(path)}`);
    case "Write":
      return write(path, String(input.content), canPatch);
    default:
      return { name, input };
  }
}

const shell = (cmd: string) => ({ name: "exec_command", input: { cmd, yield_time_ms: LONGEST_WAIT_MS } });

/** A patch can only make a file of whole lines. */
function write(path: string, content: string, canPatch: boolean): ClientCall {
  if (!canPatch || !content.endsWith("\n") || content.includes("\r")) {
    return shell(`mkdir -p ${quoted(posix.dirname(path))} && printf %s ${quoted(content)} > ${quoted(path)}`);
  }
  const lines = content.split("\n").slice(0, -1);
  const patch = ["*** Begin Patch", `*** Add File: ${path}`, ...lines.map((line) => `+${line}`), "*** End Patch"];
  return { name: "apply_patch", input: { input: patch.join("\n") } };
}

/** The script prints what the tool gave, after a mark if that is an error. */
function scriptFor({ name, input }: ClientCall): string {
  const argument: JsonObject[string] = name === "apply_patch" ? (input.input ?? "") : input;
  const call = `let result = await tools[${JSON.stringify(name)}](${JSON.stringify(argument)});`;
  const mark = JSON.stringify(FAILURE_MARK);
  if (name === "view_image") return `${call}\nimage(result.image_url);`;
  if (name === "exec_command") {
    return `${call}
let output = result.output;
while (result.session_id !== undefined) {
  result = await tools.write_stdin({ session_id: result.session_id, yield_time_ms: ${LONGEST_WAIT_MS} });
  output += result.output;
}
text((result.exit_code === 0 ? "" : ${mark}) + output);`;
  }
  return `${call}
const texts = result.content?.map((part) => part.text) ?? [JSON.stringify(result)];
text((result.isError ? ${mark} : "") + texts.join("\\n"));`;
}
