import type { Reason, Usage } from "@candyland/contracts";
import { type Lineage, payersOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { PlacementRow } from "../../store/tables/remote.ts";
import { type Activity, tooLateFor, watchCutoff } from "../deadline.ts";
import { isInProgress } from "../lifecycle.ts";
import { capReason, isPast, leftUnder, RESERVED_FROM, SERIAL_FROM, shareFor } from "./caps.ts";
import { GrantHolder } from "./grant-holder.ts";
import { GrantIssuer } from "./grant-issuer.ts";
import type { Balance, Demand, Grant, Spend } from "./grants.ts";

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

/** An agent that waits for its turn, or has it. */
export interface AgentRequest {
  readonly work: Lineage;
  isRunning: boolean;
}

/**
 * Enforces the caps of each piece of work and of its ancestors, and its deadline, which is a cap on time. In the sidecar
 * it also gives grants to workers, and in a worker's copy of a run it keeps to that run's grant.
 */
export class Budget {
  readonly #watchers = new Set<Watcher>();
  readonly #requests = new Set<AgentRequest>();
  readonly #issuer: GrantIssuer;
  readonly #holder: GrantHolder;

  constructor(private readonly store: Store) {
    this.#issuer = new GrantIssuer(store, (id) => this.#demandUnder(id));
    this.#holder = new GrantHolder(store);
  }

  /** To be called in a transaction. */
  charge(work: Lineage, agentId: string, usage: Usage): void {
    this.store.agents.charge(agentId, usage);
    this.store.work.charge(work, usage);
    this.#holder.charge(work.id, usage);
    this.store.transactions.onCommit(this.#enforce);
  }

  /** In the sidecar, for each sync. */
  grantFor({ id }: PlacementRow): Grant {
    return this.#issuer.grantFor(id);
  }

  /** In the sidecar, for each answer to a sync. It is safe to repeat. */
  recordSpend({ id }: PlacementRow, spend: Spend): void {
    const { transactions } = this.store;
    transactions.run(() => {
      if (this.#issuer.record(id, spend)) transactions.onCommit(this.#enforce);
    });
  }

  /** On a worker, before the run's flow starts and at each sync. */
  accept(runId: string, grant: Grant): void {
    this.#holder.accept(runId, grant);
    this.#enforce();
  }

  /** On a worker, for each answer to a sync. */
  spentHere(runId: string): Spend {
    return this.#holder.spend(runId, this.#demandUnder(runId));
  }

  /** Why an agent must wait for budget that is held on another machine, if it must. This is no cap: it passes. */
  shortage(work: Lineage, purpose: Purpose, wish: "start" | "continue"): Reason | undefined {
    if (this.#holder.has(work.id)) return this.#holder.shortage(work.id);
    return this.#issuer.shortage(work, allowance[purpose].toContinue, wish);
  }

  /** Lets other machines know, for as long as `task` takes, that this work wants an agent. */
  async requesting<T>(work: Lineage, task: (request: AgentRequest) => Promise<T>): Promise<T> {
    const request = { work, isRunning: false };
    this.#requests.add(request);
    try {
      return await task(request);
    } finally {
      this.#requests.delete(request);
    }
  }

  /** Work that is on hold cannot use a turn. */
  #demandUnder(payerId: string): Demand {
    const requests = [...this.#requests].filter(({ work }) => payersOf(work).includes(payerId));
    if (requests.some(({ isRunning }) => isRunning)) return "running";
    return requests.some(({ work }) => isInProgress(this.store.work.get(work.id).status)) ? "waiting" : "none";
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
    const share = allowance[purpose].toContinue;
    return Math.min(...this.#balances(work).map((payer) => leftUnder(payer, shareFor(work, payer, share)).costUsd));
  }

  hasCostCap(work: Lineage): boolean {
    return this.#balances(work).some(({ costCap }) => costCap !== null);
  }

  /** The cap that keeps an agent with this purpose from starting, if one does. */
  capOnStarting(work: Lineage, purpose: Purpose): Reason | undefined {
    const cap = this.#capPast(work, allowance[purpose].toStart);
    return cap ?? tooLateFor(this.store, work.id, this.activityOf(work, purpose, "start"));
  }

  capOnContinuing(work: Lineage, purpose: Purpose): Reason | undefined {
    const cap = this.#capPast(work, allowance[purpose].toContinue);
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
    return this.#balances(work)
      .filter((payer) => isPast(payer, SERIAL_FROM))
      .map(({ id }) => id);
  }

  #capPast(work: Lineage, share: number): Reason | undefined {
    return this.#balances(work).flatMap((payer) => capReason(payer, shareFor(work, payer, share)) ?? [])[0];
  }

  #balances(work: Lineage): Balance[] {
    return this.#holder.has(work.id) ? this.#holder.balances(work.id) : this.#issuer.balances(work);
  }
}
