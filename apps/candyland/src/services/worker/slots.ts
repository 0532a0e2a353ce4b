/** Anything that stands for one run on this worker: the queue's offer of it, or a copy's placement. */
interface Holder {
  runId: string;
}

/**
 * Limits how many runs a worker has at work. Temporal counts only the runs that it has handed out, and not a copy that
 * goes on after a restart or a resume.
 */
export class Slots {
  readonly #holders = new Set<Holder>();
  readonly #waiting = new Map<Holder, () => void>();

  constructor(private readonly count: number) {}

  isFreeFor({ runId }: Holder): boolean {
    const busy = new Set([...this.#holders].map((holder) => holder.runId));
    return busy.has(runId) || busy.size < this.count;
  }

  take(holder: Holder): void {
    this.#holders.add(holder);
  }

  release(holder: Holder): void {
    if (this.#holders.delete(holder)) this.#admit();
  }

  /** Calls `start` as soon as a slot is free, and so before the queue can offer another run. `start` is to take it. */
  wait(holder: Holder, start: () => void): void {
    this.#waiting.set(holder, start);
    this.#admit();
  }

  isWaiting(holder: Holder): boolean {
    return this.#waiting.has(holder);
  }

  stopWaiting(holder: Holder): void {
    this.#waiting.delete(holder);
  }

  #admit(): void {
    for (const [holder, start] of this.#waiting) {
      if (!this.isFreeFor(holder)) continue;
      this.#waiting.delete(holder);
      start();
    }
  }
}
