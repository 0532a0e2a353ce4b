import { amount, atMost, note } from "../support/figures.js";
import { median, sample, timed } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

const SAMPLES = 25;

export async function* measure() {
  const machine = startScriptedMachine([{ job: "build", steps: [{ write: { "hello.txt": "Hello\n" } }] }]);
  try {
    yield atMost("An idle sidecar's memory", machine.sidecarMegabytes(), 100, "MB");
    const { id } = JSON.parse(machine.detritus("run", "Add a greeting", "--json"));
    yield atMost("The same after a run", machine.sidecarMegabytes(), 100, "MB");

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
