import { type Lineage, payersOf } from "../lineage.ts";

interface Request {
  work: Lineage;
  /** The ids of the work and its ancestors under which only one agent may run at a time. */
  serialScopes(): string[];
}

interface Waiter extends Request {
  admit(): void;
}

/** Limits how many agents run at once, first come first served. Work that is near a cap runs one agent at a time. */
export class ConcurrencyLimit {
  readonly #waiting = new Set<Waiter>();
  readonly #held = new Set<Waiter>();

  constructor(readonly limit: number) {}

  /** `watchLateness` calls back when the wait has become pointless. `task` then runs out of turn, and must start no agent. */
  async use<T>(
    request: Request,
    signal: AbortSignal,
    task: () => Promise<T>,
    watchLateness?: (onLate: () => void) => () => void,
  ): Promise<T> {
    signal.throwIfAborted();
    const waiter: Waiter = { ...request, admit: () => {} };
    const admitted = new Promise<void>((resolve) => {
      waiter.admit = resolve;
    });
    signal.addEventListener("abort", waiter.admit);
    this.#waiting.add(waiter);
    const stopWatching = watchLateness?.(waiter.admit);
    try {
      this.#dispatch();
      await admitted;
      signal.throwIfAborted();
      return await task();
    } finally {
      stopWatching?.();
      signal.removeEventListener("abort", waiter.admit);
      this.#waiting.delete(waiter);
      this.#held.delete(waiter);
      this.#dispatch();
    }
  }

  #dispatch(): void {
    for (const waiter of this.#waiting) {
      if (this.#held.size >= this.limit) return;
      const occupied = new Set([...this.#held].flatMap(({ work }) => payersOf(work)));
      if (waiter.serialScopes().some((id) => occupied.has(id))) continue;
      this.#waiting.delete(waiter);
      this.#held.add(waiter);
      waiter.admit();
    }
  }
}
