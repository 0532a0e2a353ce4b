import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { type Env, run } from "@candyland/process";
import { logWriter } from "./scenario/agent-log.ts";
import { apiError } from "./scenario/api-error.ts";
import type { Fault } from "./scenario/scenario.ts";
import type { ScenarioState } from "./scenario/scenario-state.ts";
import { type Reply, ScriptRunner } from "./scenario/script-runner.ts";
import type { ToolResult } from "./scenario/tool-calls.ts";
import { costUsd } from "./scenario/usage.ts";
import { connectServers } from "./tools/mcp-client.ts";
import { bashResult, createToolbox, type Toolbox } from "./tools/toolbox.ts";

/*
 * The sidecar's AgentRuntime port, with no agent process. A package may not import the sidecar, so these types repeat
 * the parts of the port that are used here. tests/contracts holds this runtime and the claude runtime to the same tests.
 */

interface Launch {
  settings: { rates: object };
  env: Env;
  sandbox: { wrap<L extends { env: Env }>(launch: L): L };
  cwd: string;
  access: keyof typeof TOOLS;
  model: string | undefined;
  maxTurns: number;
  budgetUsd: number;
  prompt: string;
  servers: { name: string; url: string; token: string }[];
  conversation: unknown;
}

interface Observer {
  alive(): void;
  started(model: string): void;
  output(event: { kind: string; data: object }): void;
  printed(text: string): void;
  conversation(conversation: unknown): void;
  spent(usage: { tokens: number; cacheReadTokens: number; costUsd: number; unpricedTokens: number }): void;
}

interface Exit {
  cause: string;
  detail: string;
  resetAt?: number;
}

const TOOLS = { read: ["Bash", "Read"], browse: ["Bash", "Read"], edit: ["Bash", "Read", "Write"] };

/** A model whose price is unknown, unless the settings give it one. */
const UNPRICED_MODEL = "unpriced";

const CAUSES = {
  "usage-limit": "usage-limit",
  outage: "outage",
  "logged-out": "login",
  "no-credit": "billing",
  "prompt-too-long": "prompt-too-long",
};

const COMPLETED = { cause: "completed", detail: "" };
const OUT_OF_TURNS = { cause: "turns", detail: "Reached maximum number of turns" };

/** Runs agents by the rules of a scenario, inside the caller's process. Their tools act for real. It has no price list. */
export function scriptedRuntime(state: ScenarioState, name = "claude") {
  return {
    name,
    launch: (launch: Launch, observer: Observer, signal: AbortSignal) => runAgent(state, launch, observer, signal),
    sandboxNeeds: () => ({}),
    interactiveCommand: (conversation: unknown) => ({
      program: "echo",
      args: [(conversation as { sessionId: string }).sessionId],
      env: {},
    }),
    diagnoseProgram: async () => ({ name: "scripted runtime", state: "ok", detail: "runs in process" }),
    diagnoseLogin: async () =>
      state.scenario().loggedIn === false
        ? { name: "scripted login", state: "error", detail: "not logged in", remedy: "Change the scenario." }
        : { name: "scripted login", state: "ok", detail: "logged in" },
    accountOf: (_settings: unknown, env: Env) => env.SCRIPTED_ACCOUNT ?? "",
    weaknesses: () => [],
    billingNotice: () => undefined,
  };
}

async function runAgent(state: ScenarioState, launch: Launch, observer: Observer, signal: AbortSignal): Promise<Exit> {
  const { cwd, prompt, access, model, maxTurns, conversation } = launch;
  const resumed = conversation !== null;
  const { sessionId } = resumed ? (conversation as { sessionId: string }) : { sessionId: randomUUID() };
  observer.conversation({ sessionId });
  if (resumed && !state.load("progress", sessionId)) {
    return { cause: "conversation-lost", detail: `No conversation found with session ID: ${sessionId}` };
  }

  const log = logWriter(state);
  try {
    signal.throwIfAborted();
    const runner = new ScriptRunner(state, { sessionId, resumed, prompt, cwd, access, model, maxTurns }, log);
    const endpoints = launch.servers.map(({ name, url, token }) => [
      name,
      { url, signal, headers: { authorization: `Bearer ${token}` } },
    ]);
    const servers = await connectServers(Object.fromEntries(endpoints), runner.failedServer());
    signal.throwIfAborted();
    observer.started(model ?? "scripted");
    const failed = servers.find(({ status }) => status === "failed");
    if (failed) return { cause: "tools-down", detail: `the MCP server ${failed.name} failed to connect.` };
    const toolbox = createToolbox(TOOLS[access], servers, { cwd, bash: (command) => runBash(command, launch, signal) });
    return await takeTurns(runner, toolbox, launch, observer, signal);
  } catch (error) {
    if (signal.aborted) return { cause: "crash", detail: "it was ended." };
    const { message } = error as Error;
    log({ type: "problem", message });
    return { cause: "crash", detail: message };
  }
}

