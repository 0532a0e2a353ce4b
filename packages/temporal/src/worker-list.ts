import { WorkerIdentity } from "@candyland/contracts";
import { parseJson } from "./messages.ts";
import type { Server } from "./server.ts";

/** How often a worker tells Temporal that it is there. */
export const WORKER_HEARTBEAT_MS = 3000;
const HEARTBEAT_LIFE_MS = 4 * WORKER_HEARTBEAT_MS;
/** A poll lasts up to a minute, and Temporal notes only its start. */
const POLL_LIFE_MS = 75_000;

/** Values of Temporal's `WorkerStatus` and `TaskQueueType`. */
const RUNNING = 1;
const WORKFLOW_TASKS = 1;

const millisecondsOf = (time: { seconds?: unknown } | null | undefined) => Number(time?.seconds) * 1000;

/** The live workers of a task queue, by what Temporal has heard. A worker's identity there is its own, as JSON. */
export class WorkerList {
  /** For each worker: its last heartbeat by its own clock, when this list last looked, and when it was last known to live. */
  private known = new Map<string, { heartbeat: number; lookedAt: number; aliveAt: number }>();

  constructor(private readonly server: Server) {}

  async current(): Promise<WorkerIdentity[]> {
    const hasHeartbeats = (await this.server.describeNamespace())?.capabilities?.workerHeartbeats;
    const identities = hasHeartbeats ? await this.byHeartbeats() : await this.byPolls(POLL_LIFE_MS);
    const workers = identities.flatMap((identity) => parseJson(WorkerIdentity, identity) ?? []);
    // A worker that was killed and started again is there twice for a while.
    const oldestFirst = workers.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
    const newest = new Map(oldestFirst.map((worker) => [worker.key, worker]));
    return [...newest.values()].toSorted((a, b) => a.name.localeCompare(b.name));
  }

  private async byHeartbeats(): Promise<string[]> {
    const now = Date.now();
    const earlier = this.known;
    const [heartbeats, polling] = await Promise.all([this.heartbeats(), this.byPolls(2 * WORKER_HEARTBEAT_MS)]);
    this.known = new Map();
    for (const [identity, heartbeat] of heartbeats) {
      const before = earlier.get(identity);
      // A heartbeat that is new since the last look shows life even if the worker's clock is wrong.
      const aliveAt =
        before && (before.heartbeat === heartbeat ? before.aliveAt : Math.max(before.lookedAt, heartbeat));
      this.known.set(identity, { heartbeat, lookedAt: now, aliveAt: Math.min(aliveAt ?? heartbeat, now) });
    }
    const beating = [...this.known].filter(([, { aliveAt }]) => now - aliveAt < HEARTBEAT_LIFE_MS);
    // A worker polls from its start, but its first heartbeat comes only after a pause.
    return [...beating.map(([identity]) => identity), ...polling.filter((identity) => !heartbeats.has(identity))];
  }

  private async heartbeats(): Promise<Map<string, number>> {
    const { namespace, taskQueue } = this.server.settings;
    const times = new Map<string, number>();
    let nextPageToken: Uint8Array | undefined;
    do {
      const page = await this.server.call(() => this.server.service.listWorkers({ namespace, nextPageToken }));
      for (const { workerHeartbeat: beat } of page.workersInfo) {
        if (beat?.taskQueue !== taskQueue || beat.status !== RUNNING || !beat.workerIdentity) continue;
        times.set(
          beat.workerIdentity,
          Math.max(millisecondsOf(beat.heartbeatTime), times.get(beat.workerIdentity) ?? 0),
        );
      }
      nextPageToken = page.nextPageToken;
    } while (nextPageToken.length > 0);
    return times;
  }

  /** A worker with no free slot polls for no activities, but still for workflow tasks. */
  private async byPolls(withinMs: number): Promise<string[]> {
    const { namespace, taskQueue } = this.server.settings;
    const request = { namespace, taskQueue: { name: taskQueue }, taskQueueType: WORKFLOW_TASKS };
    const { pollers } = await this.server.call(() => this.server.service.describeTaskQueue(request));
    const recent = pollers.filter(({ lastAccessTime }) => Date.now() - millisecondsOf(lastAccessTime) < withinMs);
    return recent.flatMap(({ identity }) => identity ?? []);
  }
}
