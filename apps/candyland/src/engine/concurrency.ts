import { type Lineage, payersOf } from "../lineage.ts";
import type { Budget } from "./budget.ts";

interface Waiter {
  work: Lineage;
  grant(): void;
}

/** Limits how many agents run at once, first come first served. Work that is near a cap runs one agent at a time. */
export class ConcurrencyLimit {
  readonly #waiting = new Set<Waiter>();
  readonly #held = new Set<Waiter>();

  constructor(
    private readonly concurrency: number,
    private readonly budget: Pick<Budget, "serialScopes">,
  ) {}

  /** `watchLateness` calls back when the wait has become pointless. `task` then runs out of turn, and must start no agent. */
  async use<T>(
    work: Lineage,
    signal: AbortSignal,
    task: () => Promise<T>,
    watchLateness?: (onLate: () => void) => () => void,
  ): Promise<T> {
    signal.throwIfAborted();
    const waiter: Waiter = { work, grant: () => {} };
    const granted = new Promise<void>((resolve) => {
      waiter.grant = resolve;
    });
    signal.addEventListener("abort", waiter.grant);
    this.#waiting.add(waiter);
    const stopWatching = watchLateness?.(waiter.grant);
    try {
      this.#dispatch();
      await granted;
      signal.throwIfAborted();
      return await task();
    } finally {
      stopWatching?.();
      signal.removeEventListener("abort", waiter.grant);
      this.#waiting.delete(waiter);
      this.#held.delete(waiter);
      this.#dispatch();
    }
  }

  #dispatch(): void {
    for (const waiter of this.#waiting) {
      if (this.#held.size >= this.concurrency) return;
      const occupied = new Set([...this.#held].flatMap(({ work }) => payersOf(work)));
      if (this.budget.serialScopes(waiter.work).some((id) => occupied.has(id))) continue;
      this.#waiting.delete(waiter);
      this.#held.add(waiter);
      waiter.grant();
    }
  }
}
