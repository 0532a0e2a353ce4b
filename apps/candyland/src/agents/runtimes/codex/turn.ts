import { configuredRate } from "../../../config/settings/settings.ts";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { addUsage, CHARACTERS_PER_TOKEN, noUsage } from "../../usage.ts";
import { denialOf } from "../shared/denied-commands.ts";
import type { ProgramExit } from "../shared/program.ts";
import { serverKeyOf } from "../shared/tools.ts";
import { type Call, Connection, ConnectionClosed, RequestRefused } from "./connection.ts";
import { type Conversation, conversationOf, digestOf } from "./conversation.ts";
import { classifyError, classifyExit, classifyRefusal, exitFor } from "./exit.ts";
import type { LoginLender } from "./login-lender.ts";
import { sumOf, type TokenTotals, usageSince } from "./meter.ts";
import { changedPaths, mayPatch, scriptOf } from "./permissions.ts";
import { Notification, type RateLimits, Request, type TurnError } from "./protocol.ts";
import { recordedTotals } from "./rollout.ts";
import { openThread } from "./thread.ts";
import { Transcript } from "./transcript.ts";

const PATCH_DENIED = "This role may not change that file.";

/** One process's part of a conversation: what codex calls a turn, from our prompt to the model's last reply. */
export class Turn {
  readonly connection = new Connection({
    notified: (call) => this.#notified(call),
    asked: (call) => this.#answer(call),
  });
  readonly #transcript: Transcript;
  /** codex may try a server again, and tells of each failure. */
  readonly #failedServers = new Set<string>();
  readonly #ending = new AbortController();
  /** Aborts when the process has nothing left to do. */
  readonly ended = this.#ending.signal;
  #conversation: Conversation;
  #exit: AgentExit | undefined;
  #hasAnswered = false;
  #model = "";
  #rollout: string | undefined;
  #limits: RateLimits | undefined;
  /** A request to the model that failed and has had no answer since. */
  #failure: TurnError | undefined;
  #announcedTokens: number;
  #replies = 0;
  #spent = noUsage;

