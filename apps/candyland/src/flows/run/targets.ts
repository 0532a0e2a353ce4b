import { together } from "../../together.ts";
import { basesOf, RepoStates, stateOf, withRepoState } from "../../workspace/repo-states.ts";
import type { RunContext } from "../context.ts";
import { isBaseRewritten, MOST_CONFLICTS, mustMergeBase } from "../shared/delivery/base-moves.ts";
import { landOnCampaignBranch } from "../shared/delivery/campaign-branch.ts";
import { draftReasons } from "../shared/delivery/drafts.ts";
import { branchToPublish } from "../shared/delivery/published-branch.ts";
import { openPullRequests, type PrRequest } from "../shared/delivery/pull-requests.ts";
import { hasPassedReview } from "../shared/pipeline/review.ts";
import type { Target, Updated } from "../shared/pipeline/review-and-deliver.ts";
import { runPrBody } from "./pr-body.ts";

/** A standalone run opens a pull request in each repo that it changed, or leaves a local branch there. */
export const pullRequestTarget: Target = {
  update,
  acceptsEmptyDiff: false,
  async deliver(run, reviewed, pass) {
    if (await mustMergeBase(run, reviewed, pass <= MOST_CONFLICTS)) return "outdated";
    const requests = reviewed.changed.map(async (name): Promise<PrRequest> => {
      const repo = await run.workspaces.linked(name, reviewed.states);
      const state = stateOf(reviewed.states, name);
      const drafts = await draftReasons(run, reviewed, name);
      return {
        repo,
        branch: await branchToPublish(run, repo, state.head),
        commit: state.head,
        draft: drafts.length > 0,
        body: (others) => runPrBody(run, { ...reviewed, drafts }, repo, others),
        isOutdated: () => isBaseRewritten(run, repo, state),
      };
    });
    return openPullRequests(run, await together(requests));
  },
};

/** A run under a campaign lands on the campaign's branch, which is its base. */
export const campaignBranchTarget: Target = {
  update,
  acceptsEmptyDiff: false,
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
