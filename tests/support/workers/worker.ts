import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startDetached } from "@candyland/process";
import { onTestFinished } from "vitest";
import { signalProcess } from "../processes.ts";
import { programs } from "../programs.ts";
import { until } from "../until.ts";
import { type Context, createWorld, type World, type WorldOptions } from "../world.ts";

const STOP_TIMEOUT_MS = 30_000;

/** By default a worker has the scenario that the user's world has now, and the scripted agent. */
export interface WorkerOptions extends Pick<WorldOptions, "scenario" | "agent" | "env"> {
  name?: string;
  slots?: number;
  /** Further arguments. */
  args?: string[];
  /** The command that runs the bundle. */
  node?: string[];
  /** The bundle, if not this build's. */
  program?: string;
}

/** Starts a worker for `world`'s Temporal server, and waits until it takes runs. A concurrent test must pass its context. */
export async function startWorker(world: World, options: WorkerOptions = {}, context?: Context) {
  const worker = await createWorker(world, options, context);
  await worker.start();
  return worker;
}

/** A worker that has not been started. Its machine is a world of its own, with no repo and no login to a forge. */
export async function createWorker(world: World, options: WorkerOptions = {}, context?: Context) {
  const { scenario = world.scenarioState.scenario(), agent } = options;
  const inherited = Object.entries(world.env).filter(([name]) => /^CANDYLAND_(TEMPORAL\w*|SANDBOX)$/.test(name));
  const env = { ...Object.fromEntries(inherited), ...options.env };
  const worker = new WorkerProcess(await createWorld({ scenario, agent, env }, context), options);
  (context?.onTestFinished ?? onTestFinished)(async ({ task }) => {
    await worker.stop();
    if (task.result?.state === "fail") console.error(`The worker ${worker.name} said:\n${worker.log.slice(-3000)}`);
  });
  return worker;
}

/** The built worker in a process of its own. */
class WorkerProcess {
  readonly name: string;
  pid?: number;
  /** How its last process ended. */
  exit?: { code: number | null };

  constructor(
    readonly machine: World,
    private readonly options: WorkerOptions,
  ) {
    this.name = options.name ?? "worker-1";
  }

  get isRunning() {
    return this.pid !== undefined && !this.exit;
  }

  /** What it has printed, over all its starts. */
  get output() {
    return readIfThere(this.outputFile);
  }

  get log() {
    return this.output + readIfThere(join(this.machine.env.CANDYLAND_HOME, "worker", "logs", "candyland.log"));
  }

  /** Starts it without waiting. */
  spawn({ env = {} } = {}) {
    if (this.isRunning) throw new Error(`${this.name} is running already.`);
    const { slots, args = [], node = [process.execPath], program = programs.candyland } = this.options;
    const flags = ["--name", this.name, ...(slots ? ["--slots", String(slots)] : [])];
    const listen = args.includes("--listen") ? [] : ["--listen", "127.0.0.1:0"];
    const launch = { cwd: this.machine.folder, env: { ...this.machine.env, ...env }, logFile: this.outputFile };
    const command = [...node.slice(1), program, "--worker", ...flags, ...listen, ...args];
    const { pid, exited } = startDetached(node[0], command, launch);
    [this.pid, this.exit] = [pid, undefined];
    exited.then((exit) => (this.exit = exit));
  }

  async start(options = {}) {
    const earlier = this.output.length;
    this.spawn(options);
    await until(`${this.name} to take runs`, () => {
      const output = this.output.slice(earlier);
      if (this.exit) throw new Error(`${this.name} exited at its start:\n${output}`);
      return output.includes("is taking runs");
    });
  }

  kill() {
    return this.end("SIGKILL");
  }

  stop() {
    return this.end("SIGTERM");
  }

  async restart(options = {}) {
    await this.kill();
    await this.start(options);
  }

  private async end(signal: NodeJS.Signals) {
    if (!this.isRunning) return;
    signalProcess(this.pid, signal);
    // A test may have suspended it.
    signalProcess(this.pid, "SIGCONT");
    await until(`${this.name} to end on ${signal}`, () => this.exit, STOP_TIMEOUT_MS);
  }

  private get outputFile() {
    return join(this.machine.folder, "worker.out");
  }
}

const readIfThere = (file: string) => (existsSync(file) ? readFileSync(file, "utf8") : "");
