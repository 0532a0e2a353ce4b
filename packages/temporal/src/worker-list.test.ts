import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { WorkerList } from "./worker-list.ts";

beforeEach(() => vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

/** A list whose server has the heartbeats that the test sends, one on each page. */
function createList() {
  const heartbeats = new Map();
  const listWorkers = async ({ nextPageToken: [page] = [0] }) => ({
    workersInfo: [...heartbeats.values()].slice(page, page + 1).map((workerHeartbeat) => ({ workerHeartbeat })),
    nextPageToken: page + 1 < heartbeats.size ? [page + 1] : [],
  });
  const list = new WorkerList({
    settings: { taskQueue: "candyland" },
    describeNamespace: async () => ({ capabilities: { workerHeartbeats: true } }),
    call: (request) => request(),
    service: { listWorkers, describeTaskQueue: async () => ({ pollers: [] }) },
  });
  function beat(name: string, { clockAheadS = 0, key = name, startedAt = "1" } = {}) {
    const identity = { name, key: key.padEnd(43, "_"), host: "host", port: 1, version: "1", slots: 1, startedAt };
    const heartbeatTime = { seconds: Date.now() / 1000 + clockAheadS };
    heartbeats.set(name, {
      workerIdentity: JSON.stringify(identity),
      taskQueue: "candyland",
      status: 1,
      heartbeatTime,
    });
  }
  return { beat, names: async () => (await list.current()).map(({ name }) => name) };
}

test("a worker is listed for as long as it beats, whatever its clock says", async () => {
  const { beat, names } = createList();
  const beatAll = () => {
    for (const [name, clockAheadS] of Object.entries({ ahead: 600, behind: -600, right: 0 }))
      beat(name, { clockAheadS });
  };
  beatAll();
  await names();

  vi.advanceTimersByTime(3000);
  beatAll();
  expect(await names()).toEqual(["ahead", "behind", "right"]);

  vi.advanceTimersByTime(13_000);
  expect(await names()).toEqual([]);
});

test("a worker that was started again is listed once, as it is now", async () => {
  const { beat, names } = createList();
  beat("new", { key: "same", startedAt: "2" });
  beat("old", { key: "same", startedAt: "1" });

  expect(await names()).toEqual(["new"]);
});
