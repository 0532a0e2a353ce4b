import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { UsageGate } from "./usage-gate.ts";

const MINUTE = 60_000;
const reason = { code: "outage", message: "Overloaded" };

beforeEach(() => vi.useFakeTimers({ now: Date.parse("2027-01-01") }));
afterEach(() => vi.useRealTimers());

function newGate() {
  let stored: unknown;
  return new UsageGate({
    read: () => stored,
    write: (closure) => (stored = closure),
    clear: () => (stored = undefined),
  });
}

/** Closes the gate, lets that closing pass, and gives its length in minutes. */
function sitOut(gate, resetAt?) {
  gate.close(reason, resetAt, MINUTE);
  const length = gate.closure.until - Date.now();
  vi.advanceTimersByTime(length);
  expect(gate.closure).toBeUndefined();
  return length / MINUTE;
}

test("the back-off doubles from a minute to an hour, and starts again after a success", () => {
  const gate = newGate();
  expect(Array.from({ length: 8 }, () => sitOut(gate))).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);
  gate.noteSuccess();
  expect(sitOut(gate)).toBe(1);
});

test("a stated reset is kept to, unless it is past or absurd", () => {
  const resets = [300, 7 * 24 * 60, -1, 1e12].map((minutes) => sitOut(newGate(), Date.now() + minutes * MINUTE));
  expect(resets).toEqual([300, 7 * 24 * 60, 1, 1]);
});

test("agents that meet the same trouble close it once, and only a later reset extends it", () => {
  const gate = newGate();
  for (let agent = 0; agent < 4; agent++) gate.close(reason, undefined, MINUTE);
  expect(gate.closure.until).toBe(Date.now() + MINUTE);
  for (const minutes of [90, 30]) gate.close(reason, Date.now() + minutes * MINUTE, MINUTE);
  gate.noteSuccess();
  expect(gate.closure.until).toBe(Date.now() + 90 * MINUTE);
});
