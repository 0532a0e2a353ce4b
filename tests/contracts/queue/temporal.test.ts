import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { createTaker, never, openQueue, queuedRun, startTaker } from "./queue.ts";

const namesIn = async (queue) => (await queue.workers()).map(({ name }) => name);

test("a worker claims a queued run once, and a restarted sidecar finds the same claim", async () => {
  const { env } = await startTemporal();
  const worker = await startTaker(env, "büro");
  const run = queuedRun();

  const claim = await openQueue(env).nextClaim(run, undefined, never);

  expect(claim.worker).toEqual(worker.identity);
  expect(await openQueue(env).nextClaim(run, undefined, never)).toEqual(claim);
  expect(worker.holds.map((held) => held.run)).toEqual([run]);
});

test("a worker holds no more runs than it has slots, is listed while it is full, and takes the next when one is withdrawn", async () => {
  const { env } = await startTemporal();
  const queue = openQueue(env);
  const worker = await startTaker(env, "a", { slots: 2 });
  const [first, second, third] = [queuedRun(), queuedRun(), queuedRun()];
  await Promise.all([first, second].map((run) => queue.nextClaim(run, undefined, never)));

  await expect(queue.nextClaim(third, undefined, AbortSignal.timeout(1000))).rejects.toHaveProperty(
    "name",
    "TimeoutError",
  );
  expect(await queue.workers()).toEqual([worker.identity]);

  await queue.withdraw(first.id);
  await queue.nextClaim(third, undefined, never);
  expect(worker.holds.filter(({ signal }) => signal.aborted).map(({ run }) => run)).toEqual([first]);
  await queue.withdraw(first.id);
  await queue.withdraw("never-queued");
});

test("a run that a worker lets go of, or fails to hold, gets a new claim", async () => {
  const temporal = await startTemporal();
  const queue = openQueue(temporal.env);
  const worker = await startTaker(temporal.env, "a");
  const run = queuedRun();
  const first = await queue.nextClaim(run, undefined, never);

  worker.holds[0].release();
  const second = await queue.nextClaim(run, first.id, never);
  worker.holds[1].fail(new Error("the user's words"));
  const third = await queue.nextClaim(run, second.id, never);

  expect(new Set([first.id, second.id, third.id]).size).toBe(3);
  expect(JSON.stringify(await temporal.cli("workflow", "describe", "-w", run.id))).not.toContain("user's words");
});

test("a worker that stops hands its run to another, and is no longer listed", async () => {
  const { env } = await startTemporal();
  const queue = openQueue(env);
  const leaving = await startTaker(env, "a");
  const run = queuedRun({ timeoutMs: 600_000 });
  const first = await queue.nextClaim(run, undefined, never);
  await startTaker(env, "b");
  await startTaker({ ...env, CANDYLAND_TEMPORAL_TASK_QUEUE: "other" }, "c");

  await leaving.stop();

  expect(leaving.holds[0].signal.aborted).toBe(true);
  expect((await queue.nextClaim(run, first.id, never)).worker.name).toBe("b");
  await expect.poll(() => namesIn(queue), { timeout: 30_000 }).toEqual(["b"]);
});

test("a declined run waits for another worker, and its history does not grow meanwhile", async () => {
  const temporal = await startTemporal();
  const queue = openQueue(temporal.env);
  const unfit = await startTaker(temporal.env, "unfit");
  const run = queuedRun();
  const first = await queue.nextClaim(run, undefined, never);
  const { key, startedAt } = unfit.identity;

  const next = queue.nextClaim({ ...run, declinedBy: [{ key, startedAt }] }, first.id, never);
  const described = () => temporal.cli("workflow", "describe", "-w", run.id);
  await until("several attempts", async () => (await described()).pendingActivities?.[0].attempt > 3);
  expect((await described()).workflowExecutionInfo.historyLength).toBe("5");
  await startTaker(temporal.env, "fit");

  expect((await next).worker.name).toBe("fit");
  expect(unfit.holds).toHaveLength(1);
});

test("input and signals that are not ours are ignored", async () => {
  const temporal = await startTemporal();
  const queue = openQueue(temporal.env);
  const run = queuedRun();
  const start = ["workflow", "start", "--type", "remoteRun", "--task-queue", "candyland"];
  await temporal.cli(...start, "-w", "odd", "--input", JSON.stringify({ ...run, runId: "../odd" }));
  await temporal.cli(...start, "-w", run.id, "--input", JSON.stringify(run));
  await temporal.cli("workflow", "signal", "-w", run.id, "--name", "claim", "--input", '{"attempt": 9, "worker": 1}');

  const worker = await startTaker(temporal.env, "a");

  expect((await queue.nextClaim(run, undefined, never)).worker).toEqual(worker.identity);
  expect(worker.holds.map((held) => held.run)).toEqual([run]);
});

test("while the server is down the sidecar is told why, and a worker waits and then takes runs", async () => {
  const temporal = await startTemporal();
  const queue = openQueue(temporal.env);
  const early = await startTaker(temporal.env, "early");
  const held = queuedRun({ timeoutMs: 600_000 });
  const claim = await queue.nextClaim(held, undefined, never);
  const down = `Temporal at ${temporal.address} cannot be reached`;
  const waiting = expect(queue.nextClaim(held, claim.id, never)).rejects.toThrow(down);

  await temporal.kill();
  await waiting;
  await expect(queue.workers()).rejects.toThrow(down);
  await expect(queue.withdraw(held.id)).rejects.toThrow(down);
  const late = createTaker("late");
  const starting = startTaker(temporal.env, "late", {}, late);
  await until("both workers to notice", () => early.problems.length > 0 && late.problems.length > 0);
  await temporal.start();
  await starting;

  await until("both workers to be listed", async () => (await namesIn(queue).catch(() => [])).length === 2);
  expect((await queue.nextClaim(queuedRun(), undefined, never)).worker.name).toBe("late");
  expect(early.holds[0].signal.aborted).toBe(false);
  await expect.poll(() => early.problems.at(-1), { timeout: 30_000 }).toBeUndefined();
  expect([late.problems[0], late.problems.at(-1)]).toEqual([expect.stringContaining("ECONNREFUSED"), undefined]);
});

test("on a server without worker heartbeats, workers are listed by their polls", async () => {
  const temporal = await startTemporal(undefined, { "frontend.WorkerHeartbeatsEnabled": false });
  const { env } = temporal;
  const { namespaceInfo } = await temporal.cli("operator", "namespace", "describe", "--namespace", "default");
  expect(namespaceInfo.capabilities.workerHeartbeats).toBeFalsy();
  const queue = openQueue(env);
  await startTaker(env, "a");
  await queue.nextClaim(queuedRun(), undefined, never);

  expect(await namesIn(queue)).toEqual(["a"]);
});
