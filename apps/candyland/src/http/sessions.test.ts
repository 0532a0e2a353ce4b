import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { SESSION_LIFE_MS, Sessions } from "./sessions.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a code is good for five minutes", () => {
  const sessions = new Sessions("key");
  const [early, late] = [sessions.issueCode(), sessions.issueCode()];
  vi.advanceTimersByTime(5 * 60_000 - 1);
  expect(sessions.accepts(sessions.redeem(early))).toBe(true);
  vi.advanceTimersByTime(1);
  expect(sessions.redeem(late)).toBeUndefined();
});

test("a session holds under its own key until it expires", () => {
  const sessions = new Sessions("key");
  const session = sessions.redeem(sessions.issueCode());
  expect([new Sessions("key").accepts(session), new Sessions("other").accepts(session)]).toEqual([true, false]);
  vi.advanceTimersByTime(SESSION_LIFE_MS);
  expect(sessions.accepts(session)).toBe(false);
});
