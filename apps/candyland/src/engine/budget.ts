import type { Reason, Usage } from "@candyland/contracts";
import { type Lineage, payersOf } from "../lineage.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { type Activity, tooLateFor, watchCutoff } from "./deadline.ts";

/** Once this share of a cap is spent, only one agent runs under it at a time. */
const SERIAL_FROM = 0.8;
/** The rest of a cap is reserved for the review, without which nothing is delivered. */
const RESERVED_FROM = 0.95;

/** What an agent is for, which decides how much of a cap may be gone when it starts and while it runs. */
export type Purpose = "new-work" | "finishing";

const allowance: Record<Purpose, { toStart: number; toContinue: number }> = {
  "new-work": { toStart: 0.9, toContinue: RESERVED_FROM },
  finishing: { toStart: 1, toContinue: 1 },
};

interface Watcher {
  work: Lineage;
  purpose: Purpose;
  onCap(): void;
}

const count = (tokens: number) => tokens.toLocaleString("en-US");

function capReason(row: WorkRow, share: number): Reason | undefined {
  if (row.tokens >= row.tokenCap * share) {
    return {
      code: "token-cap",
      message: `${row.id} has used ${count(row.tokens)} of its ${count(row.tokenCap)} tokens.`,
    };
  }
  if (row.costCap !== null && row.costUsd >= row.costCap * share) {
    return { code: "cost-cap", message: `${row.id} has spent $${row.costUsd.toFixed(2)} of its $${row.costCap}.` };
  }
  return undefined;
}

/** Enforces the caps of each piece of work and of its ancestors, and its deadline, which is a cap on time. */
export class Budget {
  readonly #watchers = new Set<Watcher>();

  constructor(private readonly store: Store) {}

  /** To be called in a transaction. */
  charge(work: Lineage, agentId: string, usage: Usage): void {
    this.store.agents.charge(agentId, usage);
    this.store.work.charge(work, usage);
    this.store.transactions.onCommit(this.#enforce);
  }

  /**
   * Calls `onCap` when an agent with this purpose must stop, whoever spent the budget. Returns the function that stops
   * watching.
   */
  watch(work: Lineage, purpose: Purpose, onCap: () => void): () => void {
    const watcher = { work, purpose, onCap };
    this.#watchers.add(watcher);
    this.#enforce();
    const stopWatchingTime = watchCutoff(this.store, work.id, this.activityOf(work, purpose, "continue"), onCap);
    return () => {
      this.#watchers.delete(watcher);
      stopWatchingTime();
    };
  }

  readonly #enforce = (): void => {
    for (const { work, purpose, onCap } of this.#watchers) if (this.capOnContinuing(work, purpose)) onCap();
  };

  /** How much an agent with this purpose may still spend under the tightest dollar cap, or `Infinity`. */
  dollarsLeft(work: Lineage, purpose: Purpose): number {
    const left = this.#limits(work, allowance[purpose].toContinue).map(({ row, share }) =>
      row.costCap === null ? Number.POSITIVE_INFINITY : row.costCap * share - row.costUsd,
    );
    return Math.max(0, Math.min(...left));
  }

  hasCostCap(work: Lineage): boolean {
    return payersOf(work).some((id) => this.store.work.get(id).costCap !== null);
  }

  /** The cap that keeps an agent with this purpose from starting, if one does. */
  capOnStarting(work: Lineage, purpose: Purpose): Reason | undefined {
    const cap = this.#capsPast(work, allowance[purpose].toStart)[0]?.reason;
    return cap ?? tooLateFor(this.store, work.id, this.activityOf(work, purpose, "start"));
  }

  capOnContinuing(work: Lineage, purpose: Purpose): Reason | undefined {
    const cap = this.#capsPast(work, allowance[purpose].toContinue)[0]?.reason;
    return cap ?? tooLateFor(this.store, work.id, this.activityOf(work, purpose, "continue"));
  }

  /** What a deadline counts an agent as. One task's repairs must not use up the time for the review of the others. */
  activityOf({ id }: Lineage, purpose: Purpose, wish: "start" | "continue"): Activity {
    if (purpose === "new-work") return wish === "start" ? "starting" : "building";
    const { kind, phase, mode } = this.store.work.get(id);
    return kind === "run" && phase === "Build" && mode !== "solo" ? "repairing" : "finishing";
  }

  /** The ids of this work and its ancestors under which only one agent may run at a time. */
  serialScopes(work: Lineage): string[] {
    return this.#capsPast(work, SERIAL_FROM).map(({ id }) => id);
  }

  #capsPast(work: Lineage, share: number): { id: string; reason: Reason }[] {
    return this.#limits(work, share).flatMap(({ row, share }) => {
      const reason = capReason(row, share);
      return reason ? [{ id: row.id, reason }] : [];
    });
  }

  /** A campaign's children leave it enough for its intent review. */
  #limits(work: Lineage, share: number): { row: WorkRow; share: number }[] {
    return payersOf(work).map((id) => ({
      row: this.store.work.get(id),
      share: id === work.campaignId && id !== work.id ? Math.min(share, RESERVED_FROM) : share,
    }));
  }
}
