import { randomUUID } from "node:crypto";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import type { Brief } from "./brief.ts";
import type { JsonObject, Usage } from "./scenario.ts";
import type { ScenarioState } from "./scenario-state.ts";
import type { ToolResult } from "./tool-calls.ts";
import { addUsage, NO_USAGE } from "./usage.ts";

/** How an agent was started. Only the scripted agent process has a pid and arguments. */
export interface Launch {
  /** The real client that asked the scripted model, if one did. */
  client?: string;
  sessionId: string;
  resumed: boolean;
  prompt: string;
  cwd: string;
  pid?: number;
  args?: string[];
  /** The in-process runtime notes these in place of arguments. */
  access?: string;
  model?: string;
  maxTurns?: number;
}

type ToolUse = ToolResult & { name: string; input: JsonObject };

type Entry =
  | { type: "start"; launch: Launch; brief: Brief }
  | { type: "reply"; usage: Usage }
  | { type: "tool"; use: ToolUse }
  | { type: "waiting"; signal: string | undefined }
  | { type: "fault"; fault: string }
  | { type: "problem"; message: string }
  | { type: "finish" };

/** One agent process, as far as it has come. */
export interface Invocation extends Launch {
  job: string;
  task: string | undefined;
  attempt: number;
  agentId: string;
  brief: Brief;
  tools: ToolUse[];
  usage: Usage;
  /** A report of this process was accepted. */
  reported: boolean;
  finished: boolean;
  waitingFor?: string | undefined;
  fault?: string;
  /** Why the scenario could not be run. */
  problem?: string;
}

export type LogWriter = (entry: Entry) => void;

export function logWriter(state: ScenarioState): LogWriter {
  const invocation = randomUUID();
  // The leading newline keeps an entry apart from a line that a killed process left unfinished.
  return (entry) => appendFileSync(state.logFile, `\n${JSON.stringify({ invocation, ...entry })}\n`);
}

export function readAgentLog(state: ScenarioState): Invocation[] {
  const invocations = new Map<string, Invocation>();
  for (const entry of entriesOf(state.logFile)) {
    if (entry.type === "start") invocations.set(entry.invocation, started(entry.launch, entry.brief));
    const invocation = invocations.get(entry.invocation);
    if (invocation) Object.assign(invocation, changeBy(entry, invocation));
  }
  return [...invocations.values()];
}

function entriesOf(file: string): (Entry & { invocation: string })[] {
  if (!existsSync(file)) return [];
  const lines = readFileSync(file, "utf8").split("\n").filter(Boolean);
  return lines.flatMap((line) => {
    try {
      return [JSON.parse(line)];
    } catch {
      return []; // Still being written, or cut short by a kill.
    }
  });
}

function started(launch: Launch, brief: Brief): Invocation {
  const identity = { job: brief.job, task: brief.task?.id, attempt: brief.attempt, agentId: brief.agentId };
  return { ...identity, ...launch, brief, tools: [], usage: NO_USAGE, reported: false, finished: false };
}

function changeBy(entry: Entry, { usage, tools, reported }: Invocation): Partial<Invocation> {
  switch (entry.type) {
    case "start":
      return {};
    case "reply":
      return { usage: addUsage(usage, entry.usage) };
    case "tool":
      return {
        tools: [...tools, entry.use],
        reported: reported || (entry.use.name === "report" && !entry.use.isError),
      };
    case "waiting":
      return { waitingFor: entry.signal };
    case "fault":
      return { fault: entry.fault };
    case "problem":
      return { problem: entry.message };
    case "finish":
      return { finished: true };
  }
}
