import { setTimeout as sleep } from "node:timers/promises";
import type { QueuedRun, Reason, RunQueue, WorkerIdentity } from "@candyland/contracts";
import { addressText } from "../../../config/address.ts";
import { Blocked, messageOf, Outage, Refusal } from "../../../errors.ts";
import type { OrderRow } from "../../../store/tables/remote.ts";
import { dueOrder, type RemoteRun, showWaiting } from "./remote-run.ts";

/** A free worker claims a run well within this time, and the run then never shows `waiting`. */
const EXPLAIN_EVERY_MS = 2000;
/** Temporal lists a worker within this time of its start. */
const LISTED_WITHIN_MS = 5000;
/** A worker that could not be reached gets another chance after this time. */
const UNREACHABLE_FOR_MS = 30_000;

interface PassedOver {
  worker: WorkerIdentity;
  reason: Reason;
  until: number;
}

export const isSameProcess = (a: WorkerIdentity, b: WorkerIdentity) => a.key === b.key && a.startedAt === b.startedAt;

/** Waits in Temporal's queue for a worker that can take one run, and says meanwhile why it waits. */
export class WorkerSearch {
  #passedOver: PassedOver[] = [];
  #seenClaim: string | undefined;
  #queuedId: string | undefined;

  constructor(private readonly run: RemoteRun) {}

  /**
   * The next worker that claims the order. Returns nothing when it is time to ask again. With `isPlaced`, the run has a
   * worker that may return, so it goes on showing that, and does not block.
   */
  async next(order: OrderRow, { signal = this.run.signal, isPlaced = false } = {}) {
    const { deps, id } = this.run;
    const queue = await deps.queue().catch((error) => {
      throw new Blocked(error instanceof Refusal ? error.code : "bad-setting", messageOf(error));
    });
    const over = new AbortController();
    const untilOver = AbortSignal.any([signal, over.signal]);
    const onChanged = () => dueOrder(deps.store, id)?.id !== order.id && over.abort();
    const onChangedRow = (row: { id: string }) => row.id === id && onChanged();
    deps.lifecycle.on("changed", onChangedRow);
    onChanged();
    try {
      return await Promise.race([this.#claim(queue, order, untilOver), this.#explain(queue, untilOver, isPlaced)]);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof Blocked) throw error;
      if (over.signal.aborted) return undefined;
      if (!isPlaced) showWaiting(this.run, { code: "temporal-down", message: messageOf(error) });
      return await sleep(EXPLAIN_EVERY_MS, undefined, { signal: untilOver }).catch(() => undefined);
    } finally {
      deps.lifecycle.off("changed", onChangedRow);
      over.abort();
    }
  }

  /** Keeps the run from a worker to which it could not be handed. One that has declined it must restart first. */
  passOver(worker: WorkerIdentity, error: unknown): void {
    this.run.signal.throwIfAborted();
    if (!(error instanceof Refusal || error instanceof Outage)) throw error;
    const hasDeclined = error instanceof Refusal;
    // The claim had run out, as while this machine slept.
    if (hasDeclined && error.code === "not-found") return;
    const reason = hasDeclined
      ? { code: "worker-declined", message: `The worker ${worker.name} cannot take this run. ${error.message}` }
      : { code: "worker-unreachable", message: cannotReach(worker, error) };
    this.#passedOver.push({ worker, reason, until: Date.now() + (hasDeclined ? Infinity : UNREACHABLE_FOR_MS) });
    showWaiting(this.run, reason);
  }

  /** If the server is down, the entry stays. The worker that claims it then hears nothing, and lets it go. */
  withdraw(): void {
    const id = this.#queuedId;
    if (id)
      this.run.deps
        .queue()
        .then((queue) => queue.withdraw(id))
        .catch(() => {});
  }

  async #claim(queue: RunQueue, order: OrderRow, signal: AbortSignal): Promise<WorkerIdentity> {
    const { id: runId, deps, keys } = this.run;
    this.#passedOver = this.#passedOver.filter(({ until }) => until > Date.now());
    const queued: QueuedRun = {
      id: `${runId}/${order.id}`,
      runId,
      sidecarKey: keys().publicKey,
      declinedBy: this.#passedOver.map(({ worker: { key, startedAt } }) => ({ key, startedAt })),
      timeoutMs: deps.store.work.input(runId).spec.settings.workerTimeoutMs,
    };
    if (this.#queuedId !== queued.id) this.withdraw();
    this.#queuedId = queued.id;
    const claim = await queue.nextClaim(queued, this.#seenClaim, signal);
    this.#seenClaim = claim.id;
    return claim.worker;
  }

  /** Returns once a worker is to get another chance. Throws if every worker has declined. */
  async #explain(queue: RunQueue, signal: AbortSignal, isPlaced: boolean): Promise<undefined> {
    for (let waited = EXPLAIN_EVERY_MS; ; waited += EXPLAIN_EVERY_MS) {
      await sleep(EXPLAIN_EVERY_MS, undefined, { signal });
      if (this.#passedOver.some(({ until }) => until <= Date.now())) return undefined;
      if (isPlaced) continue;
      const workers = await queue.workers();
      signal.throwIfAborted();
      const reason = this.#whyWaiting(workers);
      if (reason.code === "worker-declined" && waited > LISTED_WITHIN_MS)
        throw new Blocked(reason.code, `${reason.message}\nFix that, or start another worker. Then resume.`);
      showWaiting(this.run, reason);
    }
  }

  #whyWaiting(workers: WorkerIdentity[]): Reason {
    if (workers.length === 0)
      return { code: "no-worker", message: "No worker is taking runs. Start one with `detritus worker`." };
    const reasons = workers.flatMap(
      (worker) => this.#passedOver.find((passed) => isSameProcess(passed.worker, worker))?.reason ?? [],
    );
    const lines = reasons.slice(0, 5).map(({ message }) => message);
    if (reasons.length < workers.length) {
      const busy = reasons.length > 0 ? "Every other worker is busy." : "Every worker is busy.";
      return { code: "no-worker", message: [...lines, busy].join("\n") };
    }
    const mayReturn = reasons.some(({ code }) => code === "worker-unreachable");
    return { code: mayReturn ? "worker-unreachable" : "worker-declined", message: lines.join("\n") };
  }
}

const cannotReach = (worker: WorkerIdentity, error: unknown) =>
  `The worker ${worker.name} claimed this run, but does not answer at ${addressText(worker)}: ${messageOf(error)}. ` +
  "If that is the wrong address, start the worker with --listen or --advertise.";
