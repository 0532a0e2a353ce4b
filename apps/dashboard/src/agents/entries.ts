import type { Tone, WorkEvent } from "@candyland/contracts";
import { summaryOf } from "../work/event-summary.ts";

interface ToolCall {
  kind: "tool";
  seq: number;
  tool: string;
  input: string;
  /** What the call is about, for its one line. */
  subject: string;
  callId?: string;
  result?: { text: string; isError: boolean };
}

export type TranscriptEntry =
  ToolCall | { kind: "text"; seq: number; text: string } | { kind: "event"; seq: number; text: string; tone: Tone };

/** A transcript's rows. Each result is attached to the oldest open call with its id, which both may lack. */
export function entriesOf(events: WorkEvent[], worktree: string): TranscriptEntry[] {
  const entries: TranscriptEntry[] = [];
  let unanswered: ToolCall[] = [];
  for (const event of events) {
    const { seq, kind, data } = event;
    if (kind === "agent.text") {
      entries.push({ kind: "text", seq, text: data.text });
    } else if (kind === "agent.tool-call") {
      const tool = data.tool.replace(/^mcp__.+?__/, "");
      // The worktree's path alone would fill the line.
      const subject = subjectOf(tool, data.input.replaceAll(`${worktree}/`, ""));
      const call: ToolCall = { kind: "tool", seq, ...data, tool, subject };
      entries.push(call);
      unanswered.push(call);
    } else if (kind === "agent.tool-result") {
      const call = unanswered.find(({ callId }) => callId === data.callId);
      unanswered = unanswered.filter((other) => other !== call);
      if (call) call.result = data;
      else entries.push({ kind: "tool", seq, tool: "Result", input: "", subject: "", result: data });
    } else {
      // A process that was cut off never answers the calls that it had made.
      if (kind === "agent.started") unanswered = [];
      const summary = summaryOf(event);
      if (summary) entries.push({ kind: "event", seq, ...summary });
    }
  }
  return entries;
}

/** A log that is cut at its start may begin among calls and results that cannot be paired. They are left out. */
export function fromFirstCompleteTurn(events: WorkEvent[]): WorkEvent[] {
  const startsTurn = ({ kind }: WorkEvent, index: number) =>
    kind === "agent.text" || (kind === "agent.tool-call" && events[index - 1]?.kind === "agent.tool-result");
  return events.slice(Math.max(0, events.findIndex(startsTurn)));
}

export function matching(entries: TranscriptEntry[], search: string): TranscriptEntry[] {
  if (!search) return entries;
  const wanted = search.toLowerCase();
  const textsOf = (entry: TranscriptEntry) =>
    entry.kind === "tool" ? [entry.tool, entry.input, entry.result?.text] : [entry.text];
  return entries.filter((entry) => textsOf(entry).some((text) => text?.toLowerCase().includes(wanted)));
}

/** The input may be cut short, so it is searched and not parsed. */
const TEXT_VALUE = /\s*"((?:[^"\\]|\\.){0,200})/.source;
const FIRST_ARGUMENT = new RegExp(`^\\{\\s*"\\w+":\\s*\\[?${TEXT_VALUE}`);
const COMMAND_OR_FILE = new RegExp(`[{,]\\s*"(?:command|cmd|file_?path|pattern|path)":${TEXT_VALUE}`, "i");

/** What a call is about: its command or its file, wherever the model put that, or else its first argument. */
function subjectOf(tool: string, input: string): string {
  // A report may name commands and files deep inside, and is about none of them.
  const named = tool === "report" ? null : COMMAND_OR_FILE.exec(input);
  const [, first] = named ?? FIRST_ARGUMENT.exec(input) ?? [];
  if (first !== undefined) return unescaped(first);
  return input === "{}" ? "" : input.slice(0, 200);
}

/** The text of a JSON string, with a space for each line break and tab. */
const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, letter: string) => ("nrt".includes(letter) ? " " : letter));
