import { setTimeout as sleep } from "node:timers/promises";
import { isEnded, type Reason } from "@candyland/contracts";
import { awakeTimer } from "@candyland/process";
import { addressText } from "../../../config/address.ts";
import { fingerprintsOf } from "../../../engine/secret-fingerprints.ts";
import { Blocked, messageOf, Outage, Refusal } from "../../../errors.ts";
import type { OrderRow, PlacementRow } from "../../../store/tables/remote.ts";
import { handOver } from "./hand-over.ts";
import { dueOrder, findMoved, openOrder, type RemoteRun, showWaiting, supersede, withClient } from "./remote-run.ts";
import { syncUntilDone } from "./sync.ts";
import { wasReset } from "./worker-client.ts";
import { isSameProcess, WorkerSearch } from "./worker-search.ts";

const RETRY_MS = 500;
const LOOK_FOR_MOVE_MS = 3000;
const FAULT_RETRY_MS = 2000;
/** A fault blocks the run only if it comes again within this time. */
const FAULT_REPEATS_MS = 60_000;

/** Returns once the run has no worker and needs none, or the sidecar goes down. */
export async function runRemotely(run: RemoteRun): Promise<void> {
  const { id, deps, log, signal } = run;
  const search = new WorkerSearch(run);
  let lastFaultAt = Number.NEGATIVE_INFINITY;
  while (!signal.aborted) {
    try {
      // After a restart the run may be held, so its flow has not done this, and the user's words still go to the worker.
      deps.redactor.of(deps.store.work.get(id)).watchFor(fingerprintsOf(deps.store, id));
      const placement = deps.store.placements.current(id);
      const order = dueOrder(deps.store, id);
      if (placement) await follow(run, search, placement);
      else if (order) await place(run, search, order);
      else return search.withdraw();
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Blocked) {
        // A resume then begins a new search, in which no worker has declined yet.
        if (tryBlock(run, error.reason) && !deps.store.placements.current(id)) return search.withdraw();
      } else {
        log.error({ err: error, id }, "could not keep the run on a worker");
        const message = `${messageOf(error)}\nThe work is kept. Fix the cause, then resume.`;
        if (Date.now() - lastFaultAt < FAULT_REPEATS_MS) tryBlock(run, { code: "fault", message });
        lastFaultAt = Date.now();
      }
      await sleep(FAULT_RETRY_MS, 0, { signal }).catch(() => {});
    }
  }
}

/** On a full disk not even that can be written. */
function tryBlock({ id, deps }: RemoteRun, reason: Reason): boolean {
  try {
    return deps.lifecycle.moveIfAllowed(id, "blocked", { reason });
  } catch {
    return false;
  }
}

async function place(run: RemoteRun, search: WorkerSearch, order: OrderRow): Promise<void> {
  const worker = await search.next(order);
  if (worker) await handOver(run, order, worker).catch((error) => search.passOver(worker, error));
}

/** A run stays on its worker for as long as that answers. */
async function follow(run: RemoteRun, search: WorkerSearch, placement: PlacementRow): Promise<void> {
  const { store } = run.deps;
  const sync = () =>
    withClient(run, placement.worker, (client) => syncUntilDone(run, store.placements.get(placement.id), client));
  try {
    // One dropped connection is no reason to tell the user that the worker is gone.
    return await sync().catch((error) => (wasReset(error) ? sync() : Promise.reject(error)));
  } catch (error) {
    run.signal.throwIfAborted();
    const isGone = error instanceof Refusal && ["not-found", "declined"].includes(error.code);
    if (isGone || !isWanted(run, placement)) return store.transactions.run(() => supersede(run, placement));
    if (error instanceof Refusal) throw new Error(`On the worker ${placement.worker.name}: ${error.message}`);
    if (!(error instanceof Outage)) throw error;
    showWaiting(run, whyUnreachable(placement, error));
  }
  await awaitReturnOrReplace(run, search, placement);
}

const isWanted = ({ id, deps: { store } }: RemoteRun, { orderId }: PlacementRow): boolean =>
  openOrder(store, id)?.id === orderId && !isEnded(store.work.get(id).status);

const whyUnreachable = ({ worker }: PlacementRow, error: unknown): Reason => ({
  code: "worker-unreachable",
  message:
    `The worker ${worker.name} at ${addressText(worker)} does not answer: ${messageOf(error)}. ` +
    "The run goes on there when it returns, or on another worker.",
});

/** Other workers are considered only after the time-out, since it may be this machine that has just woken up. */
async function awaitReturnOrReplace(run: RemoteRun, search: WorkerSearch, placement: PlacementRow): Promise<void> {
  const { id, deps } = run;
  const over = new AbortController();
  const signal = AbortSignal.any([run.signal, over.signal]);
  const answers = () => withClient({ ...run, signal }, placement.worker, (client) => client.call("ping", {}));
  const returned = async () => {
    do await sleep(RETRY_MS, 0, { signal });
    while (isWanted(run, placement) && !(await answers().catch(() => false)));
  };
  // A held run is not in the queue, so no claim would tell of the new address.
  const moved = async () => {
    for (;;) {
      await sleep(LOOK_FOR_MOVE_MS, 0, { signal });
      const worker = await findMoved(deps, placement.worker);
      if (worker) return { worker, order: undefined };
    }
  };
  const claimed = async () => {
    const { workerTimeoutMs } = deps.store.work.input(id).spec.settings;
    await new Promise<void>((resolve) => signal.addEventListener("abort", awakeTimer(workerTimeoutMs, resolve).cancel));
    for (;;) {
      const order = dueOrder(deps.store, id);
      const worker = order && (await search.next(order, { signal, isPlaced: true }));
      if (worker && !isSameProcess(worker, placement.worker)) return { order, worker };
      await sleep(RETRY_MS, 0, { signal });
    }
  };

  const found = await Promise.race([returned(), moved(), claimed()]).finally(() => over.abort());
  if (!found) return;
  const { order, worker } = found;
  // It is back, at another address.
  if (!order || worker.key === placement.worker.key) deps.store.placements.update(placement.id, { worker });
  else await handOver(run, order, worker).catch((error) => search.passOver(worker, error));
}
