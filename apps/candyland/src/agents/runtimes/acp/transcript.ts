import type { ContentChunk, SessionUpdate, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { z } from "zod";
import type { AgentObserver } from "../../runtime.ts";
import { inputOf, resultOf, type ToolCall, toolNameOf } from "./tool-call.ts";

/** Text that goes on for longer is shown in parts, so that memory is bounded. */
const TEXT_CHARACTERS = 64 * 1024;

/** A command that fails is often a call that has completed. */
const FailedCommand = z.object({ metadata: z.object({ exit: z.number().positive() }) });

interface OpenCall {
  call: ToolCall;
  tool: string;
  isShown: boolean;
}

/** Turns a session's updates into events: whole texts, and one call and one result for each use of a tool. */
export class Transcript {
  readonly #open = new Map<string, OpenCall>();
  readonly #ended = new Set<string>();
  #text = "";
  #messageId: ContentChunk["messageId"];

  constructor(
    private readonly observer: AgentObserver,
    private readonly servers: string[],
  ) {}

  read(update: SessionUpdate): void {
    if (update.sessionUpdate === "agent_message_chunk") this.#addText(update);
    if (update.sessionUpdate === "tool_call" || update.sessionUpdate === "tool_call_update") this.#updateCall(update);
  }

  /** All that is known of the call that the agent asks permission for. */
  describe(request: ToolCallUpdate): { tool: string; call: ToolCall } {
    const open = this.#open.get(request.toolCallId);
    return { tool: open?.tool ?? toolNameOf(request, this.servers), call: updated(open?.call ?? request, request) };
  }

  /** Shows what is left, and gives a result to each call that was cut off. */
  end(): void {
    this.#showText();
    for (const open of this.#open.values()) {
      if (open.isShown) this.#showResult(open.call, "The agent ended before this call had a result.", true);
    }
    this.#open.clear();
  }

  #addText({ content, messageId }: ContentChunk): void {
    if (messageId !== this.#messageId || this.#text.length > TEXT_CHARACTERS) this.#showText();
    this.#messageId = messageId;
    this.#text += content.type === "text" ? content.text : `[${content.type}]`;
  }

  #begin(call: ToolCall): OpenCall {
    const open = { call, tool: toolNameOf(call, this.servers), isShown: false };
    this.#showText();
    this.#open.set(call.toolCallId, open);
    return open;
  }

  #updateCall(update: ToolCallUpdate & Pick<SessionUpdate, "sessionUpdate">): void {
    const { toolCallId, status } = update;
    if (update.sessionUpdate === "tool_call_update" && this.#ended.has(toolCallId)) return;
    this.#ended.delete(toolCallId);
    const open = this.#open.get(toolCallId) ?? this.#begin(update);
    open.call = updated(open.call, update);
    if ((status ?? "pending") !== "pending" || hasInput(open.call)) this.#show(open);
    if (status === "completed" || status === "failed") this.#finish(open);
  }

  #finish({ call, tool }: OpenCall): void {
    this.#open.delete(call.toolCallId);
    this.#ended.add(call.toolCallId);
    const text = resultOf(call);
    const isError = call.status === "failed" || FailedCommand.safeParse(call.rawOutput).success;
    if (call.kind === "execute" || (isError && !tool.startsWith("mcp__"))) this.observer.printed(text);
    this.#showResult(call, text, isError);
  }

  #show(open: OpenCall): void {
    if (open.isShown) return;
    open.isShown = true;
    const { tool, call } = open;
    this.observer.output({ kind: "agent.tool-call", data: { tool, input: inputOf(call), callId: call.toolCallId } });
  }

  #showResult({ toolCallId: callId }: ToolCall, text: string, isError: boolean): void {
    this.observer.output({ kind: "agent.tool-result", data: { text, isError, callId } });
  }

  #showText(): void {
    if (this.#text.trim()) this.observer.output({ kind: "agent.text", data: { text: this.#text } });
    this.#text = "";
  }
}

/** An update leaves out what has not changed. */
function updated(call: ToolCall, update: ToolCallUpdate): ToolCall {
  const stated = Object.entries(update).filter(([, value]) => value !== null && value !== undefined);
  return { ...call, ...Object.fromEntries(stated) };
}

/** While the model still writes a call, its input is empty, or has only the folder that the agent adds. */
const hasInput = ({ rawInput }: ToolCall) => Object.keys(rawInput ?? {}).some((key) => key !== "cwd");
