import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { RateLimits } from "./rate-limits.ts";

const MINUTE = 60_000;
const account = "claude:a1";
const reason = { code: "outage", message: "Overloaded" };

beforeEach(() => vi.useFakeTimers({ now: Date.parse("2027-01-01") }));
afterEach(() => vi.useRealTimers());

function newLimits() {
  const stored = new Map();
  return new RateLimits({
    find: (account) => stored.get(account),
    write: (hold) => stored.set(hold.account, hold),
    delete: (account) => stored.delete(account),
  });
}

/** Starts a hold, lets it pass, and gives its length in minutes. */
function waitOut(limits, resetAt?) {
  limits.holdUntil(account, reason, resetAt, MINUTE);
  const length = limits.holdOn(account).until - Date.now();
  vi.advanceTimersByTime(length);
  expect(limits.holdOn(account)).toBeUndefined();
  return length / MINUTE;
}

test("the back-off doubles from a minute to an hour, and starts again after a success", () => {
  const limits = newLimits();
  expect(Array.from({ length: 8 }, () => waitOut(limits))).toEqual([1, 2, 4, 8, 16, 32, 60, 60]);
  limits.noteSuccess(account);
  expect(waitOut(limits)).toBe(1);
});

test("a stated reset is kept to, unless it is past or absurd", () => {
  const resets = [300, 7 * 24 * 60, -1, 1e12].map((minutes) => waitOut(newLimits(), Date.now() + minutes * MINUTE));
  expect(resets).toEqual([300, 7 * 24 * 60, 1, 1]);
});

test("agents that meet the same trouble start one hold, and only a later reset extends it", () => {
  const limits = newLimits();
  for (let agent = 0; agent < 4; agent++) limits.holdUntil(account, reason, undefined, MINUTE);
  expect(limits.holdOn(account).until).toBe(Date.now() + MINUTE);
  for (const minutes of [90, 30]) limits.holdUntil(account, reason, Date.now() + minutes * MINUTE, MINUTE);
  limits.noteSuccess(account);
  expect(limits.holdOn(account).until).toBe(Date.now() + 90 * MINUTE);
});

test("a hold and its back-off belong to one account", () => {
  const limits = newLimits();
  waitOut(limits);
  limits.noteSuccess("codex:a1");
  limits.holdUntil(account, reason, undefined, MINUTE);
  expect(limits.holdOn(account).until).toBe(Date.now() + 2 * MINUTE);
  expect(limits.holdOn("claude:b2")).toBeUndefined();
});
