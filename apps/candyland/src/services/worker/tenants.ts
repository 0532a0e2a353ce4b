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

  constructor(private readonly worker: WorkerParts) {
    for (const name of foldersIn(worker.home.store)) this.#add(name);
  }

  get all(): Tenant[] {
    return [...this.#byName.values()];
  }

  find(sidecarKey: string): Tenant | undefined {
    return this.#byName.get(nameOf(sidecarKey));
  }

  /** Throws, and so leaves the run in the queue, if no slot is free. */
  async hold(run: QueuedRun, claim: () => Promise<void>, signal: AbortSignal): Promise<void> {
    const { slots } = this.worker;
    if (!slots.isFreeFor(run)) throw new Error("This worker has no free slot.");

    const tenant = this.find(run.sidecarKey) ?? this.#add(nameOf(run.sidecarKey));
    slots.take(run);
    await tenant.hold(run, claim, signal).finally(() => slots.release(run));
  }

  #add(name: string): Tenant {
    const tenant = new Tenant(tenantParts(this.worker, name));
    this.#byName.set(name, tenant);
    return tenant;
  }
}