async function takeTurns(
  runner: ScriptRunner,
  toolbox: Toolbox,
  { maxTurns, budgetUsd, model, settings }: Launch,
  observer: Observer,
  signal: AbortSignal,
): Promise<Exit> {
  const isPriced = model !== UNPRICED_MODEL || UNPRICED_MODEL in settings.rates;
  let spentUsd = 0;
  for (let turn = 0; turn < maxTurns; turn++) {
    signal.throwIfAborted();
    const action = await runner.next(toolbox.offered, signal);
    if (action.kind === "fault") return exitFor(action.fault, signal);
    if (action.kind === "raw") throw new Error("Raw output needs an agent process.");

    const { reply } = action;
    if (reply.thinkMs) await sleep(reply.thinkMs, undefined, { signal });
    show(reply, observer, isPriced);
    spentUsd += costUsd(reply.usage);
    if (spentUsd >= budgetUsd) return { cause: "budget", detail: `Reached maximum budget ($${budgetUsd})` };
    if (reply.calls.length === 0) return COMPLETED;

    const outcomes = [];
    for (const call of reply.calls) {
      const result = await toolbox.use(call);
      // An agent that is ended during a call never sees its result, and makes the call again when it is resumed.
      signal.throwIfAborted();
      outcomes.push({ call, result });
    }
    runner.complete(outcomes);
    for (const { result } of outcomes) observer.output({ kind: "agent.tool-result", data: result });
    for (const { call, result } of outcomes) if (call.name === "Bash") observer.printed(result.text);
    observer.alive();
  }
  return OUT_OF_TURNS;
}

function show({ text, calls, usage }: Reply, observer: Observer, isPriced: boolean): void {
  observer.alive();
  const tokens = usage.input + usage.output + usage.cacheWrite;
  const cost = isPriced ? { costUsd: costUsd(usage), unpricedTokens: 0 } : { costUsd: 0, unpricedTokens: tokens };
  observer.spent({ tokens, cacheReadTokens: usage.cacheRead, ...cost });
  if (text) observer.output({ kind: "agent.text", data: { text } });
  for (const { name, input } of calls) {
    observer.output({ kind: "agent.tool-call", data: { tool: name, input: JSON.stringify(input) } });
  }
}

async function exitFor(fault: Fault, signal: AbortSignal): Promise<Exit> {
  switch (fault.fault) {
    case "max-turns":
      return OUT_OF_TURNS;
    case "crash":
      return { cause: "crash", detail: `it exited with code ${fault.exitCode ?? 1}. ${fault.stderr ?? ""}`.trim() };
    case "silence":
      if (!signal.aborted) await once(signal, "abort");
      throw signal.reason;
    case "hang":
      return COMPLETED;
    case "mcp-failed":
      throw new Error('The fault "mcp-failed" must be the first step.');
    default: {
      const { printed, resetsAt } = apiError(fault);
      return { cause: CAUSES[fault.fault], detail: printed.text, resetAt: resetsAt && resetsAt * 1000 };
    }
  }
}

async function runBash(command: string, { cwd, env, sandbox }: Launch, signal: AbortSignal): Promise<ToolResult> {
  const launch = sandbox.wrap({ cwd, env, signal, timeoutMs: Number.POSITIVE_INFINITY });
  const { code, stdout } = await run("bash", ["-c", `exec 2>&1; ${command}`], launch);
  return bashResult(code, stdout);
}
