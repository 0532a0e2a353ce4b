import { readFileSync } from "node:fs";
import { join } from "node:path";
import { amount, atMost, note } from "../support/figures.js";
import { reportsOfRun, seedRepo, startInstantMachine } from "../support/instant-machine.js";
import { median, percentile } from "../support/samples.js";

const RUNS = 10;

export async function* measure() {
  const clock = new URL("../support/step-clock.js", import.meta.url);
  const machine = startInstantMachine(reportsOfRun(4), { NODE_OPTIONS: `--import=${clock}` });
  try {
    seedRepo(machine, 2000);
    for (let run = 0; run < RUNS; run++) machine.detritus("run", "Write the files", "--verify", "true", "--json");
    machine.detritus("down");
    const starts = JSON.parse(readFileSync(join(machine.folder, "step-starts.json"), "utf8"));

    // The steps of other tasks start meanwhile, and do not count.
    const follows = (end, step) =>
      step.at >= Math.floor(end.at) && (end.job !== "build" || step.key.includes(`/task-${end.task}/`));
    const delays = machine.agentEnds().map((end) => starts.find((step) => follows(end, step)).at - end.at);
    yield atMost(`From an agent's end to the next step, median of ${delays.length}`, median(delays), 50, "ms");
    yield note("The same at p95", amount(percentile(delays, 95), "ms"));
  } finally {
    machine.stop();
  }
}
