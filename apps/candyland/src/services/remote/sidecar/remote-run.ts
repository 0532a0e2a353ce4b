import { isActive, type Reason, type WorkerIdentity } from "@candyland/contracts";
import type { Logger } from "pino";
import { addressText } from "../../../config/address.ts";
import type { Spend } from "../../../engine/budget/grants.ts";
import { directionsFor } from "../../../store/copies/directions.ts";
import type { Store } from "../../../store/store.ts";
import type { OrderRow, PlacementRow } from "../../../store/tables/remote.ts";
import { isJournalOutdated } from "../../../store/tables/work.ts";
import type { Needs } from "../../dependencies.ts";
import type { RepoNeeds } from "../../open-repos.ts";
import type { KeyPair } from "../keys.ts";
import { WorkerClient } from "./worker-client.ts";

export type RemoteNeeds = RepoNeeds & Needs<"lifecycle" | "budget" | "queue">;

/** One run that is on a worker, or waits for one. */
export interface RemoteRun {
  id: string;
  deps: RemoteNeeds;
  keys(): KeyPair;
  version: string;
  log: Logger;
  /** Aborts when the sidecar goes down. */
  signal: AbortSignal;
  onSuperseded(placementId: number): void;
}

/** The order whose result the run's flow still waits for, or did when the run was stopped. */
export function openOrder(store: Store, runId: string): OrderRow | undefined {
  const order = store.orders.latest(runId);
  if (!order || order.result !== null) return undefined;
  const work = store.work.get(runId);
  return order.generation === work.generation && !isJournalOutdated(work) ? order : undefined;
}

/** The open order, unless the run is held or has ended. */
export function dueOrder(store: Store, runId: string): OrderRow | undefined {
  const order = openOrder(store, runId);
  return order && isActive(store.work.get(runId).status) ? order : undefined;
}

export async function withClient<T>(
  { keys, signal }: Pick<RemoteRun, "keys" | "signal">,
  worker: WorkerIdentity,
  task: (client: WorkerClient) => Promise<T>,
): Promise<T> {
  const client = new WorkerClient(worker, keys(), signal);
  try {
    return await task(client);
  } finally {
    client.close();
  }
}

/** The worker as Temporal lists it now, if it has been started again at another address. */
export async function findMoved({ queue }: RemoteNeeds, known: WorkerIdentity): Promise<WorkerIdentity | undefined> {
  const listed = await queue()
    .then((opened) => opened.workers())
    .catch(() => []);
  const restarted = listed.find(({ key, startedAt }) => key === known.key && startedAt > known.startedAt);
  return restarted && addressText(restarted) !== addressText(known) ? restarted : undefined;
}

export const termsOf = ({ store, budget }: RemoteNeeds, placement: PlacementRow, heard?: number) => ({
  directions: directionsFor(store, placement.workId, heard),
  grant: budget.grantFor(placement),
});

/** For a copy that spends no more. */
export function freeGrant(store: Store, placementId: number, spent: Spend): void {
  store.placements.update(placementId, { grantedTokens: spent.tokens, grantedUsd: null });
}

/** From now on the record takes nothing from that worker but its spend. Called inside a transaction. */
export function supersede({ deps: { store }, onSuperseded }: RemoteRun, { id, workId }: PlacementRow): void {
  store.placements.update(id, { state: "superseded" });
  for (const agent of store.agents.runningIn(workId)) store.agents.update(agent.id, { state: "interrupted" });
  store.transactions.onCommit(() => onSuperseded(id));
}

/** It does nothing while the run is held. */
export function showWaiting({ id, deps }: RemoteRun, reason: Reason): void {
  if (isActive(deps.store.work.get(id).status)) deps.lifecycle.move(id, "waiting", { reason });
}
