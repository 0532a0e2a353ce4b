import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines, readStream, transcript } from "./fixtures/read-stream.ts";
import { Meter, newConversation } from "./meter.ts";

const REPLY_USD = 0.00606;
const usageOf = (replies, output = 50) => ({
  input_tokens: 1000 * replies,
  output_tokens: output * replies,
  cache_creation_input_tokens: 200 * replies,
  cache_read_input_tokens: 300 * replies,
});
const resultOf = (own, total) => ({
  type: "result",
  usage: usageOf(own),
  total_cost_usd: total * REPLY_USD,
  modelUsage: { opus: { inputTokens: 1000 * total, outputTokens: 50 * total, cacheCreationInputTokens: 200 * total } },
});
const blocksOf = (replies, output) =>
  Array.from({ length: replies * 3 }, (_, n) => ({
    type: "assistant",
    message: { id: `m${Math.floor(n / 3)}`, usage: usageOf(1, output), content: [] },
  }));

test.each([
  ["success-mcp", 2500, 600, 0.01212],
  ["error-max-turns", 2500, 600, 0.01212],
  ["error-max-budget", 2500, 600, 0.01212],
  ["kill-SIGINT", 1250, 300, 0.00606],
  ["kill-SIGTERM", 1201, 300, 0.00508],
  ["api-401", 0, 0, 0],
])("the recording %s is billed %i tokens", (name, tokens, cacheReadTokens, costUsd) => {
  expect(readStream([transcript(name)]).bill).toEqual({
    tokens,
    cacheReadTokens,
    costUsd: expect.closeTo(costUsd, 8),
    unpricedTokens: 0,
  });
});

test("the totals that follow a SIGTERM make up the output that its replies did not show", () => {
  const ended = readStream([jsonLines(...blocksOf(2, 1))]);
  const resumed = readStream([jsonLines(...blocksOf(1, 1), resultOf(1, 3))], ended.conversation);

  expect([ended.bill.tokens, resumed.bill.tokens]).toEqual([2402, 3750 - 2402]);
  expect(ended.bill.costUsd + resumed.bill.costUsd).toBeCloseTo(3 * REPLY_USD, 8);
});

test("each token counts once, however a conversation's processes end", () => {
  const process = fc.record({ replies: fc.nat(4), ending: fc.constantFrom("result", "SIGTERM", "SIGKILL") });
  fc.assert(
    fc.property(fc.array(process, { maxLength: 8 }), (processes) => {
      let conversation = newConversation("session");
      const sum = { replies: 0, remembered: 0, tokens: 0, costUsd: 0 };
      for (const { replies, ending } of processes) {
        sum.replies += replies;
        if (ending !== "SIGKILL") sum.remembered += replies;
        const result = ending === "result" ? [resultOf(replies, sum.remembered)] : [];
        const observed = readStream([jsonLines(...blocksOf(replies, 50), ...result)], conversation);
        conversation = observed.conversation;
        sum.tokens += observed.bill.tokens;
        sum.costUsd += observed.bill.costUsd;
      }
      expect(sum).toMatchObject({ tokens: sum.replies * 1250, costUsd: expect.closeTo(sum.replies * REPLY_USD, 8) });
    }),
    { seed: 1, numRuns: 300 },
  );
});

const streamed = (event) => ({ type: "stream_event", event });
const opening = (id) => streamed({ type: "message_start", message: { id, usage: usageOf(1, 1) } });
const closing = (output_tokens) => streamed({ type: "message_delta", usage: { output_tokens, input_tokens: null } });
const deltas = (count, delta) => Array.from({ length: count }, () => streamed({ type: "content_block_delta", delta }));

test("a reply is charged while it streams, and then at the count that the API states", () => {
  const underWay = [
    opening("m0"),
    { type: "system", subtype: "thinking_tokens", estimated_tokens_delta: 3000 },
    ...deltas(1, { type: "signature_delta", signature: "s".repeat(4000) }),
    ...deltas(1000, { text: "word" }),
    ...deltas(1000, { partial_json: "12345678" }),
  ];
  const tokensAfter = (...events) => readStream([jsonLines(...underWay, ...events)]).bill.tokens - 1200;

  expect(tokensAfter()).toBe(6000);
  expect(tokensAfter(closing(10_000), ...blocksOf(1, 1))).toBe(10_000);
  expect(tokensAfter(...blocksOf(1, 1), closing(5000))).toBe(5000);
  expect(tokensAfter(closing(0))).toBe(6000);
});

test("a flood of stream events is neither stored nor charged one by one", () => {
  const { output, charges } = readStream([
    jsonLines(opening("m"), ...deltas(50_000, { text: "word" }), closing(50_100)),
  ]);
  expect({ output, charges }).toEqual({ output: [], charges: 202 });
});

test("the reply at which claude's own budget ran out is billed, also after a SIGKILL", () => {
  const killed = readStream([jsonLines(opening("a"), closing(50))]);
  const replies = [opening("b"), closing(50), opening("c"), closing(50)];
  expect(readStream([jsonLines(...replies, resultOf(1, 2))], killed.conversation).bill.tokens).toBe(2500);
});

test("a configured rate prices a reply until claude states the cost", () => {
  const meter = new Meter(newConversation("session"), { haiku: { input: 1, output: 5 } });
  const counts = { ...usageOf(0), input_tokens: 1e6, output_tokens: 1e6 };
  expect(meter.reply("m", "claude-haiku-9", counts).costUsd).toBe(6);
});
