import type { WorkRecord } from "@candyland/contracts";
import { Progress } from "@mantine/core";
import { amount, dollars } from "../kit/wording.ts";

/** From here on work goes serial. */
const TIGHT_PERCENT = 80;

export function Spend({ work: { usage, tokenCap, costCap } }: { work: WorkRecord }) {
  const percent = Math.min(100, 100 * Math.max(usage.tokens / tokenCap, costCap ? usage.costUsd / costCap : 0));
  return (
    <span className="row wrapping" title={`Cache reads, counted apart: ${amount(usage.cacheReadTokens)} tokens`}>
      {dollars(usage.costUsd)}
      {costCap && ` of ${dollars(costCap)}`}
      <Progress
        w={56}
        size={5}
        value={percent}
        color={percent >= TIGHT_PERCENT ? "orange" : undefined}
        aria-label="Share of the cap"
      />
      <span className="quiet">
        {amount(usage.tokens)} of {amount(tokenCap)} tokens
      </span>
    </span>
  );
}
