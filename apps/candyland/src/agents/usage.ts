import type { Usage } from "@candyland/contracts";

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
