import { readFileSync } from "node:fs";
import { join } from "node:path";
import { crowdStore, EVENTS, EVENTS_OF_LARGEST, RUNS } from "../support/crowded-store.js";
import { median } from "../support/samples.js";
import { startScriptedMachine } from "../support/scripted-machine.js";

const SAMPLES = 9;
const LISTS = [
  "runs",
  "work?order=attention&parent=none",
  "runs?status=failed,blocked",
  "runs?repo=rare",
  "runs?prState=open",
  "runs?to=2000-01-01",
  "runs?q=number 77",
  "runs?q=in no run at all",
  "tasks?order=attention",
  "tasks?q=in no task at all",
];

const machine = startScriptedMachine([{ job: "build", steps: [{ write: { "hello.txt": "Hello\n" } }] }]);
const endpoint = () => JSON.parse(readFileSync(join(machine.home, "endpoint.json"), "utf8"));

/** @param {string} path */
async function request(path) {
  const { url, token } = endpoint();
  const response = await fetch(`${url}/api/${path}`, { headers: { authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response;
}

/** @param {() => unknown} action */
async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

const megabytes = () => Math.round(Number(machine.exec("ps", "-o", "rss=", "-p", String(endpoint().pid))) / 1024);

/** @param {string} id */
async function measureTrace(id) {
  const samples = [megabytes()];
  const sampling = setInterval(() => samples.push(megabytes()), 200);
  let bytes = 0;
  const ms = await timed(async () => {
    for await (const chunk of (await request(`runs/${id}/trace`)).body ?? []) bytes += chunk.length;
  }).finally(() => clearInterval(sampling));
  console.log(
    `Trace of ${EVENTS_OF_LARGEST} events: ${(bytes / 2 ** 20).toFixed(0)} MB in ${(ms / 1000).toFixed(1)} s`,
  );
  console.log(`Sidecar's memory: ${samples[0]} MB before the export, ${Math.max(...samples)} MB at its peak`);
}

try {
  const { id } = JSON.parse(machine.detritus("run", "Add a greeting", "--json"));
  machine.detritus("down");
  crowdStore(join(machine.home, "db", "candyland.db"), id);
  console.log(`${RUNS} runs and ${EVENTS} events`);
  console.log(`Cold start, as \`detritus up\`: ${(await timed(() => machine.detritus("up"))).toFixed(0)} ms`);

  await measureTrace(id);

  console.log(`Lists of up to 50, median of ${SAMPLES} (target: 50 ms)`);
  for (const list of LISTS) {
    const samples = [];
    while (samples.length < SAMPLES) samples.push(await timed(async () => (await request(list)).text()));
    console.log(`${median(samples).toFixed(0).padStart(6)} ms  ${list}`);
  }
} finally {
  machine.stop();
}
