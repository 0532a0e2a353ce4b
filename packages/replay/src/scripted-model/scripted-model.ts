import { type LogWriter, logWriter } from "../scenario/agent-log.ts";
import { briefsIn } from "../scenario/brief.ts";
import type { ScenarioState } from "../scenario/scenario-state.ts";
import { ScriptRunner } from "../scenario/script-runner.ts";
import type { ToolCall } from "../scenario/tool-calls.ts";
import { NO_USAGE } from "../scenario/usage.ts";
import { clients } from "./clients/clients.ts";
import { userTexts } from "./messages-request.ts";
import { type Answer, type ModelRequest, serveModel } from "./model-server.ts";
import { OpenCalls } from "./open-calls.ts";

/** One process of a client as the API sees it: the requests of a session from one prompt to the next. */
interface Turn {
  prompts: number;
  log: LogWriter;
  runner?: ScriptRunner;
  calls: OpenCalls;
  /** Given to every retry, so that a fault's `times` counts processes, as it does for the scripted agent. */
  failure?: Answer;
}

/** A model that answers the real clients by the rules of a scenario. */
export const startScriptedModel = (state: ScenarioState) => serveModel(new ModelTurns(state));

/** Decides what the model answers to each request of each session. */
class ModelTurns {
  private readonly turns = new Map<string, Turn>();

  constructor(private readonly state: ScenarioState) {}

  async answer(request: ModelRequest, signal: AbortSignal): Promise<Answer> {
    const { client, sessionId, body } = request;
    // OpenCode asks for a title within the agent's session, and for a summary once a prompt is too long.
    if (client === "opencode" && body.tools.length === 0) {
      return this.turns.get(sessionId)?.failure ?? outsideScript("A title", []);
    }
    const prompts = userTexts(body).filter((text) => briefsIn(text).length > 0);
    const turn = this.turnOf(request, prompts.length);
    if (turn.failure) return turn.failure;
    try {
      const launch = { client, sessionId, resumed: prompts.length > 1, prompt: prompts.at(-1) ?? "" };
      const cwd = clients[client].workingDirectory(body);
      turn.runner ??= new ScriptRunner(this.state, { ...launch, cwd }, turn.log);
      const answer = await nextAnswer(turn.runner, turn.calls, request, signal);
      if (answer.kind !== "reply") turn.failure = answer;
      return answer;
    } catch (error) {
      if (signal.aborted) return { kind: "silence" };
      const { message } = error as Error;
      turn.log({ type: "problem", message });
      turn.failure = { kind: "refusal", message };
      return turn.failure;
    }
  }

  private turnOf({ client, sessionId }: ModelRequest, prompts: number): Turn {
    const current = this.turns.get(sessionId);
    if (current?.prompts === prompts) return current;
    const turn = { prompts, log: logWriter(this.state), calls: new OpenCalls(clients[client].tools) };
    this.turns.set(sessionId, turn);
    return turn;
  }
}

/** A reply that only one client needs. It is free, so that a scenario spends the same tokens with each. */
const outsideScript = (text: string | undefined, calls: ToolCall[]): Answer => ({
  kind: "reply",
  reply: { text, calls, usage: NO_USAGE },
});

async function nextAnswer(
  runner: ScriptRunner,
  calls: OpenCalls,
  { client, body }: ModelRequest,
  signal: AbortSignal,
): Promise<Answer> {
  const { tools } = clients[client];
  const discovery = tools.discovery?.(body);
  if (discovery) return outsideScript(undefined, [discovery]);
  const polls = calls.polls(body);
  if (polls.length > 0) return outsideScript(undefined, polls);
  const outcomes = calls.close(body);
  if (outcomes.length > 0) runner.complete(outcomes);

  const action = await runner.next(tools.offered(body), signal);
  if (action.kind === "reply") {
    return { kind: "reply", reply: { ...action.reply, calls: calls.send(action.reply.calls, body) } };
  }
  if (action.kind === "raw") throw new Error("Only the scripted agent can print raw output.");
  switch (action.fault.fault) {
    case "silence":
      return { kind: "silence" };
    case "crash":
    case "hang":
    case "max-turns":
    case "mcp-failed":
      throw new Error(`Only the scripted agent can produce the fault "${action.fault.fault}".`);
    default:
      return { kind: "fault", fault: action.fault };
  }
}
