import type { Context } from "../context.ts";
import { type Ended, failed } from "../endings.ts";
import { assemble } from "./assemble.ts";
import { settlePlan } from "./decompose.ts";
import { execute } from "./execute.ts";
import { reviewIntent } from "./intent-review.ts";
import { describeJudgement, type Judged, judgedAs } from "./judgements.ts";
import { enter, readBrief } from "./stage.ts";

/** Checks the whole and has it judged. What is missed, or red, gets a bounded number of rounds of targeted children. */
export async function judge(campaign: Context, key: string, mergeBases: boolean): Promise<Judged | Ended> {
  let isBaseDue = mergeBases;
  for (let round = 0; ; round++) {
    const at = `${key}/round-${round}`;
    await enter(campaign, at, "Review");
    const cap = await campaign.capReached(at);
    const whole = await assemble(campaign, `${at}/assemble`, isBaseDue);
    let judged: Judged | Ended;
    if (whole.kind === "ended") {
      judged = whole;
    } else {
      if (cap && whole.changed.length === 0) return failed(cap.code, `Nothing was finished. ${cap.message}`);
      isBaseDue = false;
      judged = await reviewIntent(campaign, `${at}/intent`, whole, await readBrief(campaign, at));
    }

    // More children can mend a whole that does not pass, but not a review that could not be had.
    const isMendable = judged.kind === "judged" ? judgedAs(judged, "missed").length > 0 : whole.kind === "ended";
    if (!isMendable || round >= campaign.settings.remediationRounds) return judged;
    if (!(await remedy(campaign, `${at}/remedy`, judged))) return judged;
  }
}

/** Plans and runs children for what is missed, or for a whole that does not pass. Returns false if none could be planned. */
export async function remedy(campaign: Context, key: string, judged: Judged | Ended): Promise<boolean> {
  if (await campaign.capReached(key)) return false;
  const missed = judged.kind === "judged" ? judgedAs(judged, "missed") : [];
  const feedback =
    judged.kind === "judged"
      ? missed.map((commitment) => `The intent review found this missed. ${describeJudgement(commitment)}`)
      : [`The landed work does not pass as a whole. Plan what mends it. ${judged.ending.reason?.message}`];

  await enter(campaign, `${key}/plan`, "Plan");
  const unplanned = await settlePlan(campaign, key, {
    pick: ({ commitments }) => commitments.filter(({ id }) => missed.some((commitment) => commitment.id === id)),
    feedback,
  });
  if (unplanned) return false;
  await enter(campaign, `${key}/execute`, "Execute");
  await execute(campaign, `${key}/execute`);
  return true;
}
