import { z } from "zod";
import type { Ending } from "../../engine/execution.ts";
import type { CampaignContext } from "../context.ts";
import { MOST_CONFLICTS } from "../shared/delivery/base-moves.ts";
import type { Ended } from "../shared/endings.ts";
import { prepareRepos } from "../shared/prepare.ts";
import { hasNewWords, listen, stopListening } from "../shared/told.ts";
import { whileTryingBase } from "../shared/trial/try-base.ts";
import { isUnfinished } from "./blocked-repos.ts";
import { execute } from "./children/execute.ts";
import { rework } from "./children/rework.ts";
import { deliverCampaign } from "./delivery/deliver.ts";
import type { DeliveryPlan } from "./delivery/delivery-plan.ts";
import { startFromLanded } from "./earlier-campaign.ts";
import { campaignEnding, describeWithheld, whyWithheld } from "./ending.ts";
import { writeIntentBrief } from "./planning/brief.ts";
import { planChildren } from "./planning/plan.ts";
import { understand } from "./planning/understand.ts";
import { type JudgedBranches, ofMissed, remediate, reviewAndRemediate } from "./review/review.ts";
import { enterStage, readChildren } from "./state.ts";

/** One intent, from the user's words to one intent-reviewed pull request for each repo. */
export async function campaignFlow(campaign: CampaignContext): Promise<Ending> {
  const planFailure = await briefAndPlan(campaign);
  if (planFailure) return planFailure.ending;
  await execute(campaign.scope("execute"));

  let basesDue = campaign.writable;
  let hasDelivered = false;
  for (let number = 1, conflicts = 0; ; number++) {
    const pass = campaign.scope(`pass-${number}`);
    await listen(pass);
    await rework(pass.scope("rework"));
    const judged = await reviewAndRemediate(pass.scope("review"), basesDue);
    const children = await readChildren(pass);
    if (judged.kind === "ended") {
      if (!children.some(isUnfinished)) return hasDelivered ? { ...judged.ending, status: "partial" } : judged.ending;
      await execute(pass.scope("rest"), { repos: campaign.writable, note: judged.ending.reason.message });
      continue;
    }

    await enterStage(pass, "Deliver");
    const checkConflicts = conflicts < MOST_CONFLICTS;
    const plan = await deliverCampaign(pass.scope("deliver"), judged, children, { checkConflicts });
    if (plan === "outdated" || plan === "reopened") {
      basesDue = campaign.writable;
      if (plan === "outdated") conflicts++;
      continue;
    }
    hasDelivered ||= plan.delivered.length > 0;
    basesDue = plan.blocked.map(({ repo }) => repo);
    if (plan.withheld.length > 0) await goOnAfterResume(pass.scope("withheld"), judged, plan);
    else if (await stopListening(pass, judged.heard))
      return campaignEnding(campaign, judged, plan, await pass.readCap());
  }
}

/** Waits until the user has resumed the work, and then builds what the withheld repos lack. */
async function goOnAfterResume(campaign: CampaignContext, judged: JudgedBranches, plan: DeliveryPlan): Promise<void> {
  await listen(campaign);
  const withChildren = plan.blocked.filter(({ cause }) => cause === "child").map(({ repo }) => repo);
  const settled = campaign.writable.filter((repo) => !withChildren.includes(repo));
  // A blocked child can be resumed on its own, so the campaign only shows its status.
  if (withChildren.length === plan.withheld.length)
    return execute(campaign, { repos: settled, note: describeWithheld(campaign, plan) });

  await campaign.hold("hold", "blocked", whyWithheld(campaign, plan));
  // New words may withdraw what is missed, so they are judged before anything is built.
  const isJudged = !(await hasNewWords(campaign, judged.heard));
  if (!(isJudged && (await remediate(campaign, ofMissed(campaign, judged))))) await execute(campaign.scope("execute"));
}

/** The stages before any child starts. Those that the rows already hold, as after an upgrade, are passed over. */
async function briefAndPlan(campaign: CampaignContext): Promise<Ended | undefined> {
  const { store } = campaign;
  const has = await campaign.step("earlier", z.object({ brief: z.boolean(), plan: z.boolean() }), () => ({
    brief: store.intentBrief() !== undefined,
    plan: store.plan() !== undefined,
  }));
  const states = await prepareRepos(campaign);
  await startFromLanded(campaign, states);
  const { result: briefFailure } = await whileTryingBase(campaign, states, async () => {
    await understand(campaign.scope("understand"));
    await enterStage(campaign, "Brief");
    return has.brief ? undefined : writeIntentBrief(campaign.scope("brief"));
  });
  if (briefFailure || has.plan) return briefFailure;

  await enterStage(campaign, "Plan");
  return planChildren(campaign.scope("plan"), { pick: ({ commitments }) => commitments, feedback: [] });
}
