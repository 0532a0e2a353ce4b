import { median, startScriptedMachine } from "./scripted-machine.js";

const SAMPLES = 25;

/** @param {() => unknown} action */
function timed(action) {
  const start = performance.now();
  action();
  return performance.now() - start;
}

const machine = startScriptedMachine([{ job: "build", steps: [{ write: { "hello.txt": "Hello\n" } }] }]);
try {
  console.log(`Idle sidecar: ${machine.sidecarMegabytes()} MB`);
  const { id } = JSON.parse(machine.detritus("run", "Add a greeting", "--json"));
  console.log(`Just after a run: ${machine.sidecarMegabytes()} MB`);

  const samples = Array.from({ length: SAMPLES }, () => ({
    node: timed(() => machine.exec(process.execPath, "-e", "0")),
    status: timed(() => machine.detritus("status", id)),
  }));
  const node = median(samples.map(({ node }) => node));
  const status = median(samples.map(({ status }) => status));
  console.log(
    `detritus status: ${status.toFixed(0)} ms, ${(status / node).toFixed(1)} times node -e 0 (${node.toFixed(0)} ms)`,
  );
} finally {
  machine.stop();
}
