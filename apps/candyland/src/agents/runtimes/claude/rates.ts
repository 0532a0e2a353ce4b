import { configuredRate, type Rate } from "../../../config/settings/settings.ts";
import type { TokenCounts } from "./stream.ts";

interface Price extends Rate {
  /** `cacheRead` multiplies the input price. `fast` and `longPrompt` multiply every price. */
  cacheRead: number;
  fast?: number;
  longPrompt?: number;
}

const CACHE_WRITE = { fiveMinutes: 1.25, oneHour: 2 };
const LONG_PROMPT_TOKENS = 100_000;

const DEFAULT_PRICE: Price = { input: 4, output: 20, cacheRead: 0.05, fast: 2 };

/**
 * Anthropic's list prices, as claude 2.1.358 applies them. They serve only until it states the real cost. The first
 * match counts, and each family's last row is its newest model, which its alias names.
 */
const PRICES: [RegExp, Price][] = [
  [/(fable|mythos)-5-1\b/, { input: 10, output: 50, cacheRead: 0.025 }],
  [/(fable|mythos)-5(?!-\d\b)/, { input: 10, output: 50, cacheRead: 0.1 }],
  [/fable|mythos/, { input: 8, output: 40, cacheRead: 0.025, fast: 2 }],
  [/3-opus|opus-4(?!-[5-9]\b)/, { input: 15, output: 75, cacheRead: 0.1 }],
  [/opus-4-[67]/, { input: 5, output: 25, cacheRead: 0.1, fast: 6 }],
  [/opus-4|opus-5(?!-\d\b)/, { input: 5, output: 25, cacheRead: 0.1, fast: 2 }],
  [/opus/, DEFAULT_PRICE],
  [/3-(\d-)?sonnet|sonnet-[34]/, { input: 3, output: 15, cacheRead: 0.1 }],
  [/sonnet-5(?!-\d\b)/, { input: 2, output: 10, cacheRead: 0.1 }],
  [/sonnet/, { input: 2, output: 10, cacheRead: 0.05 }],
  [/3-5-haiku|haiku-3/, { input: 0.8, output: 4, cacheRead: 0.1 }],
  [/haiku-4/, { input: 1, output: 5, cacheRead: 0.1 }],
  [/haiku/, { input: 0.1, output: 0.5, cacheRead: 0.1, longPrompt: 5 }],
];

export function rateOf(name: string | undefined, configured: Record<string, Rate>): Price {
  const model = name ?? "opus";
  const listed = PRICES.find(([pattern]) => pattern.test(model))?.[1] ?? DEFAULT_PRICE;
  const own = configuredRate(model, configured);
  return own ? { ...own, cacheRead: listed.cacheRead } : listed;
}

/** What one reply costs, in dollars. */
export function costOf(counts: TokenCounts, { input, output, cacheRead, fast = 1, longPrompt = 1 }: Price): number {
  const { input_tokens: fresh, cache_creation_input_tokens: written, cache_read_input_tokens: read } = counts;
  const forAnHour = Math.min(written, counts.cache_creation?.ephemeral_1h_input_tokens ?? 0);
  const writes = (written - forAnHour) * CACHE_WRITE.fiveMinutes + forAnHour * CACHE_WRITE.oneHour;
  const surcharge =
    (counts.speed === "fast" ? fast : 1) * (fresh + written + read > LONG_PROMPT_TOKENS ? longPrompt : 1);
  return (((fresh + writes + read * cacheRead) * input + counts.output_tokens * output) * surcharge) / 1e6;
}
