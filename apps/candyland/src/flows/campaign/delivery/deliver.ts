import type { ReviewArea } from "@candyland/contracts";
import { z } from "zod";
import { together } from "../../../together.ts";
import { stateOf } from "../../../workspace/repo-states.ts";
import type { CampaignContext } from "../../context.ts";
import { isBaseRewritten, mustMergeBase } from "../../shared/delivery/base-moves.ts";
import { campaignTip } from "../../shared/delivery/campaign-branch.ts";
import { draftReasons } from "../../shared/delivery/drafts.ts";
import { openPullRequests, type PrRequest, proposePullRequests } from "../../shared/delivery/pull-requests.ts";
import { librariesOf } from "../../shared/links.ts";
import { awaitApproval } from "../../shared/pipeline/approval.ts";
import { hasNewWords } from "../../shared/told.ts";
import { noteChangedUsersFiles } from "../../shared/users-edits.ts";
import { unlessBlocked } from "../blocked-repos.ts";
import type { JudgedBranches } from "../review/review.ts";
import { readRouting } from "../review/routing.ts";
import type { Child } from "../state.ts";
import { type DeliveryPlan, planDelivery, type RepoDelivery } from "./delivery-plan.ts";
import { campaignPrBody, draftReasonsOfPlan } from "./pr-body.ts";

/**
 * Opens one pull request for each repo that is not withheld, and returns the plan that it followed. What was judged is
 * outdated if a person has moved the campaign's branch in any repo, a base has been rewritten or, with `checkConflicts`,
 * one has moved into conflict. It is reopened if the user has said more.
 */
export async function deliverCampaign(
  campaign: CampaignContext,
  judged: JudgedBranches,
  children: Child[],
  { checkConflicts }: { checkConflicts: boolean },
): Promise<DeliveryPlan | "outdated" | "reopened"> {
  const { states, tips } = judged;
  const blocked = [...judged.blocked];
  const withdrawn = await campaign.step("withdrawn", z.array(z.string()), () =>
    campaign.store.withdrawnCommitments().map(({ id }) => id),
  );
  const planNow = () =>
    planDelivery({ ...judged, blocked }, campaign.writable, children, (repo) => librariesOf(campaign, repo), withdrawn);
  const changed = planNow().delivered.map(({ repo }) => repo);
  const hasAnyMoved = (step: string) =>
    campaign.step(step, z.boolean(), async () =>
      (await together(Object.keys(tips).map((repo) => hasMoved(campaign, judged, repo)))).includes(true),
    );
  if (changed.length === 0) return (await hasAnyMoved("moved")) ? "outdated" : planNow();

  const routing = await readRouting(campaign);
  if (await hasAnyMoved("moved-before-approval")) return "outdated";
  const heads = Object.fromEntries(changed.map((repo) => [repo, stateOf(states, repo).head]));
  const requestsOf = (plan: DeliveryPlan) =>
    together(plan.delivered.map((own) => requestFor(campaign, { judged, plan, routing }, own)));
  await noteChangedUsersFiles(campaign, states);
  await proposePullRequests(campaign, () => requestsOf(planNow()));
  await awaitApproval(campaign, heads, judged.heard, planNow().withheld);
  if (await hasNewWords(campaign, judged.heard)) return "reopened";
  if (await hasAnyMoved("moved-after-approval")) return "outdated";
  for (const repo of changed) {
    const scoped = campaign.scope(`base/${repo}`);
    const mustMerge = () => mustMergeBase(scoped, { states, changed: [repo] }, checkConflicts);
    if (await unlessBlocked(scoped, repo, blocked, mustMerge)) return "outdated";
  }

  // A repo that cannot be published changes what the other pull requests must say, so those are then written again.
  for (let attempt = 1; ; attempt++) {
    const plan = planNow();
    const known = blocked.length;
    const requests = await requestsOf(plan);
    const delivery = await openPullRequests(campaign.scope(`publish-${attempt}`), requests, (scoped, repo, steps) =>
      unlessBlocked(scoped, repo, blocked, steps),
    );
    if (delivery === "outdated") return delivery;
    if (blocked.length === known) return plan;
  }
}

const hasMoved = async (campaign: CampaignContext, { tips }: JudgedBranches, repo: string): Promise<boolean> =>
  (await campaignTip(campaign, campaign.repo(repo))) !== tips[repo];

async function requestFor(
  campaign: CampaignContext,
  { judged, plan, routing }: { judged: JudgedBranches; plan: DeliveryPlan; routing: ReviewArea[] },
  delivery: RepoDelivery,
): Promise<PrRequest> {
  const { repo } = delivery;
  const state = stateOf(judged.states, repo);
  const drafts = [...(await draftReasons(campaign, judged, repo)), ...draftReasonsOfPlan(campaign, plan, delivery)];
  return {
    repo: await campaign.workspaces.linked(repo, judged.states),
    commit: state.head,
    heard: judged.heard,
    draft: drafts.length > 0,
    body: (others) => campaignPrBody(campaign, { judged, plan, routing, drafts }, repo, others),
    isOutdated: async () =>
      (await hasMoved(campaign, judged, repo)) || isBaseRewritten(campaign, campaign.repo(repo), state),
  };
}
