import type { Reason, Status } from "@candyland/contracts";
import { Blocked, Outage } from "../errors.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { CLOCK_CHECK_MS, cutoffOf } from "./deadline.ts";
import { isInProgress, type Lifecycle } from "./lifecycle.ts";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 3_600_000;
/** With the delay doubling, about eight hours. */
const MOST_RETRIES = 19;

export interface WaitCondition<T> {
  /**
   * Returns the awaited value once there is one. It is called again whenever the work is woken, and after each poll.
   */
  read(): T | undefined;
  /** The status to show meanwhile, if not `running`. */
  status?(): { status: Status; reason: Reason | null; resumeAt?: number | null } | undefined;
  /** For what changes outside the sidecar. */
  poll?: { everyMs: number; refresh(): Promise<void> };
}

/** Everything that a flow waits for: a person, a time, the end of an outage, or a condition. */
export class Waits {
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

  /**
   * Returns once the work is under way. Throws if it has been stopped, or the sidecar is going down. Throws too if it
   * is blocked: the flow then starts over on resume, in the environment that the person may have fixed.
   */
  async proceed(): Promise<void> {
    this.signal.throwIfAborted();
    for (;;) {
      const { status, reason } = this.store.work.get(this.workId);
      if (isInProgress(status)) return;
      if (status === "blocked" && reason) throw new Blocked(reason.code, reason.message);
      await this.#nextChange();
    }
  }

  /** Shows `waiting` until the time has come, or the status is changed. */
  async wait(reason: Reason, until: number): Promise<void> {
    await this.proceed();
    // A run that needs a decision goes on showing that.
    this.lifecycle.moveIfAllowed(this.workId, "waiting", { reason, resumeAt: until });
    const shown = this.status;
    this.#waiters++;
    try {
      while (this.status === shown && Date.now() < until) {
        await this.#nextChange(Math.min(until - Date.now(), CLOCK_CHECK_MS));
      }
    } finally {
      this.#waiters--;
    }
    if (this.#waiters === 0 && this.status === "waiting") this.lifecycle.move(this.workId, "running");
    await this.proceed();
  }

  /**
   * Retries `effect` with a growing delay for as long as it throws `Outage`, and no sooner than the outage says. The last
   * try is at the work's deadline.
   */
  async retryOutages<T>(effect: () => T | Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      try {
        return await effect();
      } catch (error) {
        if (!(error instanceof Outage)) throw error;
        const cutoff = cutoffOf(this.store, this.workId, "finishing");
        if (retries === MOST_RETRIES || Date.now() >= cutoff)
          throw new Blocked("outage", `${error.message} Resume once it can be reached.`);
        const delay = Math.min(FIRST_RETRY_MS * 2 ** retries, LONGEST_RETRY_MS);
        const retryAt = Math.max(Date.now() + delay, error.until ?? 0);
        await this.wait({ code: "outage", message: error.message }, Math.min(retryAt, cutoff));
      }
    }
  }

  /** Resolves when the status of this work changes, or the work is woken. */
  async #nextChange(within?: number): Promise<void> {
    this.signal.throwIfAborted();
    await new Promise<void>((resolve) => {
      const onWoken = (id: string) => id === this.workId && finish();
      const onChanged = ({ id }: WorkRow) => onWoken(id);
      const finish = () => {
        clearTimeout(timer);
        this.lifecycle.off("changed", onChanged).off("woken", onWoken);
        this.signal.removeEventListener("abort", finish);
        resolve();
      };
      const timer = within === undefined ? undefined : setTimeout(finish, within);
      this.lifecycle.on("changed", onChanged).on("woken", onWoken);
      this.signal.addEventListener("abort", finish);
    });
    this.signal.throwIfAborted();
  }

  /** Waits, spending nothing, until the condition has a value. */
  async until<T>({ read, status, poll }: WaitCondition<T>): Promise<T> {
    let pollAt = 0;
    for (;;) {
      await this.proceed();
      const found = read();
      if (found !== undefined) {
        if (this.status === "waiting") this.lifecycle.move(this.workId, "running");
        return found;
      }
      if (poll && Date.now() >= pollAt) {
        await poll.refresh().catch((error) => (error instanceof Outage ? undefined : Promise.reject(error)));
        pollAt = Date.now() + poll.everyMs;
        continue;
      }
      const shown = status?.();
      // Work that shows `needs-decision` keeps that status until it is woken.
      if (shown) this.lifecycle.moveIfAllowed(this.workId, shown.status, { ...shown, isDerivedStatus: true });
      if (isInProgress(this.status)) await this.#nextChange(poll && Math.min(pollAt - Date.now(), CLOCK_CHECK_MS));
      if (shown && this.status === "running") pollAt = 0;
    }
  }
}
