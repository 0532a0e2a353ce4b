import { type Lineage, lineOf } from "../store/work-rows.ts";
import type { Budget } from "./budget.ts";

interface Claim {
  work: Lineage;
  grant(): void;
}

/** The limit on agents at work, first come first served. Near a cap, the work under it gets one slot. */
export class AgentSlots {
  readonly #waiting = new Set<Claim>();
  readonly #held = new Set<Claim>();

  constructor(
    private readonly concurrency: number,
    private readonly budget: Pick<Budget, "serialScopes">,
  ) {}

  async use<T>(work: Lineage, signal: AbortSignal, task: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    const claim: Claim = { work, grant: () => {} };
    const granted = new Promise<void>((resolve) => {
      claim.grant = resolve;
    });
    signal.addEventListener("abort", claim.grant);
    this.#waiting.add(claim);
    try {
      this.#dispatch();
      await granted;
      signal.throwIfAborted();
      return await task();
    } finally {
      signal.removeEventListener("abort", claim.grant);
      this.#waiting.delete(claim);
      this.#held.delete(claim);
      this.#dispatch();
    }
  }

  #dispatch(): void {
    for (const claim of this.#waiting) {
      if (this.#held.size >= this.concurrency) return;
      const occupied = new Set([...this.#held].flatMap(({ work }) => lineOf(work)));
      if (this.budget.serialScopes(claim.work).some((id) => occupied.has(id))) continue;
      this.#waiting.delete(claim);
      this.#held.add(claim);
      claim.grant();
    }
  }
}
