import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Watchdog } from "./watchdog.ts";

const settings = { agentStallMs: 60_000, agentTimeoutMs: 100_000 };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("output puts off a stall, but not the time-out", () => {
  const watchdog = new Watchdog(settings);
  vi.advanceTimersByTime(59_000);
  watchdog.feed();
  vi.advanceTimersByTime(40_000);
  expect(watchdog.killReason).toBeUndefined();
  vi.advanceTimersByTime(1000);
  expect([watchdog.killReason, watchdog.signal.aborted]).toEqual(["timeout", true]);
});

test("time spent on checks is not counted", async () => {
  const watchdog = new Watchdog(settings);
  await watchdog.pausedDuring(() => vi.advanceTimersByTimeAsync(3_600_000));
  expect(watchdog.killReason).toBeUndefined();
  vi.advanceTimersByTime(60_000);
  expect(watchdog.killReason).toBe("stall");
});

test("an agent that is still there 15 seconds after its report is ended, however much it prints", () => {
  const watchdog = new Watchdog(settings);
  watchdog.expectExit();
  vi.advanceTimersByTime(14_000);
  watchdog.feed();
  expect(watchdog.killReason).toBeUndefined();
  vi.advanceTimersByTime(1000);
  expect(watchdog.killReason).toBe("lingering");
});
