import { PassThrough, Writable } from "node:stream";
import { ReadableStream } from "node:stream/web";
import {
  type AgentCapabilities,
  type ClientContext,
  client,
  ndJsonStream,
  type PromptResponse,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
} from "@agentclientprotocol/sdk";
import type { Env } from "@candyland/process";
import { z } from "zod";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { paced, type RunningProgram, runProgram } from "../shared/program.ts";
import { exitOfError, exitOfProgram, exitOfSilence, exitOfStopReason } from "./exit.ts";
import { isAllowed } from "./permissions.ts";
import { chooseModel, initialize, LaunchEnded, needsLogin, openSession, type Session } from "./session.ts";
import { subjectOf } from "./tool-call.ts";
import { Transcript } from "./transcript.ts";

/** Follows what one process spends, and holds it to its limits. */
export interface Monitor {
  /** Called once the session exists, before its model is chosen. */
  opened(session: Session): Promise<void> | void;
  /** Called before the prompt is sent. */
  prompting?(model: string, prompt: string): void;
  updated?(update: SessionUpdate): void;
  answered?(response: PromptResponse): void;
  /** The last chance to learn from the process, when the prompt has ended or the launch is interrupted. */
  settle?(isInterrupted: boolean): Promise<void>;
  /** A failure of the model that the protocol has not shown, or has shown less exactly. */
  readonly failure?: AgentExit;
}

export interface AcpAgent {
  command: { program: string; args: string[]; env: Env; install: string };
  /** The session to continue. */
  sessionId: string | undefined;
  /** Set if the program gets the system prompt through its own settings. */
  hasSystemPrompt?: boolean;
  /** Tells the user how to log in, in whole sentences. */
  logIn: string;
  /** `stop` ends the process, for that reason. */
  monitor(stop: (exit: AgentExit) => void): Monitor;
}

/** Long enough for `npx` to download the agent first. */
const START_MS = 3 * 60_000;

/** Agents often send a general message, and the provider's own in one of these. */
const ErrorData = z.object({ details: z.string().optional(), message: z.string().optional() }).catch({});

/** One process of an agent that speaks ACP: a session, and one prompt in it. */
export class AcpClient {
  readonly #ending = new AbortController();
  readonly #transcript: Transcript;
  readonly #monitor: Monitor;
  #exit: AgentExit | undefined;
  /** Before the prompt, updates replay an earlier conversation. */
  #isPrompted = false;

  constructor(
    private readonly agent: AcpAgent,
    private readonly launch: AgentLaunch,
    private readonly observer: AgentObserver,
  ) {
    const servers = [...launch.servers, ...launch.userServers].map(({ name }) => name);
    this.#transcript = new Transcript(observer, servers);
    this.#monitor = agent.monitor((exit) => this.#stop(exit));
  }

  /** Resolves when the whole process tree is gone. */
  async run(signal: AbortSignal): Promise<AgentExit> {
    const interrupt = async () => {
      await this.#monitor.settle?.(true);
      this.#stop(this.#monitor.failure ?? { cause: "crash", detail: "it was ended." });
    };
    if (signal.aborted) await interrupt();
    signal.addEventListener("abort", interrupt);
    const input = new PassThrough();
    try {
      const ending = await runProgram(this.launch, { ...this.agent.command, input }, this.#ending.signal, (child) =>
        this.#converse(child, input, signal),
      );
      const exit = this.#exit ?? exitOfProgram(ending, this.#isPrompted);
      if (!this.#isPrompted) this.observer.printed(`${exit.detail}\n${ending.stderr}`);
      return exit.cause === "login" ? { remedy: this.agent.logIn, ...exit } : exit;
    } finally {
      signal.removeEventListener("abort", interrupt);
      this.#transcript.end();
    }
  }

  #stop(exit: AgentExit): void {
    this.#exit ??= exit;
    this.#ending.abort();
  }

  async #converse(child: RunningProgram, input: PassThrough, signal: AbortSignal): Promise<void> {
    const connection = client({ name: "candyland" })
      .onNotification("session/update", ({ params }) => this.#read(params.update))
      .onRequest("session/request_permission", ({ params }) => this.#answer(params, signal))
      .connect(ndJsonStream(Writable.toWeb(input), ReadableStream.from(this.#outputOf(child))));
    try {
      const response = await this.#prompt(connection.agent);
      this.#monitor.answered?.(response);
      await this.#monitor.settle?.(false);
      this.#stop(exitOfStopReason[response.stopReason] ?? exitOfStopReason.end_turn);
    } catch (error) {
      if (error instanceof LaunchEnded) return this.#stop(error.exit);
      // The way in which the program exits then tells what happened.
      if (connection.signal.aborted) return child.end();
      if (!(error instanceof RequestError)) throw error;
      await this.#monitor.settle?.(false);
      this.#stop(this.#monitor.failure ?? this.#exitOfRefusal(error));
    }
  }

  async *#outputOf({ stdout }: RunningProgram): AsyncGenerator<Uint8Array> {
    for await (const bytes of paced(stdout)) {
      this.observer.alive();
      yield bytes;
    }
  }

  /** A program that lacks its flag for ACP waits for a person. As a stall, that would use up every attempt. */
  async #initialize(peer: ClientContext): Promise<AgentCapabilities> {
    const waitMs = Math.min(START_MS, this.launch.settings.agentStallMs / 2);
    const timer = setTimeout(() => this.#stop(exitOfSilence(waitMs)), waitMs);
    return initialize(peer).finally(() => clearTimeout(timer));
  }

  async #prompt(peer: ClientContext): Promise<PromptResponse> {
    const { launch, observer, agent } = this;
    const capabilities = await this.#initialize(peer);
    const session = await openSession(peer, capabilities, launch, observer, agent.sessionId);
    await this.#monitor.opened(session);
    const model = (await chooseModel(peer, session, launch.model)) ?? "default";
    observer.started(model);
    const hasSystemPrompt = session.hasSystemPrompt || agent.hasSystemPrompt;
    const text = hasSystemPrompt ? launch.prompt : `${launch.systemPrompt}\n\n${launch.prompt}`;
    this.#monitor.prompting?.(model, text);
    this.#isPrompted = true;
    return peer.request("session/prompt", { sessionId: session.id, prompt: [{ type: "text", text }] });
  }

  #exitOfRefusal(error: RequestError): AgentExit {
    const { details, message } = ErrorData.parse(error.data);
    const detail = [error.message, details ?? message].filter(Boolean).join(": ");
    if (needsLogin(error)) return { cause: "login", detail };
    return exitOfError(detail, error.code >= 400 ? error.code : undefined, this.#isPrompted ? "crash" : "cannot-start");
  }

  #read(update: SessionUpdate): void {
    if (!this.#isPrompted) return;
    this.#monitor.updated?.(update);
    this.#transcript.read(update);
  }

  #answer({ toolCall, options }: RequestPermissionRequest, signal: AbortSignal): RequestPermissionResponse {
    const cancelled = { outcome: { outcome: "cancelled" } } as const;
    if (signal.aborted || this.#exit) return cancelled;
    const { tool, call } = this.#transcript.describe(toolCall);
    const allowed = isAllowed(tool, call, this.launch);
    if (!allowed) this.observer.denied(tool, subjectOf(call));
    // An answer for always would keep the agent from asking again, and may be stored in the user's settings.
    const option = options.find(({ kind }) => kind === (allowed ? "allow_once" : "reject_once"));
    return option ? { outcome: { outcome: "selected", optionId: option.optionId } } : cancelled;
  }
}
