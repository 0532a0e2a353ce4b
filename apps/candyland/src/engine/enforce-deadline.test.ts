import { expect, onTestFinished, test, vi } from "vitest";
import { enforceDeadline } from "./enforce-deadline.ts";
import { scratchEngine } from "./fixtures/scratch-engine.ts";

const HOUR_MS = 3_600_000;

/** A remote run whose deadline passed an hour ago. */
function lateRun(code, fields = {}) {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { store, lifecycle, addWork } = scratchEngine();
  const [windDownAt, until] = [2, 1].map((hours) => new Date(Date.now() - hours * HOUR_MS).toISOString());
  const run = addWork({ status: "waiting", reason: { code, message: "" }, windDownAt, until, ...fields });
  store.orders.insert({ workId: run.id, generation: 1, key: "", content: {} });
  const order = store.orders.latest(run.id);
  if (code === "worker-unreachable") store.placements.insert({ workId: run.id, orderId: order.id, worker: {} });
  onTestFinished(enforceDeadline({ store, lifecycle, log: console }, run));
  const statusAfter = (seconds) => {
    vi.advanceTimersByTime(seconds * 1000);
    return store.work.get(run.id).status;
  };
  return { statusAfter, reconnect: () => lifecycle.move(run.id, "running") };
}

test("a late run waits for a worker that may have its result, and then has time to deliver it", () => {
  const { statusAfter, reconnect } = lateRun("worker-unreachable");
  expect(statusAfter(600)).toBe("waiting");

  reconnect();
  expect([statusAfter(15), statusAfter(20)]).toEqual(["running", "failed"]);
});

test.each([
  ["has no worker", "no-worker", {}],
  ["would hold up its campaign", "worker-unreachable", { campaignId: "c-1" }],
])("a late run that %s is ended", (_, code, fields) => {
  expect(lateRun(code, fields).statusAfter(20)).toBe("failed");
});
