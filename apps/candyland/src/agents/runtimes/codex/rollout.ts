import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { z } from "zod";
import { TokenTotals } from "./meter.ts";

/** Nothing long follows a reply's record until its tool calls have ended, and codex then announces the totals. */
const TAIL_BYTES = 32 * 1024;

const UsageRecord = z.object({
  type: z.literal("token_usage_record"),
  payload: z.object({ thread_token_usage: z.record(z.string(), z.unknown()) }),
});

/**
 * The latest totals in a rollout, which is codex's file for a thread. It has them as soon as a reply ends, while codex
 * announces them only after that reply's tool calls, which may take hours or be killed.
 */
export function recordedTotals(file: string): TokenTotals | undefined {
  try {
    const line = tailOf(file)
      .split("\n")
      .slice(0, -1)
      .findLast((line) => line.includes('"type":"token_usage_record"'));
    if (!line) return undefined;
    const totals = UsageRecord.parse(JSON.parse(line)).payload.thread_token_usage;
    return TokenTotals.parse({
      inputTokens: totals.input_tokens,
      cachedInputTokens: totals.cached_input_tokens,
      cacheWriteInputTokens: totals.cache_write_input_tokens,
      outputTokens: totals.output_tokens,
    });
  } catch {
    // The file is made with the first turn, and the agent can write to it.
    return undefined;
  }
}

/** It does not wait, so a pipe in the file's place cannot stop the sidecar. */
function tailOf(file: string): string {
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.allocUnsafe(Math.min(size, TAIL_BYTES));
    return tail.toString("utf8", 0, readSync(descriptor, tail, 0, tail.length, size - tail.length));
  } finally {
    closeSync(descriptor);
  }
}
