import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { amount, atLeast, atMost, note } from "../support/figures.js";
import { Printers } from "../support/printers.js";
import { usageOfProcess } from "../support/process-usage.js";
import { percentile, timed } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

const AGENTS = 8;
const EVENTS_EACH = 30_000;
const EVENTS = AGENTS * EVENTS_EACH;
const BETWEEN_PROBES_MS = 10;
const PATIENCE_MS = 100_000;

const tasks = Array.from({ length: AGENTS }, (_, n) => ({
  id: `t${n}`,
  title: `Task ${n}`,
  instruction: "Talk",
  files: [`${n}.txt`],
  deps: [],
}));

export async function* measure() {
  const printers = new Printers(EVENTS_EACH);
  const machine = startScriptedMachine([{ job: "plan", report: { summary: "Eight tasks.", tasks } }], {
    CANDYLAND_CLAUDE: printers.program,
    CANDYLAND_SANDBOX_WRITE: printers.folder,
    CANDYLAND_CONCURRENCY: String(AGENTS),
  });
  try {
    const { id } = JSON.parse(machine.detritus("run", "Talk", "--detach", "--json"));
    await until("the agents to start", () => printers.ready() === AGENTS);
    const dashboard = await watch(machine.endpoint());

    const probes = [];
    const before = usageOfProcess(machine.endpoint().pid);
    const ms = await timed(async () => {
      printers.release();
      await until("every event", async () => {
        probes.push(await timed(() => machine.get("/api/health")));
        return dashboard.recorded >= EVENTS;
      });
    });
    const { peakMegabytes, processorMs } = usageOfProcess(machine.endpoint().pid);

    yield note("Printed", `${amount(EVENTS, "events")}, ${amount((AGENTS * printers.bytesEach) / 2 ** 20, "MB")}`);
    yield atLeast("Stored and sent to a live client", (EVENTS / ms) * 1000, 25_000, "events a second");
    yield note("  the sidecar's processor time", amount((processorMs - before.processorMs) / 1000, "s"));
    yield atMost("Lost, repeated or out of order", await countMisplaced(machine, id), 0, "events");
    yield atMost(`Health meanwhile, p99 of ${probes.length}`, percentile(probes, 99), 50, "ms");
    yield atMost("The sidecar's peak memory", peakMegabytes, 250, "MB");
  } finally {
    machine.stop();
    printers.remove();
  }
}

async function until(what, isSo) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(BETWEEN_PROBES_MS);
  }
}

/** Subscribes as the dashboard's run page does, and counts what agents print. */
async function watch({ url, token }) {
  const socket = new WebSocket(`${url}/api/live?output=true`, { headers: { authorization: `Bearer ${token}` } });
  const dashboard = { recorded: 0 };
  socket.on("message", (frame) => {
    dashboard.recorded += JSON.parse(frame).events.filter(isPrinted).length;
  });
  await once(socket, "open");
  return dashboard;
}

const isPrinted = ({ kind, taskId }) => taskId !== null && /^agent\.(text|tool-)/.test(kind);

/** Reads the log back. Each agent's events must bear their numbers, from the first to the last. */
async function countMisplaced(machine, id) {
  const counts = new Map(tasks.map((task) => [task.id, 0]));
  let misplaced = 0;
  for (let cursor = 0; cursor !== null; ) {
    const { items, nextCursor } = await machine.get(`/api/runs/${id}/events?cursor=${cursor}`);
    for (const { taskId, data } of items.filter(isPrinted)) {
      counts.set(taskId, counts.get(taskId) + 1);
      if (Printers.numberOf(data) !== counts.get(taskId)) misplaced++;
    }
    cursor = nextCursor;
  }
  return [...counts.values()].reduce((sum, count) => sum + Math.abs(EVENTS_EACH - count), misplaced);
}
