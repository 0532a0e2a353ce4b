import type { ServerResponse } from "node:http";
import type { ApiFault } from "../../scenario/scenario.ts";
import type { Reply } from "../../scenario/script-runner.ts";
import type { ToolCall, ToolResult } from "../../scenario/tool-calls.ts";
import type { MessagesRequest } from "../messages-request.ts";

export const CLIENT_NAMES = ["claude", "codex", "opencode"] as const;
export type ClientName = (typeof CLIENT_NAMES)[number];

export const DUMMY_KEY = "dummy-key-for-the-scripted-model";

export type ClientCall = Omit<ToolCall, "id">;

/** What it takes to be the model of one real agent program. */
export interface Client {
  /** Where on the model's server it sends its requests. */
  path: string;
  sessionHeader: string;
  /** The user's settings that point it at the model. The paths of `files` are relative to the home folder. */
  settings(url: string): { env: Record<string, string>; files: Record<string, string> };
  /** Gives a request of any API in the shape of the Messages API. */
  parse(body: unknown): MessagesRequest;
  workingDirectory(request: MessagesRequest): string;
  sendReply(response: ServerResponse, request: MessagesRequest, reply: Reply): Promise<void> | void;
  sendFault(response: ServerResponse, fault: ApiFault): void;
  tools: ToolTranslation;
}

/** Scenarios name tools and their inputs as Claude Code does. */
interface ToolTranslation {
  /** A call that makes the client list the tools that its requests leave out, if that is still to be done. */
  discovery?(request: MessagesRequest): ToolCall | undefined;
  /** By the names that scenarios use. */
  offered(request: MessagesRequest): string[];
  toClient(call: ToolCall, request: MessagesRequest): ClientCall;
  /** If a result only says that the tool is still running, the call that goes on waiting for it. */
  poll?(result: ToolResult): ClientCall | undefined;
  /** The result of a call, from that of the client's call and of each poll. */
  resultOf?(call: ToolCall, results: ToolResult[]): ToolResult;
}
