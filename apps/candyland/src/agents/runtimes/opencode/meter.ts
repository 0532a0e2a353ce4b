import type { Usage } from "@candyland/contracts";
import type { Rate } from "../../../config/settings/settings.ts";
import { addUsage, noUsage, subtractUsage } from "../../usage.ts";
import type { Conversation } from "./conversation.ts";
import type { Price, StepFinish, Tokens } from "./server.ts";

const NO_TOKENS: Tokens = { input: 0, output: 0, reasoning: 0, cache: { read: 0, write: 0 } };

/**
 * Counts each token once. OpenCode counts a reply only after its tools have run, and never if it is killed before. So a
 * reply is charged a low estimate while it is under way, which its count then replaces. Each method returns what to add
 * to the bill.
 */
export class Meter {
  #previous: Tokens | undefined;

  /** `listed` is OpenCode's price for the model, and `configured` is the user's own. */
  constructor(
    public conversation: Conversation,
    private readonly listed: Price,
    private readonly configured: Rate | undefined,
  ) {}

  /** A request holds at least what the one before it did. The first holds at least the prompt. */
  begin(messageId: string, promptTokens: number): Usage {
    const { input, cache } = this.#previous ?? { ...NO_TOKENS, input: promptTokens };
    const cached = cache.read + cache.write;
    const tokens = cached > 0 ? { ...NO_TOKENS, cache: { read: cached, write: 0 } } : { ...NO_TOKENS, input };
    const usage = this.#usageOf(tokens);
    this.conversation = { ...this.conversation, estimate: { messageId, usage } };
    return usage;
  }

  /** Adds output of the reply that is under way. */
  progress(output: number): Usage {
    const { estimate } = this.conversation;
    if (!estimate) return noUsage;
    const usage = this.#usageOf({ ...NO_TOKENS, output });
    this.conversation = { ...this.conversation, estimate: { ...estimate, usage: addUsage(estimate.usage, usage) } };
    return usage;
  }

  finish({ messageID, tokens, cost }: StepFinish): Usage {
    const { estimate, replies } = this.conversation;
    const estimated = estimate?.messageId === messageID ? estimate.usage : noUsage;
    const counted = this.#usageOf(tokens, cost);
    this.conversation = { ...this.conversation, replies: replies + 1, estimate: undefined };
    // If a gateway states no usage, the estimate stays.
    if (counted.tokens + counted.cacheReadTokens === 0) return noUsage;
    this.#previous = tokens;
    return subtractUsage(counted, estimated);
  }

  /** Takes all of the session's replies, and charges those that an earlier process ended too soon to tell of. */
  catchUp(replies: StepFinish[]): Usage {
    const missed = replies.slice(this.conversation.replies).map((reply) => this.finish(reply));
    this.#previous = replies.at(-1)?.tokens;
    return missed.reduce(addUsage, noUsage);
  }

  #usageOf(counts: Tokens, statedUsd = 0): Usage {
    const { input, output, reasoning, cache } = counts;
    const tokens = input + output + reasoning + cache.write;
    const price = this.#price();
    const costUsd = !this.configured && statedUsd > 0 ? statedUsd : price && costOf(counts, price);
    return {
      tokens,
      cacheReadTokens: cache.read,
      costUsd: costUsd ?? 0,
      unpricedTokens: costUsd === undefined ? tokens : 0,
    };
  }

  /** The user's rate has no prices for the cache, so those keep their listed ratio to input, or else cost as much. */
  #price(): Price | undefined {
    const { listed, configured } = this;
    if (!configured) return listed.input + listed.output > 0 ? listed : undefined;
    const scaled = (price: number) => configured.input * (listed.input > 0 ? price / listed.input : 1);
    return { ...configured, cache: { read: scaled(listed.cache.read), write: scaled(listed.cache.write) } };
  }
}

function costOf({ input, output, reasoning, cache }: Tokens, price: Price): number {
  const forCache = cache.read * price.cache.read + cache.write * price.cache.write;
  return (input * price.input + (output + reasoning) * price.output + forCache) / 1e6;
}
