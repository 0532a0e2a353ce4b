import { writeFileSync } from "node:fs";
import { z } from "zod";
import { shortName } from "../scenario/tool-calls.ts";
import type { Answer, Queue, Request } from "./queue.ts";
import { requireServer, type Trial } from "./trial.ts";
import { UsageError } from "./usage-error.ts";

export const ANSWER_FORMAT = `An answer is JSON: a tool call, or a list of calls and texts, such as
  ["I will look first.", {"name": "Bash", "input": {"command": "git log -3"}}, {"name": "brief_get"}]
Use the tools that the request lists. An MCP tool may be named without its server. A tool that takes free text, such as
Codex's exec, takes a string as its input. Text with no call ends the agent's turn.`;

const FreeText = z.string().transform((input) => ({ input }));
const Call = z.strictObject({
  name: z.string(),
  input: z.union([z.record(z.string(), z.json()), FreeText]).default({}),
});

/** An answer that cannot be sent is kept in a file, and its request goes on waiting. */
export async function sendAnswer(trial: Trial, queue: Queue, number: number, json: string): Promise<Request> {
  try {
    await requireServer(trial);
    const request = queue.require(number);
    const answer = queue.outcomeOf(number) ? undefined : parseAnswer(json, request.tools);
    if (answer && queue.settle(number, { kind: "answered", answer })) return request;
    const why =
      queue.outcomeOf(number)?.kind === "answered" ? "has an answer already" : "was withdrawn: its agent has ended";
    throw new UsageError(`Request ${number} ${why}. ${queue.describeWaiting()}`);
  } catch (error) {
    if (!(error instanceof UsageError) || !json.trim()) throw error;
    const file = queue.fileOf(number, "refused");
    writeFileSync(file, json);
    throw new UsageError(`${error.message}\nNothing was sent. Your answer is kept in ${file}.`);
  }
}

/** The tools' inputs are left for the client and the sidecar to judge, as a real model's are. */
function parseAnswer(json: string, offered: string[]): Answer {
  const items = [parseJson(json)].flat();
  const texts = items.filter((item) => typeof item === "string");
  const calls = items.flatMap((item, index) => (typeof item === "string" ? [] : [parseCall(item, index, offered)]));
  const text = texts.join("\n").trim() || undefined;
  if (!text && calls.length === 0) throw new UsageError(`The answer is empty.\n${ANSWER_FORMAT}`);
  return { text, calls };
}

function parseJson(json: string): unknown {
  if (!json.trim()) return [];
  try {
    return JSON.parse(json);
  } catch (error) {
    const { message } = error as SyntaxError;
    const at = Number(/position (\d+)/.exec(message)?.[1]);
    const place =
      at >= 0 ? `\n  ${json.slice(Math.max(0, at - 60), at)}<HERE>${json.slice(at, at + 20).trimEnd()}` : "";
    throw new UsageError(`The answer is not JSON: ${message}${place}\n${ANSWER_FORMAT}`);
  }
}

function parseCall(item: unknown, index: number, offered: string[]): Answer["calls"][number] {
  const { data: call, error } = Call.safeParse(item);
  if (error) throw new UsageError(`Item ${index + 1} is not a tool call.\n${z.prettifyError(error)}\n${ANSWER_FORMAT}`);
  const name = offered.includes(call.name) ? call.name : offered.find((tool) => tool.endsWith(`_${call.name}`));
  if (name) return { name, input: call.input };
  throw new UsageError(
    `This agent has no tool "${call.name}". It has: ${offered.map(shortName).join(", ") || "none"}.`,
  );
}
