import type { Usage } from "@candyland/contracts";
import { z } from "zod";
import type { Rate } from "../../../config/settings/settings.ts";
import { addUsage, noUsage, subtractUsage } from "../../usage.ts";
import { costOf, rateOf } from "./rates.ts";
import type { Result, TokenCounts } from "./stream.ts";

/** Output is charged in steps of this many tokens while it streams, since each charge is a write to the store. */
const PROGRESS_TOKENS = 250;

const Spend = z.object({ tokens: z.number(), costUsd: z.number() });

export const Conversation = z.object({
  sessionId: z.string(),
  /** claude's running totals, as its last result gave them. */
  totals: Spend,
  /** What has been charged since then, from replies alone. */
  estimated: Spend,
});
export type Conversation = z.infer<typeof Conversation>;

export const newConversation = (sessionId: string): Conversation => ({
  sessionId,
  totals: noUsage,
  estimated: noUsage,
});

const tokensOf = (counts: TokenCounts) =>
  counts.input_tokens + counts.output_tokens + counts.cache_creation_input_tokens;

/** A later event may repeat a stale count, or leave one out. */
const highest = (a: TokenCounts, b: TokenCounts): TokenCounts => ({
  input_tokens: Math.max(a.input_tokens, b.input_tokens),
  output_tokens: Math.max(a.output_tokens, b.output_tokens),
  cache_creation_input_tokens: Math.max(a.cache_creation_input_tokens, b.cache_creation_input_tokens),
  cache_read_input_tokens: Math.max(a.cache_read_input_tokens, b.cache_read_input_tokens),
  cache_creation: a.cache_creation ?? b.cache_creation,
  speed: b.speed ?? a.speed,
});

interface MeteredReply {
  model: string | undefined;
  counts: TokenCounts;
  /** An estimate of the output so far, until the API states it. */
  streamed: number;
  charged: Usage;
}

/**
 * Counts each token once. A reply is charged while it streams, at an estimated price, so that a cap can end it and a
 * killed process is paid for; a result then corrects the estimate. Each method returns what to add to the bill.
 */
export class Meter {
  readonly #replies = new Map<string, MeteredReply>();
  #latest: MeteredReply | undefined;
  #charged: Usage = noUsage;

  constructor(
    private before: Conversation,
    private readonly rates: Record<string, Rate>,
  ) {}

  get conversation(): Conversation {
    const { sessionId, totals, estimated } = this.before;
    const { tokens, costUsd } = this.#charged;
    return {
      sessionId,
      totals,
      estimated: { tokens: estimated.tokens + tokens, costUsd: estimated.costUsd + costUsd },
    };
  }

  /**
   * The start of a reply, and each of its content blocks, has its id and its usage with a placeholder for the output.
   */
  reply(id: string, model: string | undefined, counts: TokenCounts): Usage | undefined {
    let reply = this.#replies.get(id);
    if (!reply) {
      reply = { model, counts, streamed: 0, charged: noUsage };
      this.#replies.set(id, reply);
      this.#latest = reply;
    }
    reply.counts = highest(reply.counts, counts);
    return this.#charge(reply);
  }

  /** Adds an estimate of the tokens that have just streamed in for the latest reply. */
  progress(tokens: number): Usage | undefined {
    const reply = this.#latest;
    if (!reply) return undefined;
    const steps = Math.floor(reply.streamed / PROGRESS_TOKENS);
    reply.streamed += tokens;
    return reply.streamed >= (steps + 1) * PROGRESS_TOKENS ? this.#charge(reply) : undefined;
  }

  /** Takes the API's final counts for the latest reply. If a gateway states no output, the estimate stays. */
  finish(counts: TokenCounts): Usage | undefined {
    const reply = this.#latest;
    if (!reply) return undefined;
    reply.counts = highest(reply.counts, counts);
    if (counts.output_tokens > 0) reply.streamed = 0;
    return this.#charge(reply);
  }

  #charge(reply: MeteredReply): Usage | undefined {
    const counts = { ...reply.counts, output_tokens: Math.max(reply.counts.output_tokens, Math.floor(reply.streamed)) };
    const costUsd = costOf(counts, rateOf(reply.model, this.rates));
    const usage = {
      tokens: tokensOf(counts),
      cacheReadTokens: counts.cache_read_input_tokens,
      costUsd,
      unpricedTokens: 0,
    };
    const added = subtractUsage(usage, reply.charged);
    if (Object.values(added).every((amount) => amount === 0)) return undefined;
    reply.charged = usage;
    this.#charged = addUsage(this.#charged, added);
    return added;
  }

  result({ usage, total_cost_usd, modelUsage }: Result): Usage | undefined {
    // A result from a failed start says zero for everything, and corrects nothing.
    if (!usage || (tokensOf(usage) === 0 && !total_cost_usd)) return undefined;
    const { totals: last, estimated } = this.before;
    const stated = tokensOf(usage);
    const byModel = Object.values(modelUsage ?? {});
    const totals = {
      tokens:
        byModel.reduce((sum, m) => sum + m.inputTokens + m.outputTokens + m.cacheCreationInputTokens, 0) ||
        last.tokens + stated,
      costUsd: total_cost_usd ?? last.costUsd + this.#charged.costUsd,
    };
    const since = totals.tokens - last.tokens >= stated && totals.costUsd >= last.costUsd ? last : noUsage;
    // `usage` leaves out the reply at which claude's own budget ran out.
    const own = Math.max(stated, Math.min(this.#charged.tokens, totals.tokens - since.tokens));
    // The totals include a process that was ended by TERM, but not one ended by KILL. What they include was already
    // charged.
    const others = Math.max(0, totals.tokens - since.tokens - own);
    const heldShare = estimated.tokens > 0 ? Math.min(1, others / estimated.tokens) : 0;
    const due = {
      tokens: own + Math.max(0, others - estimated.tokens),
      cacheReadTokens: Math.max(usage.cache_read_input_tokens, this.#charged.cacheReadTokens),
      costUsd: totals.costUsd - since.costUsd - heldShare * estimated.costUsd,
      unpricedTokens: 0,
    };
    const correction = subtractUsage(due, this.#charged);
    this.before = { ...this.before, totals, estimated: noUsage };
    this.#charged = noUsage;
    return correction;
  }
}
