import { expect, test, vi } from "vitest";
import { scratchFleet } from "../fixtures/scratch-fleet.ts";

/** A quest with this many runs, each on a worker of its own. */
function questOn(count, fields = {}) {
  const fleet = scratchFleet();
  const quest = fleet.addWork({ kind: "quest", tokenCap: 100_000, ...fields });
  const addRun = () => fleet.addWork({ questId: quest.id, parentId: quest.id, tokenCap: 1e9 });
  const workers = Array.from({ length: count }, () => fleet.place(addRun()));
  const syncAll = (rounds = 1) => {
    for (let round = 0; round < rounds; round++) for (const worker of workers) worker.sync();
  };
  syncAll();
  return { ...fleet, quest, workers, syncAll };
}

const isShort = ({ budget }, work, wish = "start") => budget.shortage(work, "finishing", wish)?.code === "grant";

test("a used-up grant is a wait and no cap, also after the worker restarts, and the next grant ends it", () => {
  const [worker] = questOn(1).workers;
  expect(worker.unspent()).toBe(23_750);

  worker.spend(worker.work, 24_000);
  worker.restart();

  expect(isShort(worker, worker.work)).toBe(true);
  expect(worker.budget.capOnStarting(worker.work, "new-work")).toBeUndefined();
  worker.report();
  worker.sync();
  expect(worker.unspent()).toBe(17_750);
});

test("totals are charged once, to the run and its quest, and a correction takes back an estimate", () => {
  const { store, quest, workers } = questOn(1);
  const [worker] = workers;
  worker.spend(worker.work, 500, 0.5);
  worker.report();
  worker.report();
  worker.spend(worker.work, -100, -0.25);
  worker.report();

  for (const { id } of [worker.run, quest]) expect(store.work.get(id)).toMatchObject({ tokens: 400, costUsd: 0.25 });
});

test("the grants of a hundred placements soon even out, and then a sync writes nothing", () => {
  const { workers, syncAll, sqlite } = questOn(100, { tokenCap: 1_030_000 });
  syncAll(3);
  const sizes = workers.map((worker) => worker.unspent());
  expect(Math.min(...sizes)).toBeGreaterThan(0.5 * 9500);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThanOrEqual(0.95 * 1_030_000);

  const writes = () => sqlite.prepare("select total_changes()").pluck().get();
  syncAll(2);
  const before = writes();
  syncAll();
  expect(writes()).toBe(before);
});

test("a smaller grant frees nothing until the worker is known to hold it, and a late larger one is ignored", () => {
  const { sidecar, quest, workers } = questOn(1);
  const [worker] = workers;
  const late = worker.grant();
  sidecar.spend(quest, 78_000);

  const smaller = worker.grant();
  worker.report();
  expect(isShort(sidecar, quest)).toBe(true);

  worker.accept(smaller);
  worker.accept(late);
  worker.report();
  expect([worker.unspent(), isShort(sidecar, quest)]).toEqual([4250, false]);
});

test("a lost worker's grant counts as spent, and the reason says so, until it has reported", () => {
  const { sidecar, quest, workers } = questOn(1);
  const [worker] = workers;
  sidecar.spend(quest, 70_000);
  expect(sidecar.budget.capOnStarting(quest, "new-work")).toBeUndefined();

  worker.setState("superseded");
  expect(sidecar.budget.capOnStarting(quest, "new-work").message).toBe(
    `${quest.id} has used 70,000 of its 100,000 tokens. A further 23,750 went to a worker that is out of reach, ` +
      "which counts as spent until it reports.",
  );

  worker.spend(worker.work, 1000);
  worker.report();
  worker.setState("closed");
  expect(sidecar.budget.capOnStarting(quest, "new-work")).toBeUndefined();
});

test("a lead waits for a silent worker that holds the rest of the cap, but not for ever", () => {
  const { sidecar, quest } = questOn(1);
  sidecar.spend(quest, 77_000);
  expect(isShort(sidecar, quest, "continue")).toBe(true);
  expect(sidecar.budget.capOnContinuing(quest, "finishing")).toBeUndefined();

  vi.advanceTimersByTime(301_000);

  expect(sidecar.budget.capOnContinuing(quest, "finishing").message).toContain("out of reach");
});

test("past 80% one agent runs at a time across machines, and the sidecar's own goes first", async () => {
  const { sidecar, quest, workers, syncAll } = questOn(2);
  const requests = workers.map((worker) => worker.request(worker.work));
  const mayRun = () => [...workers.map((worker) => !isShort(worker, worker.work)), !isShort(sidecar, quest)];
  syncAll();
  sidecar.spend(quest, 80_000);
  syncAll(3);
  expect(mayRun()).toEqual([false, true, false]);

  requests[1].isRunning = true;
  const lead = sidecar.request(quest);
  syncAll(2);
  expect(mayRun()).toEqual([false, false, false]);

  await requests[1].end();
  syncAll(2);
  expect(mayRun()).toEqual([false, false, true]);

  await lead.end();
  syncAll(2);
  expect(mayRun()).toEqual([true, false, false]);
});

test("a worker that falls silent in its turn does not hold up the others", () => {
  const { sidecar, quest, workers, syncAll } = questOn(2);
  const [other, silent] = workers;
  for (const worker of workers) worker.request(worker.work);
  syncAll();
  sidecar.spend(quest, 80_000);
  syncAll(3);
  expect(other.unspent()).toBe(0);

  vi.advanceTimersByTime(31_000);
  other.sync();

  expect([other.unspent(), silent.unspent()]).toEqual([5000, 5000]);
});

test("spend on another machine ends a worker's agent at the next sync, and the sidecar's at once", () => {
  const { sidecar, quest, workers, syncAll } = questOn(2, { costCap: 10 });
  const [watched, spender] = workers;
  const ended = new Set();
  watched.budget.watch(watched.work, "new-work", () => ended.add("worker"));
  sidecar.budget.watch(quest, "new-work", () => ended.add("sidecar"));

  spender.spend(spender.work, 1, 9.5);
  spender.report();
  expect([...ended]).toEqual(["sidecar"]);
  syncAll();
  expect([...ended]).toEqual(["sidecar", "worker"]);
  expect(watched.budget.capOnContinuing(watched.work, "new-work").message).toBe(
    `${quest.id} has spent $9.50 of its $10.00.`,
  );
});
