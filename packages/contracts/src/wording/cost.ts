import type { Report } from "../api/report.ts";
import type { Usage } from "../records/agent.ts";
import { dollars, tokens } from "./quantities.ts";

type Priced = Pick<Usage, "costUsd" | "unpricedTokens">;

const UNKNOWN = "unknown";

/** For use under a label: "$0.40", "at least $0.40" if some tokens have no known price, or "unknown". */
export function cost({ costUsd, unpricedTokens }: Priced): string {
  if (!unpricedTokens) return dollars(costUsd);
  return costUsd >= 0.01 ? `at least ${dollars(costUsd)}` : UNKNOWN;
}

/** Like `cost`, for use among other facts. */
export const costPhrase = (usage: Priced): string => cost(usage).replace(UNKNOWN, `cost ${UNKNOWN}`);

export const spend = (usage: Usage): string => `${tokens(usage.tokens)}, ${costPhrase(usage)}`;

/** The bars of a report's chart. They are in tokens if any price is unknown, since dollars would hide that work. */
export function spendBars({ usage, spend }: Pick<Report, "usage" | "spend">) {
  const [measure, format] = usage.unpricedTokens > 0 ? (["tokens", tokens] as const) : (["costUsd", dollars] as const);
  const most = Math.max(...spend.map((interval) => interval[measure]));
  const bars = spend.map(({ from, to, [measure]: amount }) => ({
    from,
    to,
    text: format(amount),
    /** From 0 to 1, which the highest has. */
    height: amount > 0 ? amount / most : 0,
  }));
  return { bars, highest: bars.find(({ height }) => height === 1) };
}