  constructor(
    private readonly launch: AgentLaunch,
    private readonly observer: AgentObserver,
    private readonly lender: LoginLender,
  ) {
    this.#transcript = new Transcript(observer);
    this.#conversation = conversationOf(launch);
    this.#announcedTokens = sumOf(this.#conversation.charged);
    observer.conversation(this.#conversation);
  }

  /** Resolves once the model has been given the prompt, or it is clear that it will not be. */
  async begin(): Promise<void> {
    try {
      await this.connection.initialize();
      this.#hasAnswered = true;
      if (await this.lender.logIn(this.connection)) await this.#startThread();
      else this.#end(exitFor("login", "it is not logged in."));
    } catch (error) {
      if (error instanceof RequestRefused) this.#end(classifyRefusal(error.message));
      else if (!(error instanceof ConnectionClosed)) throw error;
    }
  }

  /** Charges a reply whose tool calls are still under way. */
  chargeRecorded(): void {
    const totals = this.#rollout && recordedTotals(this.#rollout);
    if (totals) this.#charge(totals);
  }

  /** Settles the account once the process is gone, and says why it ended. */
  finish(exit: ProgramExit): AgentExit {
    const known = this.#exit ?? (this.#failure && this.#classify(this.#failure));
    this.chargeRecorded();
    this.#chargeUnstated();
    this.#transcript.processEnded();
    return known ?? classifyExit(exit, this.#hasAnswered);
  }

  async #startThread(): Promise<void> {
    const { launch, connection } = this;
    const { thread, model } = await openThread(connection, launch, this.#conversation);
    this.#useModel(model);
    this.#rollout = thread.path ?? undefined;
    this.#remember({ sessionId: thread.id, systemPrompt: digestOf(launch.systemPrompt) });
    await connection.request("turn/start", { threadId: thread.id, input: [{ type: "text", text: launch.prompt }] });
  }

  #notified(call: Call): void {
    const notification = Notification.safeParse(call).data;
    if (!notification) return;
    const { method, params } = notification;
    switch (method) {
      case "item/started":
        this.#failure = undefined;
        this.#transcript.started(params.item);
        break;
      case "item/completed":
        if (params.item.type === "agentMessage") this.#transcript.said(params.item.text);
        else if (params.item.type === "contextCompaction") this.observer.compacted();
        // As it exits, codex ends the commands that were left running, and may still tell of that.
        else if (!this.#exit || this.#transcript.openCall(params.item.id)) this.#transcript.completed(params.item);
        break;
      case "thread/tokenUsage/updated":
        this.#noteTotals(params.tokenUsage.total);
        break;
      case "account/rateLimits/updated":
        this.#limits = params.rateLimits;
        // This comes after every reply, and alone if the provider states no usage.
        if (this.#announcedTokens === 0) this.#countReply();
        break;
      case "mcpServer/startupStatus/updated":
        if (params.status === "failed") this.#noteFailedServer(params.name, params.error ?? "");
        break;
      case "model/rerouted":
        this.#useModel(params.toModel);
        break;
      case "error":
        this.#failure = params.error;
        break;
      case "turn/completed": {
        const { status, error } = params.turn;
        const cause = status === "completed" ? "completed" : "crash";
        this.#end(error ? this.#classify(error) : exitFor(cause, `its turn ended as ${status}.`));
        break;
      }
    }
  }

  async #answer(call: Call): Promise<object> {
    const request = Request.safeParse(call).data;
    if (!request) throw new Error("Nobody is here to answer that.");
    const { method, params } = request;
    switch (method) {
      case "item/commandExecution/requestApproval": {
        const script = scriptOf(params.command);
        return this.#decide(params.itemId, script, denialOf(script, this.launch));
      }
      case "item/fileChange/requestApproval": {
        const paths = changedPaths(this.#transcript.openCall(params.itemId));
        return this.#decide(params.itemId, paths.join(", "), mayPatch(paths, this.launch) ? undefined : PATCH_DENIED);
      }
      case "mcpServer/elicitation/request":
        return { action: "decline" };
      case "account/chatgptAuthTokens/refresh": {
        const tokens = await this.lender.renew();
        if (!tokens) this.#end(exitFor("login", "its login has expired, and could not be renewed."));
        return tokens ?? {};
      }
    }
  }

  /** No tool runs once a cap is reached, since nothing is sent after the end. */
  #decide(id: string, what: string, denial: string | undefined): object {
    this.chargeRecorded();
    if (denial) this.#transcript.denied(id, what, denial);
    return { decision: denial ? "decline" : "accept" };
  }

  /** codex announces new totals once for each reply, when its tool calls have ended. */
  #noteTotals(totals: TokenTotals): void {
    if (sumOf(totals) === this.#announcedTokens) return;
    this.#announcedTokens = sumOf(totals);
    this.#charge(totals);
    this.#countReply();
  }

  #countReply(): void {
    this.#failure = undefined;
    const hasCalledTools = this.#transcript.replyEnded();
    // A reply that called no tool may be the last, and then the turn completes by itself.
    const mostReplies = this.launch.maxTurns + (hasCalledTools ? 0 : 1);
    if (++this.#replies >= mostReplies) this.#end(exitFor("turns", `it used its ${this.launch.maxTurns} turns.`));
  }

  #charge(totals: TokenTotals): void {
    const rate = configuredRate(this.#model, this.launch.settings.rates);
    const usage = usageSince(this.#conversation.charged, totals, rate);
    if (!usage) return;
    this.observer.spent(usage);
    this.#remember({ charged: totals });
    this.#spent = addUsage(this.#spent, usage);
    if (this.#spent.costUsd >= this.launch.budgetUsd) this.#end(exitFor("budget", "it reached its budget."));
  }

  /** If the provider states no usage, an estimate of unknown price keeps the agent from being shown as free. */
  #chargeUnstated(): void {
    const { characters } = this.#transcript;
    if (characters === 0 || sumOf(this.#conversation.charged) > 0) return;
    const { prompt, systemPrompt } = this.launch;
    const tokens = Math.ceil((characters + prompt.length + systemPrompt.length) / CHARACTERS_PER_TOKEN);
    this.observer.spent({ ...noUsage, tokens, unpricedTokens: tokens });
  }

  #noteFailedServer(key: string, error: string): void {
    if (this.#failedServers.has(key)) return;
    this.#failedServers.add(key);
    const server = this.launch.userServers.find(({ name }) => serverKeyOf(name) === key);
    const fault = /not logged in|mcp login/i.test(error)
      ? "needs a browser login, which codex cannot use here"
      : "failed to start or to connect";
    if (server) this.observer.serverFailed(server.name, fault);
  }

  #useModel(model: string): void {
    this.#model = model;
    this.observer.started(model);
  }

  #remember(change: Partial<Conversation>): void {
    this.#conversation = { ...this.#conversation, ...change };
    this.observer.conversation(this.#conversation);
  }

  #classify(error: TurnError): AgentExit {
    return classifyError(error, this.#limits, Date.now(), this.launch.env.TZ);
  }

  #end(exit: AgentExit): void {
    this.#exit ??= exit;
    this.connection.close();
    this.#ending.abort();
  }
}
