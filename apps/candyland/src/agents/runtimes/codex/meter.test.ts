import { expect, test } from "vitest";
import { noTokens, usageSince } from "./meter.ts";

const first = { inputTokens: 1500, cachedInputTokens: 300, cacheWriteInputTokens: 200, outputTokens: 50 };
const second = { inputTokens: 3500, cachedInputTokens: 1800, cacheWriteInputTokens: 200, outputTokens: 150 };

test("prices each kind of token at the user's rate", () => {
  expect(usageSince(noTokens, first, { input: 4, output: 20 })).toEqual({
    tokens: 1250,
    cacheReadTokens: 300,
    costUsd: expect.closeTo((1000 * 4 + 200 * 5 + 300 * 0.4 + 50 * 20) / 1e6, 9),
    unpricedTokens: 0,
  });
});

test("tokens are free only where a rate says so", () => {
  expect(usageSince(first, second, undefined)).toMatchObject({ tokens: 600, costUsd: 0, unpricedTokens: 600 });
  expect(usageSince(first, second, { input: 0, output: 0 })).toMatchObject({ tokens: 600, unpricedTokens: 0 });
});

test("totals that were charged already, or are older, add nothing", () => {
  expect(usageSince(second, second, undefined)).toBeUndefined();
  expect(usageSince(second, first, undefined)).toBeUndefined();
});
