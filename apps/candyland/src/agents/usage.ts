import type { Usage } from "@candyland/contracts";

/** On the high side, so that the estimate of a reply under way is seldom more than it turns out to cost. */
export const CHARACTERS_PER_TOKEN = 4;

export const noUsage: Usage = { tokens: 0, cacheReadTokens: 0, costUsd: 0, unpricedTokens: 0 };

const combining =
  (sign: 1 | -1) =>
  (a: Usage, b: Usage): Usage => ({
    tokens: a.tokens + sign * b.tokens,
    cacheReadTokens: a.cacheReadTokens + sign * b.cacheReadTokens,
    costUsd: a.costUsd + sign * b.costUsd,
    unpricedTokens: a.unpricedTokens + sign * b.unpricedTokens,
  });

export const addUsage = combining(1);
export const subtractUsage = combining(-1);

/** Why a dollar cap cannot be held, with the remedy. */
export function unknownPrice(runtime: string, model: string | undefined): string {
  const rates = JSON.stringify({ [model ?? "MODEL"]: { input: 1, output: 5 } });
  const remedy = `Give its dollars for a million tokens in config.json, as in "rates": ${rates}.`;
  return `The price of ${model ?? "the default model"} on ${runtime} is unknown, so --cost-cap cannot be held. ${remedy}`;
}
