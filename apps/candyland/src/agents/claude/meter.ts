import type { Usage } from "@candyland/contracts";
import { z } from "zod";
import type { Rate } from "../../settings/settings.ts";
import { addUsage, noUsage, subtractUsage } from "../../usage.ts";
import { rateOf } from "./rates.ts";
import type { Result, TokenCounts } from "./stream.ts";

const CACHE_WRITE_PRICE = 1.25;
const CACHE_READ_PRICE = 0.05;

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

/**
 * Counts each token once. Replies are charged as they come, at an estimated price, so that a killed process is paid for;
 * a result then corrects the estimate. Both methods return what to add to the bill.
 */
export class Meter {
  readonly #replies = new Map<string, Usage>();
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

  /** Every content block of a reply repeats its id and usage. */
  reply(id: string, model: string | undefined, counts: TokenCounts): Usage | undefined {
    const { input, output } = rateOf(model, this.rates);
    const cached =
      counts.cache_creation_input_tokens * CACHE_WRITE_PRICE + counts.cache_read_input_tokens * CACHE_READ_PRICE;
    const costUsd = ((counts.input_tokens + cached) * input + counts.output_tokens * output) / 1e6;
    const usage = { tokens: tokensOf(counts), cacheReadTokens: counts.cache_read_input_tokens, costUsd };
    const added = subtractUsage(usage, this.#replies.get(id) ?? noUsage);
    if (added.tokens <= 0 && added.cacheReadTokens <= 0) return undefined;
    this.#replies.set(id, usage);
    this.#charged = addUsage(this.#charged, added);
    return added;
  }

  result({ usage, total_cost_usd, modelUsage }: Result): Usage | undefined {
    // A result from a failed start says zero for everything, and settles nothing.
    if (!usage || (tokensOf(usage) === 0 && !total_cost_usd)) return undefined;
    const { totals: last, estimated } = this.before;
    const own = tokensOf(usage);
    const byModel = Object.values(modelUsage ?? {});
    const totals = {
      tokens:
        byModel.reduce((sum, m) => sum + m.inputTokens + m.outputTokens + m.cacheCreationInputTokens, 0) ||
        last.tokens + own,
      costUsd: total_cost_usd ?? last.costUsd + this.#charged.costUsd,
    };
    const since = totals.tokens - last.tokens >= own && totals.costUsd >= last.costUsd ? last : noUsage;
    // The totals hold a process that was ended by TERM, and not one ended by KILL. What they hold was already charged.
    const others = Math.max(0, totals.tokens - since.tokens - own);
    const heldShare = estimated.tokens > 0 ? Math.min(1, others / estimated.tokens) : 0;
    const due = {
      tokens: own + Math.max(0, others - estimated.tokens),
      cacheReadTokens: Math.max(usage.cache_read_input_tokens, this.#charged.cacheReadTokens),
      costUsd: totals.costUsd - since.costUsd - heldShare * estimated.costUsd,
    };
    const correction = subtractUsage(due, this.#charged);
    this.before = { ...this.before, totals, estimated: noUsage };
    this.#charged = noUsage;
    return correction;
  }
}
