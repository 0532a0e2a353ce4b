import { EventEmitter, once } from "node:events";
import type { Usage } from "@candyland/contracts";
import { configuredRate } from "../../../config/settings/settings.ts";
import { messageOf } from "../../../errors.ts";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { CHARACTERS_PER_TOKEN } from "../../usage.ts";
import type { Monitor } from "../acp/client.ts";
import { exitOfError, OUT_OF_BUDGET, OUT_OF_TURNS } from "../acp/exit.ts";
import { LaunchEnded, type Session } from "../acp/session.ts";
import { Conversation } from "./conversation.ts";
import { Meter } from "./meter.ts";
import type { ModelError, OpencodeServer, Part, Price, ServerEvent, Status } from "./server.ts";
import { providerOf } from "./user-config.ts";

/** Output is charged in steps of this many tokens while it streams, since each charge is a write to the store. */
const PROGRESS_TOKENS = 250;
/** OpenCode would go on retrying, for hours if it is told to wait so long. Beyond these, Candyland does the waiting. */
const MOST_RETRIES = 2;
const LONGEST_RETRY_WAIT_MS = 30_000;
/** How long an event that is already due may take to arrive. */
const EVENT_WAIT_MS = 5000;
/** How long an interruption waits for the reply that is under way to be counted. */
const INTERRUPTION_WAIT_MS = 500;

const DENIED_BY_RULE = "specified a rule which prevents";

const causesByName: Record<string, AgentExit["cause"]> = {
  ProviderAuthError: "login",
  ContextOverflowError: "prompt-too-long",
};

type Launch = AgentLaunch & { model: string };

/** Follows one process through OpenCode's own server. */
export class OpencodeMonitor implements Monitor {
  failure: AgentExit | undefined;
  readonly #events = new EventEmitter();
  readonly #runningCalls = new Set<string>();
  #isBusy = false;
  /** From the start of a reply until OpenCode has counted it. */
  #isReplying = false;
  #unchargedCharacters = 0;
  #spentUsd = 0;
  #turns = 0;

  constructor(
    private readonly server: OpencodeServer,
    private readonly folder: string,
    private readonly launch: Launch,
    private readonly observer: AgentObserver,
    private readonly stop: (exit: AgentExit) => void,
  ) {}

  async opened({ id: sessionId }: Session): Promise<void> {
    const { server, folder, launch } = this;
    try {
      const [price] = await Promise.all([this.#requireModel(), this.#requireServers()]);
      const conversation = launch.conversation
        ? await this.#continued()
        : { sessionId, folder, cwd: launch.cwd, replies: 0 };
      const meter = new Meter(conversation, price, configuredRate(launch.model, launch.settings.rates));
      this.#charge(meter, meter.catchUp(launch.conversation ? await server.repliesOf(sessionId) : []));
      await server.subscribe(
        (event) => this.#read(event, meter),
        () => this.#eventsEnded(),
      );
    } catch (error) {
      if (error instanceof LaunchEnded) throw error;
      throw new LaunchEnded({ cause: "crash", detail: `its server did not answer: ${messageOf(error)}` });
    }
  }

  prompting(): void {
    this.#isBusy = true;
  }

  /** Waits a moment for the last events, such as the count of a reply whose tool has just answered. */
  async settle(isInterrupted: boolean): Promise<void> {
    const signal = AbortSignal.timeout(isInterrupted ? INTERRUPTION_WAIT_MS : EVENT_WAIT_MS);
    const isDue = () => this.#isBusy && (this.#isReplying || !isInterrupted);
    while (isDue() && !signal.aborted) await once(this.#events, "read", { signal }).catch(() => {});
  }

  /** Without the events nothing is counted. A process that has died tells of that itself in the meantime. */
  #eventsEnded(): void {
    this.#isBusy = false;
    this.#events.emit("read");
    setTimeout(this.stop, EVENT_WAIT_MS, { cause: "crash", detail: "its events stopped." }).unref();
  }

  async #continued(): Promise<Conversation> {
    const { cwd } = this.launch;
    const earlier = Conversation.parse(this.launch.conversation);
    if (earlier.cwd === cwd) return earlier;
    await this.server.moveHere(earlier.sessionId).catch((error) => {
      throw new LaunchEnded({ cause: "conversation-lost", detail: `it cannot go on in ${cwd}: ${messageOf(error)}` });
    });
    return { ...earlier, cwd };
  }

  async #requireModel(): Promise<Price> {
    const { model } = this.launch;
    const name = providerOf(model);
    const provider = (await this.server.providers()).find(({ id }) => id === name);
    if (!provider) {
      throw new LaunchEnded({ cause: "login", detail: `the provider ${name} is unknown, disabled or not logged in.` });
    }
    const price = provider.models[model.slice(name.length + 1)]?.cost;
    if (price) return price;
    const remedy = "Stop this work, and retry it with a model that `opencode models` lists.";
    throw new LaunchEnded({ cause: "bad-model", detail: `it knows no model ${model}.`, remedy });
  }

