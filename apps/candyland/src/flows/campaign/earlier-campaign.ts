import { type RepoStates, stateOf } from "../../workspace/repo-states.ts";
import type { CampaignContext } from "../context.ts";
import { campaignTip } from "../shared/delivery/campaign-branch.ts";

/** Starts the branch of a retried campaign at the tip of the earlier one's, wherever the base lacks what landed there. */
export async function startFromLanded(campaign: CampaignContext, fresh: RepoStates): Promise<void> {
  for (const repo of campaign.repos) {
    const earlier = campaign.store.continuedWork(repo.spec.gitDir);
    if (!earlier) continue;
    await campaign.act(`landed-earlier/${repo.name}`, async () => {
      const { id, row, isMerged } = earlier;
      if (isMerged) return;
      campaign.store.updateRepo(repo.name, { takeover: row.takeover, editedByUser: row.editedByUser });
      const tip = await repo.branches.ensureLocal(`campaign/${id}`, row.head ?? row.baseCommit);
      if (!(await repo.commits.contains(stateOf(fresh, repo.name).base, tip))) await campaignTip(campaign, repo, tip);
    });
  }
}
