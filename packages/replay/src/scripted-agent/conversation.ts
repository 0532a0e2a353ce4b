import { randomUUID } from "node:crypto";
import { text } from "node:stream/consumers";
import { logWriter } from "../scenario/agent-log.ts";
import type { Usage } from "../scenario/scenario.ts";
import type { ScenarioState } from "../scenario/scenario-state.ts";
import { ScriptRunner } from "../scenario/script-runner.ts";
import { costUsd, NO_USAGE } from "../scenario/usage.ts";
import { connectServers } from "../tools/mcp-client.ts";
import { createToolbox, type Toolbox } from "../tools/toolbox.ts";
import { runBash } from "./bash.ts";
import { failWith, missConversation, runOutOfBudget, runOutOfTurns, succeed } from "./endings.ts";
import { endpointsIn, type Flags, parseFlags } from "./flags.ts";
import { printRaw } from "./raw-output.ts";
import { Transcript } from "./transcript.ts";

/** Runs one `claude -p` invocation and gives its exit code. */
export async function runConversation(state: ScenarioState, args: string[], version: string): Promise<number> {
  const flags = parseFlags(args);
  const sessionId = flags.resume ?? flags.sessionId ?? randomUUID();
  const resumed = flags.resume !== undefined;
  const spentEarlier = state.load<Usage>("spend", sessionId);
  const transcript = new Transcript(sessionId, flags.model, spentEarlier ?? NO_USAGE);
  const prompt = await text(process.stdin);
  if (resumed && !spentEarlier) return missConversation(transcript, sessionId);
  if (!resumed && spentEarlier) throw new Error(`Session ID ${sessionId} is already in use.`);

  // As in the real one, the conversation's total outlives a SIGTERM and misses what a SIGKILL cut short.
  const saveSpend = () => state.save("spend", sessionId, transcript.spentInConversation);
  saveSpend();
  process.on("exit", saveSpend);

  const log = logWriter(state);
  try {
    const cwd = process.cwd();
    // In a sandbox, its pid is not the system's, and a test that used it would signal a stranger.
    const pid = process.env.IS_SANDBOX ? undefined : process.pid;
    const runner = new ScriptRunner(state, { sessionId, resumed, prompt, cwd, pid, args }, log);
    const failedServer = runner.failedServer();
    const servers = await connectServers(endpointsIn(flags.mcpConfig), failedServer);
    const toolbox = createToolbox(flags.tools, servers, { cwd, bash: (command) => runBash(command, state.folder) });
    await transcript.event({
      type: "system",
      subtype: "init",
      cwd,
      tools: toolbox.offered,
      mcp_servers: servers.map(({ name, status }) => ({ name, status })),
      model: flags.model,
      permissionMode: flags.permissionMode,
      apiKeySource: process.env.ANTHROPIC_API_KEY ? "ANTHROPIC_API_KEY" : "none",
      claude_code_version: version,
    });
    if (servers.some(({ status }) => status === "failed")) return await succeed(transcript, "My tools are missing.");
    return await takeTurns(runner, toolbox, transcript, flags);
  } catch (error) {
    log({ type: "problem", message: (error as Error).message });
    throw error;
  }
}

async function takeTurns(
  runner: ScriptRunner,
  toolbox: Toolbox,
  transcript: Transcript,
  flags: Flags,
): Promise<number> {
  while (transcript.turns < flags.maxTurns) {
    const action = await runner.next(toolbox.offered);
    if (action.kind === "fault") return failWith(transcript, action.fault);
    if (action.kind === "raw") {
      await printRaw(action.raw, transcript);
      runner.complete([]);
      continue;
    }

    await transcript.reply(action.reply, flags.includesPartialMessages);
    if (costUsd(transcript.spent) >= flags.maxBudgetUsd) return runOutOfBudget(transcript, flags.maxBudgetUsd);
    if (action.reply.calls.length === 0) return succeed(transcript, action.reply.text ?? "");
    const outcomes = [];
    for (const call of action.reply.calls) outcomes.push({ call, result: await toolbox.use(call) });
    runner.complete(outcomes);
    for (const { call, result } of outcomes) await transcript.toolResult(call, result);
  }
  return runOutOfTurns(transcript);
}
