import type { Reason, Usage } from "@candyland/contracts";
import type { Store } from "../store/store.ts";
import { type Lineage, lineOf, type WorkRow } from "../store/work-rows.ts";

const SERIAL_FROM = 0.8;

/** What an agent is for, which decides how much of a cap may be gone when it starts and while it runs. */
export type Purpose = "new-work" | "finishing" | "review";

const allowance: Record<Purpose, { toStart: number; toGoOn: number }> = {
  "new-work": { toStart: 0.9, toGoOn: 1 },
  finishing: { toStart: 1, toGoOn: 1 },
  // Without its review, everything already paid for would be thrown away.
  review: { toStart: Number.POSITIVE_INFINITY, toGoOn: Number.POSITIVE_INFINITY },
};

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

/** Holds each piece of work to its own caps and to those of its ancestors. */
export class Budget {
  constructor(private readonly store: Store) {}

  charge(work: Lineage, agentId: string, usage: Usage): void {
    this.store.agents.charge(agentId, usage);
    this.store.work.charge(work, usage);
  }

  /** The cap that keeps such an agent from starting, if one does. */
  againstStarting(work: Lineage, purpose: Purpose): Reason | undefined {
    return this.#capsPast(work, allowance[purpose].toStart)[0]?.reason;
  }

  againstGoingOn(work: Lineage, purpose: Purpose): Reason | undefined {
    return this.#capsPast(work, allowance[purpose].toGoOn)[0]?.reason;
  }

  /** The ids of this work and its ancestors under which only one agent may run at a time. */
  serialScopes(work: Lineage): string[] {
    return this.#capsPast(work, SERIAL_FROM).map(({ id }) => id);
  }

  #capsPast(work: Lineage, share: number): { id: string; reason: Reason }[] {
    return lineOf(work).flatMap((id) => {
      const reason = capReason(this.store.work.get(id), share);
      return reason ? [{ id, reason }] : [];
    });
  }
}
