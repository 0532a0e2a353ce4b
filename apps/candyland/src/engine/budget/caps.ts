import { dollars, type Reason } from "@candyland/contracts";
import type { Lineage } from "../../lineage.ts";
import type { Amount, Balance, Ceiling } from "./grants.ts";

/** Once this share of a cap is spent, only one agent runs under it at a time. */
export const SERIAL_FROM = 0.8;
/** The rest of a cap is reserved for the review, without which nothing is delivered. */
export const RESERVED_FROM = 0.95;

const nothing: Amount = { tokens: 0, costUsd: 0 };

export const sum = (amounts: Amount[]): Amount => ({
  tokens: amounts.reduce((total, { tokens }) => total + tokens, 0),
  costUsd: amounts.reduce((total, { costUsd }) => total + costUsd, 0),
});

/** What a placement with these totals may still spend. */
export const unspent = (ceiling: Ceiling, totals: Amount): Amount => ({
  tokens: Math.max(0, ceiling.tokens - totals.tokens),
  costUsd: Math.max(0, (ceiling.costUsd ?? 0) - totals.costUsd),
});

export const isUsedUp = (ceiling: Ceiling, totals: Amount): boolean =>
  totals.tokens >= ceiling.tokens || totals.costUsd >= (ceiling.costUsd ?? Number.POSITIVE_INFINITY);

/** How much of a payer's caps this work may use. A campaign's children leave it enough for its intent review. */
export const shareFor = (work: Lineage, payer: Balance, share: number): number =>
  payer.id === work.campaignId && payer.id !== work.id ? Math.min(share, RESERVED_FROM) : share;

/** What is left under this share of the caps, less `reserved`. With no dollar cap, `costUsd` is `Infinity`. */
export function leftUnder(balance: Balance, share: number, reserved = nothing): Amount {
  const used = sum([balance.spent, balance.unreported, reserved]);
  return {
    tokens: Math.max(0, balance.tokenCap * share - used.tokens),
    costUsd: Math.max(0, (balance.costCap ?? Number.POSITIVE_INFINITY) * share - used.costUsd),
  };
}

export const isPast = (balance: Balance, share: number, reserved = nothing): boolean =>
  Object.values(leftUnder(balance, share, reserved)).includes(0);

const count = (tokens: number) => tokens.toLocaleString("en-US");
const lostGrant = (amount: string) =>
  ` A further ${amount} went to a worker that is out of reach, which counts as spent until it reports.`;

/** Why no more may be spent, if this share of a cap is gone. */
export function capReason(balance: Balance, share: number): Reason | undefined {
  const { id, tokenCap, costCap, spent, unreported } = balance;
  const left = leftUnder(balance, share);
  if (left.tokens === 0) {
    const lost = unreported.tokens > 0 ? lostGrant(count(unreported.tokens)) : "";
    const message = `${id} has used ${count(spent.tokens)} of its ${count(tokenCap)} tokens.${lost}`;
    return { code: "token-cap", message };
  }
  if (costCap !== null && left.costUsd === 0) {
    const lost = unreported.costUsd > 0 ? lostGrant(dollars(unreported.costUsd)) : "";
    const message = `${id} has spent ${dollars(spent.costUsd)} of its ${dollars(costCap)}.${lost}`;
    return { code: "cost-cap", message };
  }
  return undefined;
}
