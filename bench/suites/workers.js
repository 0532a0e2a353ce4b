import { setTimeout as sleep } from "node:timers/promises";
import { startCluster } from "../support/cluster.js";
import { amount, atLeast, atMost, note } from "../support/figures.js";
import { INSTANT_CHECK } from "../support/instant-machine.js";
import { usageOfProcess } from "../support/process-usage.js";
import { median, sample, timed } from "../support/samples.js";

const RUNS = 24;
const SLOTS = 2;
const AGENT_SECONDS = 10;
const PAIRS = 7;
const IN_FLIGHT = 100;
const HELD_S = 20;
const PATIENCE_MS = 15 * 60_000;

export async function* measure() {
  yield* withCluster({ workers: 1, slots: 1, agentSeconds: 0 }, addedTime);
  yield* withCluster({ workers: 0 }, queuedMemory);
  yield* withCluster({ workers: 4, slots: IN_FLIGHT / 4, agentSeconds: 3600 }, placedMemory);
  yield* speedUp();
}

async function* withCluster(shape, measure) {
  const { machine, stop } = await startCluster(shape);
  try {
    yield* measure(machine);
  } finally {
    await stop();
  }
}

async function launch(machine, remote = true) {
  const input = { prompt: "Write the file", folders: [machine.repo], verify: [INSTANT_CHECK], remote };
  const { id } = await machine.post("/api/runs", input);
  await machine.post(`/api/work/${id}/begin`);
  return id;
}

/** Waits until each run's record is as wanted, and fails if one can no longer be. */
async function untilEach(machine, ids, isWanted, pauseMs = 250) {
  const deadline = Date.now() + PATIENCE_MS;
  for (const id of ids) {
    for (;;) {
      const run = await machine.get(`/api/work/${id}`);
      if (isWanted(run)) break;
      if (!["running", "waiting"].includes(run.status) || Date.now() > deadline)
        throw new Error(`${id} is ${run.status}: ${JSON.stringify(run.reason)}`);
      await sleep(pauseMs);
    }
  }
}

const isDelivered = ({ status, prs }) => status === "done" && prs.length === 1;

async function* addedTime(machine) {
  const timeRun = (remote) => timed(async () => untilEach(machine, [await launch(machine, remote)], isDelivered, 25));
  const timePair = async () => ({ local: await timeRun(false), remote: await timeRun(true) });
  const first = await timePair();
  const pairs = await sample(PAIRS, timePair);
  const [local, remote] = ["local", "remote"].map((side) => median(pairs.map((pair) => pair[side])) / 1000);
  yield atMost("What a remote run adds", remote - local, 2, "s");
  yield note("  a local run; a remote run", `${amount(local, "s")}; ${amount(remote, "s")}`);
  yield note("  a repo's first run on a worker adds", amount((first.remote - first.local) / 1000, "s"));
}

const queuedMemory = (machine) => memory(machine, "queued", ({ reason }) => reason?.code === "no-worker");

const placedMemory = (machine) =>
  memory(machine, "on four workers", ({ activeAgents }) => activeAgents.some(({ worker }) => worker));

async function* memory(machine, where, isInFlight) {
  const usage = () => usageOfProcess(machine.endpoint().pid);
  await untilEach(machine, await sample(IN_FLIGHT, () => launch(machine)), isInFlight);
  const before = usage();
  await sleep(HELD_S * 1000);
  const { peakMegabytes, processorMs } = usage();
  yield atMost(`The sidecar's peak memory with ${IN_FLIGHT} runs ${where}`, peakMegabytes, 250, "MB");
  yield note("  its share of one processor meanwhile", amount((processorMs - before.processorMs) / HELD_S / 10, "%"));
}

async function* speedUp() {
  const [one, four] = [await timeRuns(1), await timeRuns(4)];
  yield atLeast(`${RUNS} runs on four workers, against one`, one / four, 3.4, "times as fast");
  yield note("  on one; on four", `${amount(one / 1000, "s")}; ${amount(four / 1000, "s")}`);
}

async function timeRuns(workers) {
  const { machine, stop } = await startCluster({ workers, slots: SLOTS, agentSeconds: AGENT_SECONDS });
  try {
    return await timed(async () => untilEach(machine, await sample(RUNS, () => launch(machine)), isDelivered));
  } finally {
    await stop();
  }
}
