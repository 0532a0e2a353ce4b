import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Outage } from "../errors.ts";
import { CLOCK_CHECK_MS, watchCutoff } from "./deadline.ts";
import { scratchEngine } from "./fixtures/scratch-engine.ts";
import { Waits } from "./waits.ts";

const HOUR_MS = 3_600_000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A running run whose deadline is in eight hours. */
function night() {
  const { store, lifecycle, addWork } = scratchEngine();
  const inHours = (hours: number) => new Date(Date.now() + hours * HOUR_MS).toISOString();
  const { id } = addWork({ status: "running", windDownAt: inHours(7), until: inHours(8) });
  return { store, id, waits: new Waits(id, store, lifecycle, new AbortController().signal) };
}

/** The clock moves on, and timers do not. */
const sleepMachine = (hours: number) => vi.setSystemTime(Date.now() + hours * HOUR_MS);

test("a cutoff that passes while the machine sleeps is noticed soon after it wakes", () => {
  const { store, id } = night();
  const onCutoff = vi.fn();
  watchCutoff(store, id, "building", onCutoff);
  vi.advanceTimersByTime(CLOCK_CHECK_MS);
  expect(onCutoff).not.toHaveBeenCalled();

  sleepMachine(7.5);
  vi.advanceTimersByTime(CLOCK_CHECK_MS);

  expect(onCutoff).toHaveBeenCalledOnce();
});

test("a start that passes while the machine sleeps comes soon after it wakes", async () => {
  const { waits } = night();
  waits.wait({ code: "scheduled", message: "Later." }, Date.now() + 2 * HOUR_MS);
  await vi.advanceTimersByTimeAsync(CLOCK_CHECK_MS);
  expect(waits.status).toBe("waiting");

  sleepMachine(3);
  await vi.advanceTimersByTimeAsync(CLOCK_CHECK_MS);

  expect(waits.status).toBe("running");
});

test("an outage that outlasts the deadline blocks the work then", async () => {
  const { waits } = night();
  const push = () => Promise.reject(new Outage("The forge is down.", { until: Date.now() + 24 * HOUR_MS }));
  const outcome = waits.retryOutages(push).catch((error) => error.reason);

  await vi.advanceTimersByTimeAsync(8 * HOUR_MS);

  expect(await outcome).toMatchObject({ code: "outage" });
});
