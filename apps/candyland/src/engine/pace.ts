import { isActive, type Reason, type Status } from "@candyland/contracts";
import { Blocked, Outage } from "../faults.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/work-rows.ts";
import type { Lifecycle } from "./lifecycle.ts";

/** Timers stand still while a laptop sleeps, so a long wait looks at the clock this often. */
const CLOCK_CHECK_MS = 30_000;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 3_600_000;
/** With the delay doubling, about eight hours. */
const MOST_RETRIES = 19;

/** When a flow may act: not while a person holds it, and not before a wait is over. */
export class Pace {
  #waiters = 0;

  constructor(
    private readonly workId: string,
    private readonly store: Store,
    private readonly lifecycle: Lifecycle,
    private readonly signal: AbortSignal,
  ) {}

  get status(): Status {
    return this.store.work.get(this.workId).status;
  }

  /** Returns once the work is active. Throws if it has been stopped, or the sidecar is going down. */
  async proceed(): Promise<void> {
    this.signal.throwIfAborted();
    while (!isActive(this.status)) await this.nextChange();
  }

  /** Shows `waiting` until the time has come, `wake` fires, or a person changes the status. */
  async wait(reason: Reason, until: number, wake?: AbortSignal): Promise<void> {
    await this.proceed();
    this.lifecycle.move(this.workId, "waiting", { reason, resumeAt: until });
    this.#waiters++;
    try {
      while (this.status === "waiting" && Date.now() < until && !wake?.aborted) {
        await this.nextChange({ within: Math.min(until - Date.now(), CLOCK_CHECK_MS), wake });
      }
    } finally {
      this.#waiters--;
    }
    if (this.#waiters === 0 && this.status === "waiting") this.lifecycle.move(this.workId, "running");
    await this.proceed();
  }

  /** Tries `effect` again, later and later, for as long as it meets an outage. */
  async outlastingOutages<T>(effect: () => T | Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      try {
        return await effect();
      } catch (error) {
        if (!(error instanceof Outage)) throw error;
        if (retries === MOST_RETRIES) throw new Blocked("outage", `${error.message} Resume once it can be reached.`);
        const delay = Math.min(FIRST_RETRY_MS * 2 ** retries, LONGEST_RETRY_MS);
        await this.wait({ code: "outage", message: error.message }, Date.now() + delay);
      }
    }
  }

  /** Resolves when the status of this work or of one of its children changes. */
  async nextChange({ within, wake }: { within?: number; wake?: AbortSignal } = {}): Promise<void> {
    this.signal.throwIfAborted();
    await new Promise<void>((resolve) => {
      const onChange = ({ id, parentId }: WorkRow) => {
        if (id === this.workId || parentId === this.workId) finish();
      };
      const finish = () => {
        clearTimeout(timer);
        this.lifecycle.off("changed", onChange);
        for (const signal of [this.signal, wake]) signal?.removeEventListener("abort", finish);
        resolve();
      };
      const timer = within === undefined ? undefined : setTimeout(finish, within);
      this.lifecycle.on("changed", onChange);
      for (const signal of [this.signal, wake]) signal?.addEventListener("abort", finish);
    });
    this.signal.throwIfAborted();
  }
}
