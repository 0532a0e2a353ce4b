import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { AdapterFiles, RunTaker } from "@candyland/contracts";
import { DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { Server, ServerError } from "../server.ts";
import type { Settings } from "../settings.ts";
import { WORKER_HEARTBEAT_MS } from "../worker-list.ts";
import { hold, LONGEST_HEARTBEAT_PAUSE_MS } from "./activity.ts";
import { workflowBundle } from "./workflow-bundle.ts";

const RETRY_MS = 1000;
const CHECK_MS = 5000;
/** With the server out of reach, the SDK would go on trying to hand back its runs. They time out there instead. */
const STOP_TIMEOUT_MS = 5000;

// The program handles its own signals, and `onConnection` tells the user what the SDK would log again and again.
Runtime.install({
  shutdownSignals: [],
  logger: new DefaultLogger("ERROR", () => {}),
  telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
  workerHeartbeatInterval: WORKER_HEARTBEAT_MS,
});

export async function takeRuns(settings: Settings, files: AdapterFiles, taker: RunTaker) {
  const worker = new QueueWorker(new Server(settings), taker, await workflowBundle(files));
  await worker.start();
  return worker;
}

/** Keeps a worker of the SDK polling, and reports on the connection. */
class QueueWorker {
  private readonly stopping = new AbortController();
  private polling: { worker: Worker; ended: Promise<void> } | undefined;
  private watching: Promise<void> | undefined;
  private problem: string | undefined;

  constructor(
    private readonly server: Server,
    private readonly taker: RunTaker,
    private readonly workflowBundle: { code: string },
  ) {
    setMaxListeners(0, this.stopping.signal);
  }

  /** Waits for a server that is down, but fails if a setting is wrong. */
  async start(): Promise<void> {
    for (let error = await this.check(); error; error = await this.check()) {
      if (error instanceof ServerError && error.isMisconfigured) {
        await this.server.close();
        throw error;
      }
      this.report(error);
      await sleep(RETRY_MS);
    }
    this.report(undefined);
    this.watching = this.watch();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    const drained = async () => {
      await this.watching;
      if (this.polling?.worker.getState() === "RUNNING") this.polling.worker.shutdown();
      await this.polling?.ended;
    };
    await Promise.race([drained(), sleep(STOP_TIMEOUT_MS, undefined, { ref: false })]);
    await this.server.close();
  }

  private async watch(): Promise<void> {
    const { signal } = this.stopping;
    for (;;) {
      await sleep(this.problem ? RETRY_MS : CHECK_MS, undefined, { signal }).catch(() => {});
      if (signal.aborted) return;
      this.report(await this.check());
    }
  }

  /** Gives what keeps this worker from taking runs. The SDK gives up after some errors, so it is then started again. */
  private async check(): Promise<Error | undefined> {
    try {
      await this.server.describeNamespace();
      this.polling ??= await this.startPolling();
      return undefined;
    } catch (error) {
      return error instanceof Error ? error : new Error(String(error));
    }
  }

  private report(error: Error | undefined): void {
    if (error?.message === this.problem || this.stopping.signal.aborted) return;
    this.problem = error?.message;
    this.taker.onConnection(this.problem);
  }

  private async startPolling() {
    const connection = await NativeConnection.connect(this.server.settings.connection);
    const worker = await this.createWorker(connection).catch(async (error) => {
      await connection.close();
      throw error;
    });
    const ended = worker
      .run()
      .finally(() => connection.close())
      .catch((error) => this.report(new Error(`Temporal's worker stopped (${error.message}).`)))
      .then(() => {
        this.polling = undefined;
      });
    return { worker, ended };
  }

  private createWorker(connection: NativeConnection): Promise<Worker> {
    const { server, taker, workflowBundle } = this;
    return Worker.create({
      connection,
      namespace: server.settings.namespace,
      taskQueue: server.settings.taskQueue,
      identity: JSON.stringify(taker.identity),
      workflowBundle,
      activities: { hold: (run: unknown) => hold(server, taker, this.stopping.signal, run) },
      maxConcurrentActivityTaskExecutions: taker.identity.slots,
      maxHeartbeatThrottleInterval: LONGEST_HEARTBEAT_PAUSE_MS,
      // A cached workflow's next task would first wait for this worker, even if it has been killed.
      maxCachedWorkflows: 0,
      // With one poll each, workers get runs in turn, and one that is cut off holds up at most one task of each kind.
      maxConcurrentActivityTaskPolls: 1,
      maxConcurrentWorkflowTaskPolls: 1,
    });
  }
}
