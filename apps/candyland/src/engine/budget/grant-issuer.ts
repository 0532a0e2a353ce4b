import type { Reason } from "@candyland/contracts";
import { type Lineage, payersOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { OpenGrant, PlacementRow } from "../../store/tables/remote.ts";
import { isPast, isUsedUp, leftUnder, RESERVED_FROM, SERIAL_FROM, shareFor, sum, unspent } from "./caps.ts";
import type { Amount, Balance, Ceiling, Demand, Grant, Spend } from "./grants.ts";

/** A grant is one of this many parts of what is free. The rest pays for the run elsewhere, if its worker is lost. */
const PARTS = 4;
/** Near a cap, a grant is at least this share of it if that much is free, so that grants do not shrink for ever. */
const SMALLEST_NEAR_CAP = 0.05;
/** A grant that is within this share of the right size stays as it is, which saves a write on both machines. */
const TOLERANCE = 0.25;
/** Near a cap, a placement that is silent for this long no longer keeps other agents from running. */
const TURN_LOST_MS = 30_000;
/** After this long, its grant counts as spent if nothing else is left, so that other work ends instead of waiting. */
const GRANT_LOST_MS = 300_000;

/** What the last sync with a placement has shown. */
interface Contact {
  /** The highest that was sent or is held. */
  serial: number;
  demand: Demand;
  /** By `performance.now`. */
  heardAt: number;
}

/** A current placement, as one that draws on a cap. */
interface Holder {
  unspent: Amount;
  demand: Demand;
  hasTurn: boolean;
}

/** One payer's balance, and the grants that are outstanding under it. */
interface Account {
  balance: Balance;
  holders: Holder[];
}

const ceilingOf = (row: OpenGrant): Ceiling => ({ tokens: row.grantedTokens, costUsd: row.grantedUsd });
const unspentOf = (row: OpenGrant): Amount => unspent(ceilingOf(row), row);
const outstanding = (holders: Holder[]): Amount => sum(holders.map((holder) => holder.unspent));

/**
 * The sidecar's side of grants. A placement's row has the highest ceiling that its worker may hold, so under each cap,
 * what is spent and what is granted together stay within it. Near a cap, only the placement whose turn it is has a grant.
 */
export class GrantIssuer {
  readonly #contacts = new Map<number, Contact>();

  constructor(
    private readonly store: Store,
    /** Of the sidecar's own agents. */
    private readonly demandUnder: (payerId: string) => Demand,
  ) {}

  balances(work: Lineage): Balance[] {
    return payersOf(work).map((id) => this.#account(id).balance);
  }

  /** Why one of the sidecar's own agents, which may use this share of its caps, must wait for workers. */
  shortage(work: Lineage, share: number, wish: "start" | "continue"): Reason | undefined {
    // This is asked after every turn of every agent, and most work has nothing on a worker.
    const granting = payersOf(work).filter((id) => this.store.placements.grantsUnder(id).length > 0);
    for (const { balance, holders } of granting.map((id) => this.#account(id))) {
      if (holders.length === 0) continue;
      if (isPast(balance, shareFor(work, balance, share), outstanding(holders))) {
        const message = `What is left of the cap of ${balance.id} is granted to workers. It goes on once they report.`;
        return { code: "grant", message };
      }
      if (wish === "start" && isPast(balance, SERIAL_FROM) && holders.some(({ hasTurn }) => hasTurn)) {
        const message = `${balance.id} is near its cap, so one agent runs at a time. It waits for one on a worker.`;
        return { code: "grant", message };
      }
    }
    return undefined;
  }

  grantFor(placementId: number): Grant {
    const placement = this.store.placements.get(placementId);
    const run = this.store.work.get(placement.workId);
    const contact = this.#contact(placementId);
    const accounts = payersOf(run).map((id) => this.#account(id, placementId));
    const isDenied = placement.state !== "current" || accounts.some((account) => this.#mustYield(account, contact));
    const sizes = accounts.map((account) => sizeOfGrant(run, account));
    const ceiling = ceilingFor(placement, sizes, isDenied);
    this.#storeIfHigher(placement, ceiling);
    const recorded = { tokens: placement.tokens, costUsd: placement.costUsd };
    return { serial: ++contact.serial, ceiling, balances: accounts.map(({ balance }) => balance), recorded };
  }

  /** To be called in a transaction. Returns whether anything was charged. */
  record(placementId: number, spend: Spend): boolean {
    const placement = this.store.placements.get(placementId);
    const contact = this.#contact(placementId);
    // Only when no later grant can still arrive is the one that the worker holds the most that it may spend.
    const held = spend.held && spend.held.serial >= contact.serial ? spend.held : undefined;
    const serial = held?.serial ?? contact.serial;
    this.#contacts.set(placementId, { serial, demand: spend.demand, heardAt: performance.now() });
    if (held) this.#storeIfLower(placement, held.ceiling);
    return this.#charge(placement, spend);
  }

  /** Totals may also fall, when an agent's exit corrects what was estimated. */
  #charge(placement: PlacementRow, { tokens, cacheReadTokens, costUsd, unpricedTokens }: Spend): boolean {
    const added = {
      tokens: tokens - placement.tokens,
      cacheReadTokens: cacheReadTokens - placement.cacheReadTokens,
      costUsd: costUsd - placement.costUsd,
      unpricedTokens: unpricedTokens - placement.unpricedTokens,
    };
    if (Object.values(added).every((amount) => amount === 0)) return false;
    this.store.placements.update(placement.id, { tokens, cacheReadTokens, costUsd, unpricedTokens });
    this.store.work.charge(this.store.work.get(placement.workId), added);
    return true;
  }

  #storeIfHigher(placement: PlacementRow, { tokens, costUsd }: Ceiling): void {
    const grantedTokens = Math.max(tokens, placement.grantedTokens);
    const grantedUsd = costUsd === null ? null : Math.max(costUsd, placement.grantedUsd ?? 0);
    this.#store(placement, { grantedTokens, grantedUsd });
  }

  #storeIfLower(placement: PlacementRow, { tokens, costUsd }: Ceiling): void {
    const grantedTokens = Math.min(tokens, placement.grantedTokens);
    const grantedUsd = placement.grantedUsd && Math.min(costUsd ?? placement.grantedUsd, placement.grantedUsd);
    this.#store(placement, { grantedTokens, grantedUsd });
  }

  #store(placement: PlacementRow, granted: Pick<PlacementRow, "grantedTokens" | "grantedUsd">): void {
    if (granted.grantedTokens === placement.grantedTokens && granted.grantedUsd === placement.grantedUsd) return;
    this.store.transactions.run(() => this.store.placements.update(placement.id, granted));
  }

  /** Near a cap the sidecar's own agents go first. A placement keeps its turn until it is idle and another waits. */
  #mustYield({ balance, holders }: Account, { demand }: Contact): boolean {
    if (!isPast(balance, SERIAL_FROM)) return false;
    if (this.demandUnder(balance.id) !== "none") return true;
    return holders.some((other) => other.hasTurn || (demand === "none" && other.demand !== "none"));
  }

  #account(payerId: string, exceptPlacement?: number): Account {
    const { id, tokenCap, costCap, tokens, costUsd } = this.store.work.get(payerId);
    const open = this.store.placements.grantsUnder(payerId).filter((row) => row.id !== exceptPlacement);
    const withLost = (isLost: (row: OpenGrant) => boolean): Account => ({
      balance: {
        id,
        tokenCap,
        costCap,
        spent: { tokens, costUsd },
        unreported: sum(open.filter(isLost).map(unspentOf)),
      },
      holders: open.filter((row) => !isLost(row)).map((row) => this.#holder(row)),
    });
    const isSuperseded = (row: OpenGrant) => row.state === "superseded";
    const isLongSilent = (row: OpenGrant) => !isSuperseded(row) && this.#silenceOf(row) > GRANT_LOST_MS;
    if (open.some(isLongSilent)) {
      const withoutSilent = withLost((row) => isSuperseded(row) || isLongSilent(row));
      if (isPast(withoutSilent.balance, RESERVED_FROM)) return withoutSilent;
    }
    return withLost(isSuperseded);
  }

  #holder(row: OpenGrant): Holder {
    if (this.#silenceOf(row) > TURN_LOST_MS) return { unspent: unspentOf(row), demand: "none", hasTurn: false };
    const { demand } = this.#contact(row.id);
    return { unspent: unspentOf(row), demand, hasTurn: demand === "running" || !isUsedUp(ceilingOf(row), row) };
  }

  #silenceOf({ id }: OpenGrant): number {
    return performance.now() - this.#contact(id).heardAt;
  }

  /** Until a worker has answered this process, it may be running an agent. */
  #contact(placementId: number): Contact {
    const known = this.#contacts.get(placementId);
    if (known) return known;
    this.#forgetClosed();
    const contact: Contact = { serial: 0, demand: "running", heardAt: performance.now() };
    this.#contacts.set(placementId, contact);
    return contact;
  }

  #forgetClosed(): void {
    for (const id of this.#contacts.keys()) {
      if (this.store.placements.get(id).state === "closed") this.#contacts.delete(id);
    }
  }
}

