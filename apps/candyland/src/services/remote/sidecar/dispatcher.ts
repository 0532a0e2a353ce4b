import { setMaxListeners } from "node:events";
import type { Logger } from "pino";
import type { KeyPair } from "../keys.ts";
import { dueOrder, type RemoteNeeds } from "./remote-run.ts";
import { runRemotely } from "./run-remotely.ts";
import { settle } from "./settle.ts";

export interface DispatcherOptions {
  keys(): KeyPair;
  version: string;
  log: Logger;
}

/**
 * Takes each stored order to a worker, and keeps the record in step with that worker. It works from the rows, so it goes
 * on after a restart, and also while the run's flow is paused, blocked or stopped.
 */
export class Dispatcher {
  readonly #runs = new Map<string, Promise<void>>();
  readonly #settling = new Map<number, Promise<void>>();
  readonly #closing = new AbortController();

  constructor(
    private readonly deps: RemoteNeeds,
    private readonly options: DispatcherOptions,
  ) {
    setMaxListeners(0, this.#closing.signal);
  }

  start(): void {
    const { store, lifecycle } = this.deps;
    store.orders.on("added", (id) => this.#reconcile(id));
    lifecycle.on("changed", ({ id, kind }) => kind === "run" && this.#reconcile(id));
    for (const { id, workId, state } of store.placements.unclosed()) {
      if (state === "current") this.#reconcile(workId);
      else this.#settle(id);
    }
    for (const { id } of store.work.active()) this.#reconcile(id);
  }

  /** Resolves once the worker of a run that has ended has sent all that it will. */
  async settled(runId: string): Promise<void> {
    await this.#runs.get(runId);
    this.#closing.signal.throwIfAborted();
  }

  /** The workers go on. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.all([...this.#runs.values(), ...this.#settling.values()]);
  }

  #reconcile(id: string): void {
    const { store } = this.deps;
    const { signal } = this.#closing;
    if (signal.aborted || this.#runs.has(id)) return;
    if (!store.placements.current(id) && !dueOrder(store, id)) return;

    const onSuperseded = (placementId: number) => this.#settle(placementId);
    const finished = runRemotely({ ...this.options, deps: this.deps, id, signal, onSuperseded }).finally(() => {
      this.#runs.delete(id);
      this.#reconcile(id);
    });
    this.#runs.set(id, finished);
  }

  #settle(placementId: number): void {
    const { signal } = this.#closing;
    const finished = settle(this.deps, placementId, { ...this.options, signal });
    this.#settling.set(
      placementId,
      finished.finally(() => this.#settling.delete(placementId)),
    );
  }
}
