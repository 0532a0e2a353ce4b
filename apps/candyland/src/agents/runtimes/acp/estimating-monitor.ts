import type { PromptResponse, SessionUpdate } from "@agentclientprotocol/sdk";
import type { Usage } from "@candyland/contracts";
import { z } from "zod";
import { configuredRate, type Rate } from "../../../config/settings/settings.ts";
import type { AgentExit, AgentLaunch, AgentObserver } from "../../runtime.ts";
import { addUsage, CHARACTERS_PER_TOKEN, noUsage, subtractUsage } from "../../usage.ts";
import type { Monitor } from "./client.ts";
import { OUT_OF_BUDGET, OUT_OF_TURNS } from "./exit.ts";
import type { Session } from "./session.ts";
import { resultOf } from "./tool-call.ts";

const Conversation = z.object({
  sessionId: z.string(),
  /** All that the conversation has been charged. */
  charged: z.object({
    tokens: z.number(),
    cacheReadTokens: z.number(),
    costUsd: z.number(),
    unpricedTokens: z.number(),
  }),
  /** The session's cost, as the agent last stated it. */
  statedUsd: z.number(),
  /** The part of the charged cost that no statement covers yet. */
  estimatedUsd: z.number(),
});
type Conversation = z.infer<typeof Conversation>;

export const sessionIdOf = (conversation: unknown): string | undefined =>
  Conversation.nullable().parse(conversation)?.sessionId;

const count = z.number().min(0).catch(0);

/** The session's totals. They are not a stable part of the protocol, so few agents send them, and some send less. */
const StatedTokens = z.object({
  usage: z.object({ inputTokens: count, outputTokens: count, cachedWriteTokens: count, cachedReadTokens: count }),
});

/**
 * For an agent that shows only what the protocol does. Tokens are estimated from the text that passes, and whatever the
 * agent states corrects that. A turn is a group of tool calls that are open together.
 */
export class EstimatingMonitor implements Monitor {
  #conversation: Conversation;
  #rate: Rate | undefined;
  #hasStatedCost = false;
  #spentUsd = 0;
  #turns = 0;
  readonly #openCalls = new Map<string, { inputCharacters: number }>();

  constructor(
    private readonly launch: Pick<AgentLaunch, "conversation" | "settings" | "budgetUsd" | "maxTurns">,
    private readonly observer: Pick<AgentObserver, "spent" | "conversation">,
    private readonly stop: (exit: AgentExit) => void,
  ) {
    const unused = { sessionId: "", charged: noUsage, statedUsd: 0, estimatedUsd: 0 };
    this.#conversation = Conversation.parse(launch.conversation ?? unused);
  }

  opened({ id }: Session): void {
    this.#conversation.sessionId = id;
  }

  prompting(model: string, prompt: string): void {
    this.#rate = configuredRate(model, this.launch.settings.rates);
    this.#estimate("input", prompt.length / CHARACTERS_PER_TOKEN);
  }

  updated(update: SessionUpdate): void {
    switch (update.sessionUpdate) {
      case "agent_message_chunk":
      case "agent_thought_chunk":
        if (update.content.type === "text") this.#estimate("output", update.content.text.length / CHARACTERS_PER_TOKEN);
        return;
      case "tool_call":
      case "tool_call_update":
        this.#followCall(update);
        return;
      case "usage_update":
        // An agent states zero for a model whose price it does not know.
        if (update.cost?.currency === "USD" && update.cost.amount > 0) this.#takeCost(update.cost.amount);
    }
  }

  answered(response: PromptResponse): void {
    const stated = StatedTokens.safeParse(response).data?.usage;
    if (!stated) return;
    const { charged } = this.#conversation;
    const tokens = Math.max(0, stated.inputTokens + stated.outputTokens + stated.cachedWriteTokens - charged.tokens);
    this.#charge({ ...noUsage, cacheReadTokens: Math.max(0, stated.cachedReadTokens - charged.cacheReadTokens) });
    if (this.#hasStatedCost) this.#charge({ ...noUsage, tokens });
    else this.#estimate("input", tokens);
  }

  #followCall(update: SessionUpdate & { sessionUpdate: "tool_call" | "tool_call_update" }): void {
    const { toolCallId, rawInput, status } = update;
    if (update.sessionUpdate === "tool_call" && !this.#openCalls.has(toolCallId)) {
      if (this.#openCalls.size === 0 && ++this.#turns > this.launch.maxTurns) this.stop(OUT_OF_TURNS);
      this.#openCalls.set(toolCallId, { inputCharacters: 0 });
    }
    const call = this.#openCalls.get(toolCallId);
    if (!call) return;
    if (rawInput) call.inputCharacters = JSON.stringify(rawInput).length;
    if (status !== "completed" && status !== "failed") return;
    this.#openCalls.delete(toolCallId);
    this.#estimate("output", call.inputCharacters / CHARACTERS_PER_TOKEN);
    this.#estimate("input", resultOf(update).length / CHARACTERS_PER_TOKEN);
  }

  #estimate(side: keyof Rate, amount: number): void {
    const tokens = Math.ceil(amount);
    const costUsd = (tokens * (this.#rate?.[side] ?? 0)) / 1e6;
    this.#conversation.estimatedUsd += costUsd;
    this.#charge({ ...noUsage, tokens, costUsd, unpricedTokens: this.#rate ? 0 : tokens });
  }

  /** The cost is the whole session's, unless the agent has begun to count afresh in a new process. */
  #takeCost(totalUsd: number): void {
    const { statedUsd, estimatedUsd, charged } = this.#conversation;
    const costUsd = totalUsd >= statedUsd ? totalUsd - statedUsd : totalUsd;
    const replaced = { ...noUsage, costUsd: estimatedUsd, unpricedTokens: charged.unpricedTokens };
    this.#hasStatedCost = true;
    this.#conversation = { ...this.#conversation, statedUsd: totalUsd, estimatedUsd: 0 };
    this.#charge(subtractUsage({ ...noUsage, costUsd }, replaced));
  }

  #charge(usage: Usage): void {
    this.#conversation.charged = addUsage(this.#conversation.charged, usage);
    this.#spentUsd += usage.costUsd;
    this.observer.spent(usage);
    this.observer.conversation({ ...this.#conversation });
    if (this.#spentUsd > this.launch.budgetUsd) this.stop(OUT_OF_BUDGET);
  }
}
