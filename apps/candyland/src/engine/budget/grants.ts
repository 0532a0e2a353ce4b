import { z } from "zod";

/** Budget goes down to a worker in grants, and its spend comes up as running totals. These are the two messages. */

const quantity = z.number().nonnegative();

const Amount = z.object({ tokens: z.number(), costUsd: z.number() });
export type Amount = z.infer<typeof Amount>;

/** The caps of one piece of work, and what counts against them. */
const Balance = z.object({
  id: z.string(),
  tokenCap: quantity,
  costCap: quantity.nullable(),
  spent: Amount,
  /** What is left of the grants of lost workers. They may have spent it. */
  unreported: Amount,
});
export type Balance = z.infer<typeof Balance>;

/** The totals up to which a placement may spend. With no dollar cap, `costUsd` is null. */
const Ceiling = z.object({ tokens: quantity, costUsd: quantity.nullable() });
export type Ceiling = z.infer<typeof Ceiling>;

export const Grant = z.object({
  /** It rises with each grant of a placement, so that one which arrives late is ignored. */
  serial: z.int().nonnegative(),
  ceiling: Ceiling,
  /** Of the run and its ancestors. */
  balances: z.array(Balance).min(1),
  /** The placement's own totals that the balances include. */
  recorded: Amount,
});
export type Grant = z.infer<typeof Grant>;

/** A placement's running totals. */
export const Spend = z.object({
  tokens: quantity,
  cacheReadTokens: quantity,
  costUsd: quantity,
  unpricedTokens: quantity,
  /** The grant that the worker holds, if it has had one. */
  held: Grant.pick({ serial: true, ceiling: true }).nullable(),
  demand: z.enum(["none", "waiting", "running"]),
});
export type Spend = z.infer<typeof Spend>;

/** Whether work has an agent that runs, or else one that waits to. */
export type Demand = Spend["demand"];
