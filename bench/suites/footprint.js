import { setTimeout as sleep } from "node:timers/promises";
import { amount, atMost, note } from "../support/figures.js";
import { usageOfProcess } from "../support/process-usage.js";
import { median, sample, timed } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

const SAMPLES = 25;
const RUNS = 3;
const SETTLING_S = 15;
const IDLE_S = 20;
/** A thousandth of one processor. */
const NO_CPU_MS = IDLE_S;

export async function* measure() {
  const machine = startScriptedMachine([{ job: "build", steps: [{ write: { "hello.txt": "Hello\n" } }] }]);
  try {
    const usage = () => usageOfProcess(machine.endpoint().pid);
    yield atMost("A fresh sidecar's memory", usage().megabytes, 100, "MB");

    // The CLI fails unless the run is done.
    const [{ id }] = await sample(RUNS, () => JSON.parse(machine.detritus("run", "Add a greeting", "--json")));
    yield note(`Just after ${RUNS} runs`, amount(usage().megabytes, "MB"));
    await sleep(SETTLING_S * 1000);
    const settled = usage();
    yield atMost(`${SETTLING_S} s later`, settled.megabytes, 100, "MB");

    await sleep(IDLE_S * 1000);
    const { processorMs, wakeUps } = usage();
    yield atMost(`Processor time in the next ${IDLE_S} s`, processorMs - settled.processorMs, NO_CPU_MS, "ms");
    yield note("Its threads woke", amount(wakeUps - settled.wakeUps, "times"));

    const samples = await sample(SAMPLES, async () => ({
      node: await timed(() => machine.exec(process.execPath, "-e", "0")),
      status: await timed(() => machine.detritus("status", id)),
    }));
    const node = median(samples.map(({ node }) => node));
    const status = median(samples.map(({ status }) => status));
    yield note("`node -e 0`", amount(node, "ms"));
    yield atMost("`detritus status`", status / node, 5, "times that");
  } finally {
    machine.stop();
  }
}
