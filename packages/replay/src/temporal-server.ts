import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { run, startDetached } from "@candyland/process";

const START_TIMEOUT_MS = 60_000;
const LISTENING = /^(Temporal )?Server: /m;

/** Temporal's real dev server, on loopback. It keeps its port and its workflows when it is killed and started again. */
export class TemporalServer {
  readonly address: string;
  /** What points a sidecar or a worker at it. */
  readonly env: Record<string, string>;
  private readonly launch: { cwd: string; env: Record<string, string> };
  private running: { pid: number; exited: Promise<unknown> } | undefined;

  private constructor(
    private readonly folder: string,
    path: string,
    readonly port: number,
    private readonly config: Record<string, unknown>,
  ) {
    this.address = `127.0.0.1:${port}`;
    this.env = { CANDYLAND_TEMPORAL: this.address };
    this.launch = { cwd: folder, env: { PATH: path, HOME: folder } };
  }

  /** `path` is where to look for `temporal`, and `config` holds values of its dynamic configuration. */
  static async create(folder: string, path: string, config: Record<string, unknown> = {}): Promise<TemporalServer> {
    return new TemporalServer(folder, path, await freePort(), config);
  }

  async start(): Promise<void> {
    const args = [
      ...["server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", String(this.port)],
      ...["--db-filename", join(this.folder, "temporal.db"), "--sqlite-pragma", "synchronous=off"],
      ...Object.entries(this.config).map(([key, value]) => `--dynamic-config-value=${key}=${JSON.stringify(value)}`),
    ];
    const earlier = this.log().length;
    const running = startDetached("temporal", args, { ...this.launch, logFile: this.logFile });
    this.running = running;
    running.exited.then(() => {
      if (this.running === running) this.running = undefined;
    });

    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!LISTENING.test(this.log().slice(earlier))) {
      if (!this.running || Date.now() > deadline) throw new Error(`Temporal did not start:\n${this.log()}`);
      await sleep(25);
    }
  }

  async kill(): Promise<void> {
    if (!this.running) return;
    const { pid, exited } = this.running;
    process.kill(pid, "SIGKILL");
    // The pauses keep this process alive, which waiting on a detached one does not.
    while (!(await Promise.race([exited, sleep(25)])));
  }

  /** Runs a command of Temporal's CLI against it, and gives the JSON that it prints. */
  async cli(...args: string[]): Promise<unknown> {
    const flags = ["--address", this.address, "--output", "json"];
    const { code, stdout, stderr } = await run("temporal", [...args, ...flags], { ...this.launch, timeoutMs: 30_000 });
    if (code !== 0) throw new Error(`temporal ${args.join(" ")} failed: ${stderr}`);
    return stdout.trim() ? JSON.parse(stdout) : undefined;
  }

  private get logFile(): string {
    return join(this.folder, "temporal.log");
  }

  private log(): string {
    return readFileSync(this.logFile, { encoding: "utf8", flag: "a+" });
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