  async #requireServers(): Promise<void> {
    const statuses = await this.server.mcpStatuses();
    const isDown = ({ name }: { name: string }) => statuses[name]?.status !== "connected";
    for (const { name } of this.launch.userServers.filter(isDown)) {
      const needsLogin = statuses[name]?.status.startsWith("needs_");
      this.observer.serverFailed(name, needsLogin ? "needs a login" : "failed to start or to connect");
    }
    const down = this.launch.servers.filter(isDown).map(({ name }) => name);
    if (down.length === 0) return;
    throw new LaunchEnded({ cause: "tools-down", detail: `the MCP server ${down.join(" and ")} failed to connect.` });
  }

  #read({ type, properties }: ServerEvent, meter: Meter): void {
    this.observer.alive();
    if (type === "message.part.updated") this.#readPart(properties.part, meter);
    if (type === "message.part.delta") this.#addOutput(properties.delta, meter);
    if (type === "session.status") this.#readStatus(properties.status);
    if (type === "session.compacted") this.observer.compacted();
    if (type === "session.error") this.failure = exitOfModelError(properties.error);
    this.#events.emit("read");
  }

  #readPart(part: Part, meter: Meter): void {
    if (part.type === "step-start") {
      const { systemPrompt, prompt } = this.launch;
      this.failure = undefined;
      this.#isReplying = true;
      this.#unchargedCharacters = 0;
      this.#charge(meter, meter.begin(part.messageID, tokensIn(systemPrompt.length + prompt.length)));
    } else if (part.type === "step-finish") {
      this.#isReplying = false;
      this.#charge(meter, meter.finish(part));
      if (++this.#turns >= this.launch.maxTurns && part.reason !== "stop") this.stop(OUT_OF_TURNS);
    } else {
      this.#readCall(part, meter);
    }
  }

  #readCall({ tool, callID, state: { status, input, error } }: Part & { type: "tool" }, meter: Meter): void {
    if (status === "running" && !this.#runningCalls.has(callID)) {
      this.#runningCalls.add(callID);
      this.#addOutput(JSON.stringify(input), meter);
    } else if (status === "completed" || status === "error") {
      this.#runningCalls.delete(callID);
      if (error?.includes(DENIED_BY_RULE))
        this.observer.denied(tool, input.filePath ?? input.path ?? JSON.stringify(input));
    }
  }

  #addOutput(text: string, meter: Meter): void {
    this.#unchargedCharacters += text.length;
    const tokens = tokensIn(this.#unchargedCharacters);
    if (tokens < PROGRESS_TOKENS) return;
    this.#unchargedCharacters = 0;
    this.#charge(meter, meter.progress(tokens));
  }

  #readStatus(status: Status): void {
    this.#isBusy = status.type !== "idle";
    if (status.type !== "retry") return;
    const isLongWait = status.next - Date.now() > LONGEST_RETRY_WAIT_MS;
    const failure = exitOfError(status.message, undefined, isLongWait ? "usage-limit" : "outage");
    this.failure = isLongWait ? { ...failure, resetAt: status.next } : failure;
    const passesByItself = failure.cause === "outage" || failure.cause === "usage-limit";
    if (isLongWait || !passesByItself || failure.resetAt || status.attempt > MOST_RETRIES) this.stop(this.failure);
  }

  #charge(meter: Meter, usage: Usage): void {
    this.observer.spent(usage);
    this.observer.conversation(meter.conversation);
    this.#spentUsd += usage.costUsd;
    if (this.#spentUsd > this.launch.budgetUsd) this.stop(OUT_OF_BUDGET);
  }
}

const tokensIn = (characters: number) => Math.floor(characters / CHARACTERS_PER_TOKEN);

function exitOfModelError({ name, data: { message, statusCode } }: ModelError): AgentExit {
  const cause = causesByName[name];
  return cause ? { cause, detail: message } : exitOfError(message || name, statusCode);
}
