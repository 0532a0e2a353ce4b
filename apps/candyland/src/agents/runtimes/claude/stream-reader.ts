import { limits, type Usage } from "@candyland/contracts";
import { z } from "zod";
import type { AgentObserver } from "../../runtime.ts";
import { CHARACTERS_PER_TOKEN } from "../../usage.ts";
import { type Line, LineSplitter } from "../shared/line-splitter.ts";
import { textOfInput } from "../shared/tools.ts";
import type { StreamState } from "./exit.ts";
import type { Meter } from "./meter.ts";
import { type ApiEvent, type ContentBlock, parseLine, type StreamEvent } from "./stream.ts";

const DOWN = ["failed", "needs-auth", "disabled"];

/** What a status says of one of the user's servers. */
const faults: Record<string, string> = {
  failed: "failed to start or to connect",
  "needs-auth": "needs a login (use /mcp in claude)",
  disabled: "is disabled in claude's settings",
  pending: "did not start in time",
  absent: "was left out by claude, for its definition or for a policy",
};

const Subject = z.object({ command: z.string().optional(), file_path: z.string().optional() }).catch({});

const textOfBlock = ({ content = "" }: ContentBlock) =>
  typeof content === "string" ? content : content.map((part) => part.text ?? `[${part.type}]`).join("\n");

/** Turns claude's stdout into events and usage, and keeps the state from which its exit is classified. */
export class StreamReader {
  readonly state: StreamState = { hasStarted: false, failedServers: [], absentServers: [] };
  readonly lines = new LineSplitter(limits.outputLineBytes, (line) => this.#read(line));
  /** The tool calls that have no result yet. */
  readonly #calls = new Map<string | undefined, ContentBlock>();
  #unnamedReplies = 0;

  constructor(
    private readonly observer: AgentObserver,
    private readonly meter: Meter,
    private readonly servers: string[],
    private readonly userServers: string[] = [],
  ) {}

  #read(line: Line): void {
    if (line.kind === "cut") {
      // The word at the cut goes too: it may be half a character, or half a secret that nothing would recognise.
      this.#emitText(`${line.start.replace(/\S{0,200}$/u, "")}\n[… a line of ${line.bytes} bytes was cut here …]`);
      return;
    }
    const event = parseLine(line.text);
    if (event.type === "not-json") this.#emitText(line.text);
    else if (event.type !== "ignored") this.#handle(event);
  }

  #handle(event: StreamEvent): void {
    const { state } = this;
    state.hasStarted = true;
    switch (event.type) {
      case "system":
        if (event.subtype === "api_retry") state.retrying = { status: event.error_status };
        else if (event.subtype === "thinking_tokens") this.#charge(this.meter.progress(event.estimated_tokens_delta));
        else if (event.subtype === "permission_denied") this.#noteDenied(this.#calls.get(event.tool_use_id));
        else if (event.subtype === "compact_boundary") this.observer.compacted();
        else this.#handleInit(event);
        return;
      case "stream_event":
        this.#charge(this.#measure(event.event));
        return;
      case "assistant": {
        const { id = `unnamed-${this.#unnamedReplies++}`, model, usage, content } = event.message;
        const spent = usage && this.meter.reply(id, model, usage);
        state.replyError = event.error;
        state.retrying = undefined;
        // A paid reply after a rejection means that extra usage is covering it.
        if (usage && usage.input_tokens + usage.output_tokens > 0 && !event.error) state.rejection = undefined;
        this.#charge(spent);
        for (const block of content) this.#emitBlock(block);
        return;
      }
      case "user":
        for (const block of event.message.content) if (block.type === "tool_result") this.#emitBlock(block);
        return;
      case "rate_limit_event":
        state.rejection = event.rate_limit_info.status === "rejected" ? event.rate_limit_info : undefined;
        return;
      case "result":
        state.result = event;
        // Older versions name their denials only here.
        for (const { tool_name: name, tool_input: input } of event.permission_denials ?? [])
          this.#noteDenied({ type: "tool_use", name, input });
        this.#charge(this.meter.result(event));
        return;
    }
  }

  #handleInit({ model, mcp_servers: listed }: Extract<StreamEvent, { subtype: "init" }>): void {
    if (model) this.observer.started(model);
    if (!listed) return;
    const statusOf = (server: string) => listed.find(({ name }) => name === server)?.status ?? "absent";
    const down = listed.filter(({ status }) => DOWN.includes(status)).map(({ name }) => name);
    this.state.failedServers = down.filter((name) => !this.userServers.includes(name));
    this.state.absentServers = this.servers.filter((name) => statusOf(name) === "absent");
    for (const name of this.userServers) {
      const fault = faults[statusOf(name)];
      if (fault) this.observer.serverFailed(name, fault);
    }
  }

  #measure(event: ApiEvent): Usage | undefined {
    switch (event.type) {
      case "message_start":
        this.state.retrying = undefined;
        return this.meter.reply(event.message.id, event.message.model, event.message.usage);
      case "content_block_delta":
        return this.meter.progress((event.delta.text ?? event.delta.partial_json ?? "").length / CHARACTERS_PER_TOKEN);
      case "message_delta":
        return this.meter.finish(event.usage);
    }
  }

  #emitBlock(block: ContentBlock): void {
    if (block.type === "text" && block.text) {
      this.#emitText(block.text);
    } else if (block.type === "tool_use") {
      this.#calls.set(block.id, block);
      this.observer.output({
        kind: "agent.tool-call",
        data: { tool: block.name ?? "", input: textOfInput(block.input ?? {}) },
      });
    } else if (block.type === "tool_result") {
      this.#notePrinted(this.#calls.get(block.tool_use_id), block);
      this.#calls.delete(block.tool_use_id);
      this.observer.output({
        kind: "agent.tool-result",
        data: { text: textOfBlock(block), isError: block.is_error ?? false },
      });
    }
  }

  #notePrinted(call: ContentBlock | undefined, result: ContentBlock): void {
    const text = textOfBlock(result);
    if (call?.name === "Bash") this.observer.printed(text);
    else if (result.is_error && call?.name?.startsWith("mcp__") === false) {
      // claude's own words for a missing file do not name it.
      const isMissing = text.includes("File does not exist");
      this.observer.printed(isMissing ? `'${Subject.parse(call.input).file_path}': No such file or directory` : text);
    }
  }

  #noteDenied(call: ContentBlock | undefined): void {
    if (!call) return;
    const { command, file_path } = Subject.parse(call.input);
    this.observer.denied(call.name ?? "a tool", command ?? file_path ?? textOfInput(call.input ?? {}));
  }

  #emitText(text: string): void {
    this.observer.output({ kind: "agent.text", data: { text } });
  }

  #charge(usage: Usage | undefined): void {
    if (!usage) return;
    this.observer.spent(usage);
    this.observer.conversation(this.meter.conversation);
  }
}
