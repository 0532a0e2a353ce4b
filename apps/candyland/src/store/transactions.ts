import type { Database } from "./database.ts";

const RETRY_MS = 1000;
/** Deferred writes that cannot be made, as on a full disk, are dropped past this many. */
const MOST_DEFERRED = 100_000;

/** All writes go through here, so that they reach the disk in the order they were asked for. */
export class Transactions {
  #deferred: (() => void)[] = [];
  #onCommit: (() => void)[] = [];
  #flushIsDue = false;

  constructor(
    private readonly db: Database,
    private readonly onFlushFailure: (error: unknown) => void,
  ) {}

  /** Commits `writes` as one, after any deferred writes. Inside another transaction it joins that one. */
  run<T>(writes: () => T): T {
    const sqlite = this.db.$client;
    if (sqlite.inTransaction) return writes();
    const earlier = this.#deferred.splice(0);
    let result: T;
    try {
      result = sqlite.transaction(() => {
        for (const write of earlier) write();
        return writes();
      })();
    } catch (error) {
      this.#onCommit = [];
      this.#deferred = earlier.slice(-MOST_DEFERRED);
      this.#flushAfter((flush) => setTimeout(flush, RETRY_MS).unref());
      throw error;
    }
    for (const listener of new Set(this.#onCommit.splice(0))) listener();
    return result;
  }

  /** Leaves a write for the end of this turn of the event loop, so that a flood of them shares one disk sync. */
  readonly defer = (write: () => void): void => {
    this.#deferred.push(write);
    this.#flushAfter(setImmediate);
  };

  /** Calls `listener` once the current transaction has committed, and never if it rolls back. */
  readonly onCommit = (listener: () => void): void => {
    this.#onCommit.push(listener);
  };

  flush(): void {
    if (this.#deferred.length === 0) return;
    try {
      this.run(() => {});
    } catch (error) {
      this.onFlushFailure(error);
    }
  }

  #flushAfter(schedule: (flush: () => void) => void): void {
    if (this.#flushIsDue || this.#deferred.length === 0) return;
    this.#flushIsDue = true;
    schedule(() => {
      this.#flushIsDue = false;
      this.flush();
    });
  }
}
