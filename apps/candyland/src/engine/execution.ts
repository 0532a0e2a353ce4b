import { type EndedStatus, Reason, type Status } from "@candyland/contracts";
import { z } from "zod";
import { Blocked } from "../errors.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { tooLateFor } from "./deadline.ts";
import type { Disk } from "./disk.ts";
import { Journal } from "./journal.ts";
import type { Lifecycle } from "./lifecycle.ts";
import { type WaitCondition, Waits } from "./waits.ts";

export interface Ending {
  status: Exclude<EndedStatus, "stopped">;
  reason: Reason | null;
  summary?: string;
}

export interface Flow {
  /** Raise it whenever a journal written by the old code could replay wrongly under the new. */
  version: number;
  run(execution: Execution): Promise<Ending>;
  /** Saves uncommitted edits and releases the work's worktrees. Safe to repeat. */
  release(work: WorkRow): Promise<unknown>;
}

/** One execution of a flow for one piece of work. It is everything that the engine gives a flow. */
export class Execution {
  readonly waits: Waits;
  #journal: Journal;
  readonly step: Journal["step"] = (...step) => this.#journal.step(...step);

  constructor(
    readonly work: WorkRow,
    readonly signal: AbortSignal,
    private readonly store: Store,
    private readonly lifecycle: Lifecycle,
    private readonly disk: Disk,
  ) {
    this.waits = new Waits(work.id, store, lifecycle, signal);
    this.#journal = new Journal(work.id, store, this.waits, disk);
  }

  /** A step that only writes rows and events. */
  async record(key: string, writes: () => void): Promise<void> {
    await this.step(key, z.null(), () => null, writes);
  }

  /**
   * Waits for a condition, and journals its value. The wait comes before the step, so a restart during it does not
   * count as a crash.
   */
  async waitFor<T>(key: string, schema: z.ZodType<T>, condition: WaitCondition<T>): Promise<T> {
    const isJournaled = Boolean(this.store.steps.find(this.work.id, key)?.result);
    const seen = isJournaled ? undefined : await this.waits.until(condition);
    return this.step(key, schema, () => schema.parse(seen));
  }

  /**
   * Runs the steps of `task`, and returns what blocks them instead of throwing it. Only a block is journaled, so that a
   * replay takes the same turn even if the cause has been fixed. With `code`, any other block is thrown.
   */
  async catchBlocked<T>(
    key: string,
    task: () => Promise<T>,
    code?: string,
  ): Promise<T | { kind: "blocked"; reason: Reason }> {
    let caught: Reason | undefined;
    if (!this.store.steps.find(this.work.id, key)?.result) {
      try {
        return await task();
      } catch (error) {
        if (!(error instanceof Blocked) || (code && error.reason.code !== code)) throw error;
        caught = error.reason;
      }
    }
    return { kind: "blocked", reason: await this.step(key, Reason, () => Reason.parse(caught)) };
  }

  /**
   * Forgets the steps under `key`, in one transaction with the rows that take their place. It keeps a long loop's
   * journal short.
   */
  async compactJournal(key: string, writes: () => void): Promise<void> {
    await this.waits.proceed();
    this.store.transactions.run(() => {
      writes();
      this.store.steps.drop(this.work.id, `${key}/`);
    });
    this.#journal = new Journal(this.work.id, this.store, this.waits, this.disk);
  }

  /**
   * Puts the work on hold for a person, and returns when they let it continue. `isDue` is asked at the last moment,
   * since a pause may come first and last long.
   */
  async hold(
    key: string,
    status: "needs-approval" | "blocked",
    reason: Reason,
    writes?: () => void,
    isDue = () => true,
  ): Promise<void> {
    await this.record(key, () => {
      if (!isDue()) return;
      writes?.();
      // Of two branches that block at once, the first gives the reason.
      const isBlockedAlready = status === "blocked" && this.waits.status === "blocked";
      if (!isBlockedAlready) this.lifecycle.move(this.work.id, status, { reason });
    });
    await this.waits.proceed();
  }

  reachedDeadline(): Reason | undefined {
    return tooLateFor(this.store, this.work.id, "starting");
  }

  /** Sets a derived status, which only shows what the work waits for. It does nothing while the work is on hold. */
  showStatus(status: Status, reason: Reason): void {
    this.lifecycle.moveIfAllowed(this.work.id, status, { reason, isDerivedStatus: true });
  }
}
