import type PQueue from "p-queue";
import type { Git } from "../git/git.ts";

/** One piece of work's access to a repo's check queue, which limits how many checks run in that repo at once. */
export class CheckQueue {
  readonly #busySlots = new Set<number>();

  /** `queue` is shared by all work on the repo. `work` has what ends this piece of work's checks. */
  constructor(
    private readonly queue: PQueue,
    private readonly concurrency: number,
    private readonly work: Pick<Git, "signal" | "cutoff">,
  ) {}

  /** Waits for a turn, then runs `task` with a slot that no other running task has. */
  run<T>(task: (slot: string) => Promise<T>): Promise<T> {
    return this.work.cutoff.run(this.work.signal, (signal) => this.#enqueue(task, signal));
  }

  async #enqueue<T>(task: (slot: string) => Promise<T>, signal: AbortSignal | undefined): Promise<T> {
    const { queue } = this;
    queue.concurrency = this.concurrency;
    // Only a waiting task leaves the queue on an abort. A running one keeps its turn until its processes are gone.
    const waiting = new AbortController();
    const leaveQueue = () => waiting.abort(signal?.reason);
    signal?.throwIfAborted();
    signal?.addEventListener("abort", leaveQueue);
    const turn = async () => {
      signal?.removeEventListener("abort", leaveQueue);
      let number = 1;
      while (this.#busySlots.has(number)) number++;
      this.#busySlots.add(number);
      try {
        return await task(`checks-${number}`);
      } finally {
        this.#busySlots.delete(number);
      }
    };
    return queue.add(turn, { signal: waiting.signal });
  }
}