/** What one payer's caps allow a run to have unspent, beside the other holders. */
function sizeOfGrant(run: Lineage, { balance, holders }: Account): Amount {
  const isNearCap = isPast(balance, SERIAL_FROM);
  // Workers that are out of reach cannot see each other's spend, so together they are kept out of the review's reserve.
  const share = shareFor(run, balance, isNearCap ? 1 : RESERVED_FROM);
  const left = leftUnder(balance, share);
  const free = leftUnder(balance, share, outstanding(holders));
  const size = (unit: keyof Amount, cap: number) => {
    if (isNearCap) return Math.min(free[unit], Math.max(free[unit] / PARTS, cap * SMALLEST_NEAR_CAP));
    // The second is what each has once all are even. Without it, grants would swing round that size.
    return Math.min(free[unit] / PARTS, left[unit] / (PARTS + holders.length));
  };
  return { tokens: size("tokens", balance.tokenCap), costUsd: size("costUsd", balance.costCap ?? 0) };
}

/** The placement's totals plus the smallest size. That is rounded up, so that the last of a cap can be spent too. */
function ceilingFor(placement: PlacementRow, sizes: Amount[], isDenied: boolean): Ceiling {
  const present = unspentOf(placement);
  const next = (unit: keyof Amount, stored: number, step: number) => {
    const size = isDenied ? 0 : Math.min(...sizes.map((size) => size[unit]));
    // A ceiling at the present totals would leave room once an estimate in them is corrected.
    if (size === 0) return 0;
    if (Math.abs(present[unit] - size) <= size * TOLERANCE) return stored;
    return placement[unit] + Math.ceil(size / step) * step;
  };
  const hasCostCap = sizes.some(({ costUsd }) => Number.isFinite(costUsd));
  return {
    tokens: next("tokens", placement.grantedTokens, 1),
    costUsd: hasCostCap ? next("costUsd", placement.grantedUsd ?? 0, 1e-6) : null,
  };
}
