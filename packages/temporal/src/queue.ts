import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { type Claim, QueuedRun, type RunQueue, type WorkerIdentity } from "@candyland/contracts";
import { WorkflowNotFoundError } from "@temporalio/client";
import { type Execution, followHistory } from "./history.ts";
import { WORKFLOW } from "./messages.ts";
import { GrpcStatus, type Server, statusOf } from "./server.ts";
import { WorkerList } from "./worker-list.ts";

/** A cut-off worker may still be handed a workflow task, and claims stay out of the history until that times out. */
const WORKFLOW_TASK_TIMEOUT_MS = 5000;
const BUSY_PAUSE_MS = 250;
const BUSY_ATTEMPTS = 20;

/** The sidecar's side. A queued run is a running workflow with its id. */
export class TemporalQueue implements RunQueue {
  private readonly workerList: WorkerList;

  constructor(private readonly server: Server) {
    this.workerList = new WorkerList(server);
  }

  async nextClaim(queued: QueuedRun, seen: string | undefined, signal: AbortSignal): Promise<Claim> {
    const run = QueuedRun.parse(queued);
    for (;;) {
      signal.throwIfAborted();
      const execution = await this.start(run, signal);
      for await (const { input, claim } of followHistory(this.server, execution, signal)) {
        if (!isDeepStrictEqual(input, run)) await this.terminate(execution, "replaced");
        else if (claim && claim.id !== seen) return claim;
      }
    }
  }

  withdraw(id: string): Promise<void> {
    return this.terminate({ workflowId: id }, "withdrawn");
  }

  workers(): Promise<WorkerIdentity[]> {
    return this.workerList.current();
  }

  close(): Promise<void> {
    return this.server.close();
  }

  /** Gives the running execution if there is one. */
  private async start(run: QueuedRun, signal: AbortSignal): Promise<Execution> {
    const { client, settings } = this.server;
    const start = () =>
      client.workflow.start(WORKFLOW, {
        workflowId: run.id,
        taskQueue: settings.taskQueue,
        args: [run],
        workflowIdConflictPolicy: "USE_EXISTING",
        workflowTaskTimeout: WORKFLOW_TASK_TIMEOUT_MS,
      });
    for (let attempt = 1; ; attempt++) {
      try {
        return { workflowId: run.id, runId: (await this.server.call(start)).firstExecutionRunId };
      } catch (error) {
        // Temporal lets an id be used again only once a second.
        if (statusOf(error) !== GrpcStatus.resourceExhausted || attempt === BUSY_ATTEMPTS) throw error;
        await sleep(BUSY_PAUSE_MS, undefined, { signal });
      }
    }
  }

  private terminate({ workflowId, runId }: { workflowId: string; runId?: string }, reason: string): Promise<void> {
    return this.server.call(async () => {
      try {
        await this.server.client.workflow.getHandle(workflowId, runId).terminate(reason);
      } catch (error) {
        if (!(error instanceof WorkflowNotFoundError)) throw error;
      }
    });
  }
}
