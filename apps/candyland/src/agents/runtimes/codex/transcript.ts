import type { AgentObserver } from "../../runtime.ts";
import { textOfInput } from "../shared/tools.ts";
import { changedPaths, scriptOf } from "./permissions.ts";
import type { ToolItem } from "./protocol.ts";

interface Result {
  callId: string;
  text: string;
  isError: boolean;
}

/** Turns codex's items into events, with exactly one result for each tool call. */
export class Transcript {
  readonly #open = new Map<string, ToolItem>();
  readonly #denials = new Map<string, string>();
  /**
   * codex announces a result before it stores it, and a process may be ended at any result. So the last is held back
   * until codex has moved on, and a continued conversation does not run the tool again.
   */
  #held: Result | undefined;
  characters = 0;

  constructor(private readonly observer: AgentObserver) {}

  openCall(id: string): ToolItem | undefined {
    return this.#open.get(id);
  }

  said(text: string): void {
    this.#release();
    this.characters += text.length;
    if (text) this.observer.output({ kind: "agent.text", data: { text } });
  }

  started(item: ToolItem): void {
    if (this.#open.has(item.id)) return;
    this.#release();
    this.#open.set(item.id, item);
    const input = textOfInput(inputOf(item));
    this.characters += input.length;
    this.observer.output({ kind: "agent.tool-call", data: { callId: item.id, tool: toolOf(item), input } });
  }

  /** A command that outlasted its call is shown again, with its result. */
  completed(item: ToolItem): void {
    this.started(item);
    this.#release();
    this.#open.delete(item.id);
    const denial = this.#denials.get(item.id);
    const text = denial ?? resultOf(item);
    if (item.type === "commandExecution" && !denial) this.observer.printed(text);
    // codex tells this only to the model.
    if (item.status === "failed")
      for (const path of changedPaths(item)) this.observer.printed(`Failed to write file ${path}`);
    this.characters += text.length;
    this.#held = { callId: item.id, text, isError: item.status === "failed" || item.status === "declined" };
  }

  denied(id: string, what: string, why: string): void {
    const item = this.#open.get(id);
    this.#denials.set(id, why);
    this.observer.denied(item ? toolOf(item) : "a tool", what);
  }

  /**
   * The model has an answer to each call of its reply, though a command may be left running for it to look at later.
   * Returns whether the reply ended with calls.
   */
  replyEnded(): boolean {
    const hadCalls = this.#held !== undefined || this.#open.size > 0;
    this.#closeAll({ text: "It is still running.", isError: false });
    return hadCalls;
  }

  processEnded(): void {
    this.#closeAll({ text: "The agent's process ended first.", isError: true });
  }

  #closeAll(result: Omit<Result, "callId">): void {
    this.#release();
    for (const callId of this.#open.keys())
      this.observer.output({ kind: "agent.tool-result", data: { callId, ...result } });
    this.#open.clear();
  }

  #release(): void {
    if (this.#held) this.observer.output({ kind: "agent.tool-result", data: this.#held });
    this.#held = undefined;
  }
}

const toolNames = {
  commandExecution: "exec_command",
  fileChange: "apply_patch",
  imageView: "view_image",
  webSearch: "web_search",
};

const toolOf = (item: ToolItem) =>
  item.type === "mcpToolCall" ? `mcp__${item.server}__${item.tool}` : toolNames[item.type];

function inputOf(item: ToolItem): unknown {
  switch (item.type) {
    case "commandExecution":
      return { command: scriptOf(item.command) };
    case "fileChange":
      return { path: changedPaths(item).join(", "), diff: item.changes.map(({ diff }) => diff).join("\n") };
    case "mcpToolCall":
      return item.arguments ?? {};
    case "imageView":
      return { path: item.path };
    case "webSearch":
      return { query: item.query };
  }
}

function resultOf(item: ToolItem): string {
  switch (item.type) {
    case "commandExecution":
      return `${item.exitCode ? `Exit code ${item.exitCode}\n` : ""}${item.aggregatedOutput ?? ""}`.trimEnd();
    case "fileChange":
      return `${item.status === "completed" ? "Changed" : "Could not change"} ${changedPaths(item).join(", ")}`;
    case "mcpToolCall":
      return (
        item.error?.message ?? (item.result?.content ?? []).map(({ type, text }) => text ?? `[${type}]`).join("\n")
      );
    case "imageView":
      return "[image]";
    case "webSearch":
      return `Searched for ${item.query}`;
  }
}
