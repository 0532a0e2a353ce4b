import { expect, test } from "vitest";
import { cost, spend, spendBars } from "./cost.ts";

const usage = (costUsd, unpricedTokens, tokens = 2000) => ({ tokens, cacheReadTokens: 0, costUsd, unpricedTokens });

test("an unknown cost is not shown as nothing, nor a part of a cost as the whole", () => {
  const usages = [usage(0, 0), usage(0.4, 0), usage(0, 2000), usage(0.4, 500), usage(0.001, 500)];

  expect(usages.map(cost)).toEqual(["$0.00", "$0.40", "unknown", "at least $0.40", "unknown"]);
  expect(spend(usage(0, 2000))).toBe("2k tokens, cost unknown");
});

test("an event that was stored without unpriced tokens has its whole cost", () => {
  expect(spend(usage(0.4, undefined))).toBe("2k tokens, $0.40");
});

test("a chart is in dollars while every price is known, and otherwise in tokens", () => {
  const spend = [usage(0.4, 0, 1000), usage(0, 0, 4000)];
  const barsWith = (unpriced) =>
    spendBars({ usage: usage(0.4, unpriced), spend }).bars.map((bar) => [bar.text, bar.height]);

  expect(barsWith(0)).toEqual([
    ["$0.40", 1],
    ["$0.00", 0],
  ]);
  expect(barsWith(4000)).toEqual([
    ["1k tokens", 0.25],
    ["4k tokens", 1],
  ]);
});
