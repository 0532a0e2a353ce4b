import { oneLine } from "../wording/text.ts";

const LINE_CHARACTERS = 200;

/** Stack frames, rules, timings and the bookkeeping of TAP, none of which says what happened. */
const noise = [
  /^[^\p{L}\p{N}]*$/u,
  /^(at .*:\d+|node:|TAP version|1\.\.\d+$)/,
  /^[#ℹ] (Subtest:|duration_ms|suites|tests \d|\w+ 0$)/,
  /^(duration_ms|location|failureType|type|exitCode|signal|code|name|operator|stack):/,
  /^(error|expected|actual):( \|-)?$/,
  /^\+ actual - expected/,
  /^ok .* # SKIP\b/,
  /\(node:.*:\d+\)$/,
];

/** pytest and vitest print much else between the first sign of a failure and its cause. */
const cause = /^E {2}|^FAIL {2}/;
const failure = /^not ok|^[✖✗×]|\bFAIL|\bfailed\b|\bpanic|Error\b|\berror[:[]/;
const countOfNone = /\b0 (failed|errors?)\b/;
const success = /^[✔✓]|\b(ok|pass|passed|passing)\b/i;

/** The few lines of a command's output that say most: from where it first failed, or else its last results. */
export function outputExcerpt(plainOutput: string, passed: boolean, count: number): string[] {
  const lines = plainOutput
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => !noise.some((pattern) => pattern.test(line)));
  return (passed ? results(lines, count) : firstFailure(lines, count)).map((line) => oneLine(line, LINE_CHARACTERS));
}

function results(lines: string[], count: number): string[] {
  const found = lines.filter((line) => success.test(line));
  return (found.length > 0 ? found : lines).slice(-count);
}

function firstFailure(lines: string[], count: number): string[] {
  const starts = [cause, failure].map((pattern) =>
    lines.findIndex((line) => pattern.test(line) && !countOfNone.test(line)),
  );
  const start = starts.find((index) => index >= 0) ?? -1;
  return start < 0 ? lines.slice(-count) : lines.slice(start, start + count);
}
