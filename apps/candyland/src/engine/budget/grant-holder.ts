import { isDeepStrictEqual } from "node:util";
import type { Reason, Usage } from "@candyland/contracts";
import type { Store } from "../../store/store.ts";
import { isUsedUp, sum } from "./caps.ts";
import { type Balance, type Demand, Grant, type Spend } from "./grants.ts";

const USED_UP: Reason = {
  code: "grant",
  message: "It has spent what it was granted of its cap, and goes on with the next grant.",
};
const NO_SPEND: Usage = { tokens: 0, cacheReadTokens: 0, costUsd: 0, unpricedTokens: 0 };

/** The worker's side of grants. The store of a copy holds the grant of its one run, and the sidecar's holds none. */
export class GrantHolder {
  readonly #grants: Map<string, Grant>;

  constructor(private readonly store: Store) {
    this.#grants = new Map(store.grants.all().map(({ workId, content }) => [workId, Grant.parse(content)]));
  }

  has(runId: string): boolean {
    return this.#grants.has(runId);
  }

  accept(runId: string, grant: Grant): void {
    const before = this.#grants.get(runId);
    if (before && grant.serial <= before.serial) return;
    // Balances change at every sync. After a restart, older ones do no harm, since the ceiling bounds the spend.
    if (!isDeepStrictEqual(grant.ceiling, before?.ceiling)) {
      this.store.transactions.run(() => this.store.grants.save(runId, grant));
    }
    this.#grants.set(runId, grant);
  }

  charge(runId: string, usage: Usage): void {
    if (this.has(runId)) this.store.grants.charge(runId, usage);
  }

  /** The balances of the last grant, with what has been spent here since. */
  balances(runId: string): Balance[] {
    const { balances, recorded } = this.#grant(runId);
    const { tokens, costUsd } = this.store.grants.spent(runId) ?? NO_SPEND;
    const since = { tokens: tokens - recorded.tokens, costUsd: costUsd - recorded.costUsd };
    return balances.map((balance) => ({ ...balance, spent: sum([balance.spent, since]) }));
  }

  shortage(runId: string): Reason | undefined {
    return isUsedUp(this.#grant(runId).ceiling, this.#totals(runId)) ? USED_UP : undefined;
  }

  spend(runId: string, demand: Demand): Spend {
    const grant = this.#grants.get(runId);
    const held = grant ? { serial: grant.serial, ceiling: grant.ceiling } : null;
    const totals = this.#totals(runId);
    // Corrections that cancel an estimate can leave a sum of dollars just under zero.
    return { ...totals, costUsd: Math.max(0, totals.costUsd), held, demand };
  }

  /** The transaction first makes the charges that wait for the next batch. */
  #totals(runId: string): Usage {
    return this.store.transactions.run(() => this.store.grants.spent(runId)) ?? NO_SPEND;
  }

  #grant(runId: string): Grant {
    const grant = this.#grants.get(runId);
    if (!grant) throw new Error(`${runId} has no grant`);
    return grant;
  }
}
