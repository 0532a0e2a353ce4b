import { expect, test } from "vitest";
import { addUsage, noUsage } from "../../usage.ts";
import { Meter } from "./meter.ts";
import type { StepFinish } from "./server.ts";

const LISTED = { input: 3, output: 15, cache: { read: 0.3, write: 3.75 } };
const UNKNOWN = { input: 0, output: 0, cache: { read: 0, write: 0 } };
const fresh = { sessionId: "s", folder: "f", cwd: "/", replies: 0 };

function reply(messageID: string, cost = 0.01): StepFinish {
  const tokens = { input: 1000, output: 40, reasoning: 10, cache: { read: 300, write: 200 } };
  return { type: "step-finish", messageID, reason: "tool-calls", tokens, cost };
}

const sum = (...charges) => charges.reduce(addUsage, noUsage);

test("a reply's count replaces its estimate, also when only the next process learns of it", () => {
  const first = new Meter(fresh, LISTED, undefined);
  const before = sum(first.begin("a", 500), first.finish(reply("a")), first.begin("b", 500), first.progress(250));
  expect(before.tokens).toBe(1250 + 250);

  const second = new Meter(first.conversation, LISTED, undefined);
  const after = sum(second.catchUp([reply("a"), reply("b")]), second.catchUp([reply("a"), reply("b")]));

  expect(sum(before, after)).toEqual({ ...noUsage, tokens: 2500, cacheReadTokens: 600, costUsd: expect.closeTo(0.02) });
});

test("a reply that is never counted keeps its estimate", () => {
  const meter = new Meter(fresh, LISTED, undefined);
  expect(sum(meter.begin("a", 500), meter.begin("b", 500), meter.finish(reply("b"))).tokens).toBe(500 + 1250);
});

test("a model with no listed price is unpriced, unless the user has a rate for it", () => {
  const charged = (rate) => new Meter(fresh, UNKNOWN, rate).finish(reply("a", 0));

  expect(charged(undefined)).toMatchObject({ costUsd: 0, unpricedTokens: 1250 });
  expect(charged({ input: 0, output: 0 })).toMatchObject({ costUsd: 0, unpricedTokens: 0 });
  expect(charged({ input: 2, output: 10 })).toMatchObject({ costUsd: 0.0035, unpricedTokens: 0 });
});
