import type { QueuedRun } from "@candyland/contracts";
import { digestOf } from "../../workspace/digest.ts";
import { foldersIn } from "../../workspace/files/folders.ts";
import { Tenant } from "./tenant.ts";
import { tenantParts, type WorkerParts } from "./tenant-parts.ts";

/** Short, since it is part of each worktree's path, and still too long for anyone to find a second key for it. */
const nameOf = (sidecarKey: string) => digestOf(sidecarKey).slice(0, 20);

/** The sidecars whose runs a worker has taken. */
export class Tenants {
  readonly #byName = new Map<string, Tenant>();
  readonly #held = new Set<QueuedRun>();

  constructor(
    private readonly worker: WorkerParts,
    private readonly slots: number,
  ) {
    for (const name of foldersIn(worker.home.store)) this.#add(name);
  }

  get all(): Tenant[] {
    return [...this.#byName.values()];
  }

  find(sidecarKey: string): Tenant | undefined {
    return this.#byName.get(nameOf(sidecarKey));
  }

  /**
   * Throws, and so leaves the run in the queue, if no slot is free. Temporal counts only the runs that it has handed out,
   * and not a copy that went on after a restart or a resume.
   */
  async hold(run: QueuedRun, claim: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const running = this.all.flatMap(({ copies }) => copies).filter(({ isRunning }) => isRunning);
    const busy = new Set([...this.#held, ...running.map(({ placement }) => placement)].map(({ runId }) => runId));
    if (!busy.has(run.runId) && busy.size >= this.slots) throw new Error("This worker has no free slot.");

    const tenant = this.find(run.sidecarKey) ?? this.#add(nameOf(run.sidecarKey));
    this.#held.add(run);
    await tenant.hold(run, claim, signal).finally(() => this.#held.delete(run));
  }

  #add(name: string): Tenant {
    const tenant = new Tenant(tenantParts(this.worker, name));
    this.#byName.set(name, tenant);
    return tenant;
  }
}
