import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { reportsOfRun, seedRepo, startInstantMachine } from "./instant-machine.js";
import { dist } from "./scripted-machine.js";
import { importTypeScript } from "./typescript.js";

const FILES = 200;
const reports = reportsOfRun(1);

/**
 * Temporal's dev server, a sidecar with a repo, and workers that each have a home of their own. A run has a planner, a
 * coder and a reviewer, each of whom sleeps for `agentSeconds`.
 */
export async function startCluster({ workers, slots, agentSeconds }) {
  const { TemporalServer } = await importTypeScript("packages/replay/src/temporal-server.ts");
  const folder = mkdtempSync(join(tmpdir(), "bench-cluster-"));
  const stops = [() => rmSync(folder, { recursive: true })];
  const stop = async () => {
    for (const stop of stops.toReversed()) await stop();
  };
  try {
    const temporal = await TemporalServer.create(folder, process.env.PATH);
    stops.push(() => temporal.kill());
    await temporal.start();
    const variables = { ...temporal.env, ...(agentSeconds > 0 && { INSTANT_SECONDS: String(agentSeconds) }) };
    const machine = startInstantMachine(reports, variables);
    stops.push(machine.stop);
    seedRepo(machine, FILES);
    for (let n = 1; n <= workers; n++) stops.push(await startWorker(join(folder, `worker-${n}`), slots, variables));
    return { machine, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Gives the function that stops it. */
async function startWorker(home, slots, variables) {
  const instant = join(home, "instant");
  mkdirSync(instant, { recursive: true });
  for (const [job, report] of Object.entries(reports))
    writeFileSync(join(instant, `${job}.json`), JSON.stringify(report));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    CANDYLAND_KEEP_AWAKE: "off",
    CANDYLAND_CONCURRENCY: String(slots),
    CANDYLAND_CLAUDE: join(import.meta.dirname, "instant-agent.sh"),
    CANDYLAND_SANDBOX_WRITE: instant,
    INSTANT_FOLDER: instant,
    ...variables,
  };
  const args = [join(dist, "detritus.js"), "worker", "--name", basename(home), "--listen", "127.0.0.1"];
  const worker = spawn(process.execPath, args, { cwd: home, env, stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(worker, "exit");
  await new Promise((resolve, reject) => {
    createInterface(worker.stdout).on("line", (line) => line.includes("is taking runs") && resolve());
    exited.then(() => reject(new Error("A worker exited at its start.")));
  });
  return () => worker.kill() && exited;
}
