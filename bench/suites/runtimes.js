import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "../../scripts/workspace.js";
import { amount, atMost, note } from "../support/figures.js";
import { seedRepo, startInstantMachine } from "../support/instant-machine.js";
import { median, sample } from "../support/samples.js";
import { dist } from "../support/scripted-machine.js";
import { importTypeScript } from "../support/typescript.js";

const RUNS = 7;
const TARGET_MS = 50;
const RULES = [{ job: "build", steps: [{ write: { "hello.txt": "hi\n" } }, { bash: "git status --short" }] }];

const replay = await importTypeScript("packages/replay/src/index.ts");

export async function* measure() {
  for (const [runtime, program] of Object.entries(replay.clientPrograms(root))) {
    const agents = await timeAgents(runtime, program);
    const medianOf = (part) => median(agents.map((agent) => agent[part]));
    const inMs = (...parts) => parts.map((part) => amount(medianOf(part), "ms")).join("; ");
    yield atMost(`Our time for an agent on ${runtime}, median of ${agents.length}`, medianOf("ours"), TARGET_MS, "ms");
    yield note("  while no client runs; busy while one does", inMs("around", "during"));
    yield note("  the sidecar's processor time while a client runs", inMs("cpu"));
    yield note("  the client's own time", inMs("client"));
  }
}

/** Each run has a coder and then a reviewer, so that the sidecar never serves two agents at once. */
async function timeAgents(runtime, program) {
  const folder = mkdtempSync(join(tmpdir(), "bench-runtimes-"));
  const model = await replay.startScriptedModel(replay.ScenarioState.create(folder, { rules: RULES }));
  const variables = {
    NODE_OPTIONS: `--import=${new URL("../support/process-clock.js", import.meta.url)}`,
    CANDYLAND_RUNTIME: runtime,
    [`CANDYLAND_${runtime.toUpperCase()}`]: program,
  };
  const machine = startInstantMachine({}, variables);
  try {
    seedRepo(machine, 2000);
    // Only the sidecar gets the clock.
    const env = { ...machine.env, NODE_OPTIONS: "", ...replay.NO_NETWORK, ...model.setUp(runtime, machine.folder) };
    const command = [join(dist, "detritus.js"), "run", "Greet", "--no-plan", "--verify", "true", "--json"];
    const runOnce = async () => {
      const { stdout } = await promisify(execFile)(process.execPath, command, { cwd: machine.repo, env });
      return (await machine.get(`/api/runs/${JSON.parse(stdout).id}/agents`)).items;
    };

    await runOnce();
    const agents = (await sample(RUNS, runOnce)).flat();
    machine.detritus("down");
    const processes = JSON.parse(readFileSync(join(machine.folder, "processes.json"), "utf8"));
    const clients = processes.filter(({ args }) => args.includes(program));
    return agents.map((agent) => timesOf(agent, clients));
  } finally {
    machine.stop();
    await model.close();
    rmSync(folder, { recursive: true });
  }
}

function timesOf(agent, processes) {
  const [from, to] = [agent.startedAt, agent.endedAt].map(Date.parse);
  const own = processes.filter(({ startedAt, endedAt }) => startedAt >= from && endedAt <= to);
  if (agent.state !== "reported" || own.length === 0) throw new Error(`${agent.id} did not run as it should`);
  const alive = own.reduce((sum, { startedAt, endedAt }) => sum + endedAt - startedAt, 0);
  const during = own.reduce((sum, { busyMs }) => sum + busyMs, 0);
  const cpu = own.reduce((sum, { cpuMs }) => sum + cpuMs, 0);
  const around = to - from - alive;
  return { ours: around + during, around, during, cpu, client: alive - during };
}
