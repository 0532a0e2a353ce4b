import type { Usage } from "@candyland/contracts";
import { z } from "zod";
import type { Rate } from "../../../config/settings/settings.ts";
import { noUsage } from "../../usage.ts";

/** A rate has no prices for the cache, so they are these multiples of its price for input. */
const CACHE_READ = 0.1;
const CACHE_WRITE = 1.25;

const count = z.int().min(0).catch(0);

/** What a whole thread has used. `inputTokens` includes those that were read from the cache or written to it. */
export const TokenTotals = z.object({
  inputTokens: count,
  cachedInputTokens: count,
  cacheWriteInputTokens: count,
  outputTokens: count,
});
export type TokenTotals = z.infer<typeof TokenTotals>;

export const noTokens: TokenTotals = TokenTotals.parse({});

export const sumOf = ({ inputTokens, outputTokens }: TokenTotals): number => inputTokens + outputTokens;

/**
 * What a thread has used beyond what was `charged`. Totals come from two sources and from each process that continues
 * the thread, so those that are no higher are old news, and give undefined.
 */
export function usageSince(charged: TokenTotals, totals: TokenTotals, rate: Rate | undefined): Usage | undefined {
  if (sumOf(totals) <= sumOf(charged)) return undefined;
  const added = (kind: keyof TokenTotals) => Math.max(0, totals[kind] - charged[kind]);
  const [read, written, output] = [added("cachedInputTokens"), added("cacheWriteInputTokens"), added("outputTokens")];
  const fresh = Math.max(0, added("inputTokens") - read - written);
  const tokens = fresh + written + output;
  if (!rate) return { ...noUsage, tokens, cacheReadTokens: read, unpricedTokens: tokens };
  const costUsd = ((fresh + written * CACHE_WRITE + read * CACHE_READ) * rate.input + output * rate.output) / 1e6;
  return { ...noUsage, tokens, cacheReadTokens: read, costUsd };
}
