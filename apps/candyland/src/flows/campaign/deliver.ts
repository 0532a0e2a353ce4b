import type { ReviewArea } from "@candyland/contracts";
import { z } from "zod";
import { together } from "../../together.ts";
import { stateOf } from "../../workspace/repo-states.ts";
import type { CampaignContext } from "../context.ts";
import { type Delivery, isBaseRewritten, mustMergeBase } from "../shared/delivery/base-moves.ts";
import { campaignBranch, campaignTip } from "../shared/delivery/campaign-branch.ts";
import { draftReasons } from "../shared/delivery/drafts.ts";
import { openPullRequests, type PrRequest } from "../shared/delivery/pull-requests.ts";
import type { Judged } from "../shared/evidence/intent-review.ts";
import { runReadOnlyJob } from "../shared/jobs/job.ts";
import { withDiffs } from "../shared/jobs/reviewer-brief.ts";
import { awaitApproval } from "../shared/pipeline/approval.ts";
import type { DeliveryPlan } from "./delivery-plan.ts";
import { campaignPrBody, draftReasonsOfPlan } from "./pr-body.ts";
import type { JudgedBranches } from "./review.ts";

/**
 * Opens one pull request for each repo that the plan delivers. What was judged is outdated if a person
 * has moved the campaign's branch in any repo, a base has been rewritten or, with `checkConflicts`, one has moved into conflict.
 */
export async function deliverCampaign(
  campaign: CampaignContext,
  judged: JudgedBranches,
  plan: DeliveryPlan,
  checkConflicts: boolean,
): Promise<Delivery> {
  const { states, tips } = judged;
  const changed = plan.delivered.map(({ repo }) => repo);
  const headOf = (repo: string) => stateOf(states, repo).head;
  const hasMoved = async (repo: string) => (await campaignTip(campaign, campaign.repo(repo))) !== tips[repo];
  const hasAnyMoved = (step: string) =>
    campaign.step(step, z.boolean(), async () => (await together(Object.keys(tips).map(hasMoved))).includes(true));
  if (changed.length === 0) return (await hasAnyMoved("moved")) ? "outdated" : "delivered";

  const routing = await routeReview(campaign.scope("route"), judged);
  if (await hasAnyMoved("moved-before-approval")) return "outdated";
  await awaitApproval(campaign, Object.fromEntries(changed.map((repo) => [repo, headOf(repo)])));
  if (await hasAnyMoved("moved-after-approval")) return "outdated";
  if (await mustMergeBase(campaign, { states, changed }, checkConflicts)) return "outdated";

  const requests = plan.delivered.map(async (delivery): Promise<PrRequest> => {
    const { repo } = delivery;
    const drafts = [...(await draftReasons(campaign, judged, repo)), ...draftReasonsOfPlan(plan, delivery)];
    return {
      repo: await campaign.workspaces.linked(repo, states),
      branch: campaignBranch(campaign),
      commit: headOf(repo),
      draft: drafts.length > 0,
      body: (others) => campaignPrBody(campaign, { judged, plan, routing, drafts }, repo, others),
      isOutdated: async () =>
        (await hasMoved(repo)) || isBaseRewritten(campaign, campaign.repo(repo), stateOf(states, repo)),
    };
  });
  return openPullRequests(campaign, await together(requests));
}

/** Where a person should look. If the router gives no answer, the brief's own suggestions are used. */
async function routeReview(campaign: CampaignContext, judged: Judged): Promise<ReviewArea[]> {
  const { states, brief, assessment } = judged;
  const { reviewRouting } = brief;
  const { commitments, verdicts } = assessment;
  const outcome = await runReadOnlyJob(campaign, {
    job: "route",
    purpose: "finishing",
    contents: { states },
    extras: { verdicts, commitments, reviewRouting, domains: campaign.store.understanding().domains },
    extendBrief: (workspace) => withDiffs(campaign, workspace, judged),
  });
  const routing =
    outcome.kind === "reported"
      ? outcome.report.areas
      : reviewRouting.filter((area) => area.trim()).map((area) => ({ area, reason: "Named in the brief.", files: [] }));
  await campaign.record("save", () => campaign.store.save({ routing }));
  return routing;
}
