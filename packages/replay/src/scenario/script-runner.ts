import { setTimeout as sleep } from "node:timers/promises";
import type { Launch, LogWriter } from "./agent-log.ts";
import { assignmentOf, type Brief, briefAfter } from "./brief.ts";
import type { Fault, Pause, Raw, Step, ToolStep, Usage } from "./scenario.ts";
import type { ScenarioState } from "./scenario-state.ts";
import { type Script, scriptFor } from "./script.ts";
import { shortName, type ToolCall, type ToolResult, toolCalls } from "./tool-calls.ts";

/** A reply with no calls ends the agent's turn. */
export interface Reply {
  text: string | undefined;
  calls: ToolCall[];
  usage: Usage;
  thinkMs?: number;
}

type Action = { kind: "reply"; reply: Reply } | { kind: "fault"; fault: Fault } | { kind: "raw"; raw: Raw };

interface Progress {
  assignment: string;
  script: Script;
  position: number;
}

const SIGNAL_POLL_MS = 20;

/**
 * Takes one agent through its script, for the scripted agent, runtime and model alike. A step is left behind
 * only once it is complete, so a resumed conversation meets an interrupted step, or a fault, again.
 */
export class ScriptRunner {
  private readonly progress: Progress;
  private unreadDoctrine: string[];

  constructor(
    private readonly state: ScenarioState,
    private readonly launch: Launch,
    private readonly log: LogWriter,
  ) {
    const brief = briefAfter(state.load<Brief>("briefs", launch.sessionId), launch.prompt);
    state.save("briefs", launch.sessionId, brief);
    log({ type: "start", launch, brief });
    const assignment = assignmentOf(brief);
    const earlier = state.load<Progress>("progress", launch.sessionId);
    this.progress =
      earlier?.assignment === assignment
        ? withReportAhead(earlier)
        : { assignment, script: scriptFor(state, brief), position: 0 };
    this.unreadDoctrine = this.progress.script.doctrine;
    this.save();
  }

  /** The server to show as failed in `init`, if that fault is the next step. */
  failedServer(): string | undefined {
    const step = this.step();
    if (!step || !("fault" in step) || step.fault !== "mcp-failed" || !this.isDue(step)) return undefined;
    this.log({ type: "fault", fault: step.fault });
    return step.server ?? "candyland-comms";
  }

  async next(offered: string[], signal?: AbortSignal): Promise<Action> {
    if (this.unreadDoctrine.length > 0) {
      return this.reply(undefined, toolCalls({ call: "kb_get", with: { names: this.unreadDoctrine } }, offered));
    }
    for (let step = this.step(); step; step = this.advance()) {
      if (!this.isDue(step)) continue;
      if ("waitFor" in step || "sleep" in step) await this.pause(step, signal);
      else return this.actionFor(step, offered);
    }
    return this.reply("Done.", []);
  }

  /** Records what the calls of the last reply gave, and moves on. */
  complete(outcomes: { call: ToolCall; result: ToolResult }[]): void {
    for (const { call, result } of outcomes) {
      this.log({ type: "tool", use: { name: shortName(call.name), input: call.input, ...result } });
    }
    if (this.unreadDoctrine.length > 0) this.unreadDoctrine = [];
    else this.advance();
  }

  private actionFor(step: Exclude<Step, Pause>, offered: string[]): Action {
    if ("raw" in step) return { kind: "raw", raw: step };
    if ("fault" in step) {
      this.log({ type: "fault", fault: step.fault });
      return { kind: "fault", fault: step };
    }
    if (isToolStep(step)) return this.reply(step.say, toolCalls(step, offered), step);
    // Text alone would end the turn, so until the last step it comes with a harmless call.
    const isLast = this.progress.position === this.progress.script.steps.length - 1;
    return this.reply(step.say, isLast ? [] : toolCalls({ call: "brief_get" }, offered), step);
  }

  private reply(text: string | undefined, calls: ToolCall[], step?: Step): Action {
    const usage = { ...this.progress.script.usage, ...step?.usage };
    this.log({ type: "reply", usage });
    if (calls.length === 0) this.log({ type: "finish" });
    return { kind: "reply", reply: { text, calls, usage, thinkMs: step?.thinkMs } };
  }

  private async pause(step: Pause, signal: AbortSignal | undefined): Promise<void> {
    if ("sleep" in step) return sleep(step.sleep, undefined, { signal });
    this.log({ type: "waiting", signal: step.waitFor });
    while (!this.state.isReleased(step.waitFor)) await sleep(SIGNAL_POLL_MS, undefined, { signal });
    this.log({ type: "waiting", signal: undefined });
  }

  private isDue({ times }: Step): boolean {
    const { script, position } = this.progress;
    return times === undefined || this.state.claim(`rule-${script.rule}-step-${position}`, times);
  }

  private step(): Step | undefined {
    return this.progress.script.steps[this.progress.position];
  }

  private advance(): Step | undefined {
    this.progress.position++;
    this.save();
    return this.step();
  }

  private save(): void {
    this.state.save("progress", this.launch.sessionId, this.progress);
  }
}

function isToolStep(step: ToolStep | { say: string }): step is ToolStep {
  return Object.keys(step).some((key) => !["say", "times", "usage", "thinkMs"].includes(key));
}

/** An agent that is continued after its last report or question takes it to be lost, and repeats it. */
function withReportAhead(progress: Progress): Progress {
  const last = progress.script.steps.findLastIndex((step) => "report" in step || "escalate" in step);
  return last === -1 ? progress : { ...progress, position: Math.min(progress.position, last) };
}
