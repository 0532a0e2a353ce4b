import { together } from "../../together.ts";
import { basesOf, RepoStates, stateOf, withRepoState } from "../../workspace/repo-states.ts";
import type { RunContext } from "../context.ts";
import { isBaseRewritten, MOST_CONFLICTS, mustMergeBase } from "../shared/delivery/base-moves.ts";
import { landOnCampaignBranch } from "../shared/delivery/campaign-branch.ts";
import { draftReasons } from "../shared/delivery/drafts.ts";
import { openPullRequests, type PrRequest, proposePullRequests } from "../shared/delivery/pull-requests.ts";
import type { Target } from "../shared/pipeline/approve-and-deliver.ts";
import type { PassTarget, Updated } from "../shared/pipeline/pass.ts";
import { hasPassedReview, type Reviewed } from "../shared/pipeline/review/review.ts";
import { runPrBody } from "./pr-body.ts";

/** The branch that a run delivers on holds nothing but its own work. */
export const ownBranch: PassTarget = { update, acceptsEmptyDiff: false };

/** A standalone run opens a pull request in each repo that it changed, or leaves a local branch there. */
export const pullRequestTarget: Target = {
  ...ownBranch,
  propose: (run, { reviewed }) => proposePullRequests(run, () => requestsFor(run, reviewed)),
  async deliver(run, reviewed, moves) {
    if (await mustMergeBase(run, reviewed, moves < MOST_CONFLICTS)) return "outdated";
    return openPullRequests(run, await requestsFor(run, reviewed));
  },
};

function requestsFor(run: RunContext, reviewed: Reviewed): Promise<PrRequest[]> {
  const requests = reviewed.changed.map(async (name): Promise<PrRequest> => {
    const repo = await run.workspaces.linked(name, reviewed.states);
    const state = stateOf(reviewed.states, name);
    const drafts = await draftReasons(run, reviewed, name);
    return {
      repo,
      commit: state.head,
      heard: reviewed.heard,
      draft: drafts.length > 0,
      body: (others) => runPrBody(run, { ...reviewed, drafts }, repo, others),
      isOutdated: () => isBaseRewritten(run, repo, state),
    };
  });
  return together(requests);
}

/** A run under a campaign lands on the campaign's branch, which is its base. */
export const campaignBranchTarget: Target = {
  ...ownBranch,
  propose: async () => {},
  deliver: (run, reviewed) => landOnCampaignBranch(run, reviewed, basesOf(reviewed.states)),
};

async function update(run: RunContext, before: RepoStates, pass: number): Promise<Updated> {
  // Work that was reviewed before an upgrade stays as it was reviewed, and perhaps approved.
  const mergeBases = pass > 1 || !(await hasPassedReview(run, before));
  // Once a repo's commit is out, whatever else the run delivers there goes on top of it.
  const states = await run.step("delivered", RepoStates, () =>
    run.store
      .repos()
      .reduce((all, { name, delivered }) => (delivered ? withRepoState(all, name, { onto: delivered }) : all), before),
  );
  return { kind: "updated", states, mergeBases, isEdited: false };
}
