import { z } from "zod";
import { type RepoStates, stateOf } from "../../workspace/repo-states.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { CampaignContext } from "../context.ts";
import { campaignTip } from "../shared/delivery/campaign-branch.ts";

/** Starts the branch of a retried campaign at the tip of the earlier one's, wherever the base lacks what landed there. */
export async function startFromLanded(campaign: CampaignContext, fresh: RepoStates): Promise<void> {
  for (const repo of campaign.repos) {
    const earlier = campaign.store.continuedWork(repo.spec.gitDir);
    if (!earlier) continue;
    const { id, row, isMerged, mergedPart } = earlier;
    const { base } = stateOf(fresh, repo.name);
    const branch = `campaign/${id}`;

    const start = async () => {
      if (isMerged) return false;
      campaign.store.updateRepo(repo.name, { takeover: row.takeover, editedByUser: row.editedByUser });
      const tip = await repo.branches.ensureLocal(branch, row.head ?? row.baseCommit);
      if (await repo.commits.contains(base, tip)) return false;
      const rebuilt = await withoutMergedPart(repo, { tip, base, merged: mergedPart?.delivered });
      await campaignTip(campaign, repo, rebuilt ?? tip);
      return rebuilt !== undefined;
    };
    const notice =
      `Part of ${branch} in ${repo.name} has been merged, so its later commits were picked onto the base, ` +
      "up to the first that conflicts. That branch still has them all.";
    await campaign.step(`landed-earlier/${repo.name}`, z.boolean(), start, (wasRebuilt) => {
      if (wasRebuilt) campaign.store.addNotice(notice);
    });
  }
}

interface EarlierBranch {
  tip: string;
  base: string;
  /** The head of a still earlier pull request, which has been merged. */
  merged: string | null | undefined;
}

/**
 * The base with the commits that came after the merged ones, if the base has those only as a squash or a rebase. git
 * would take them for the branch's own change, and bring back whatever the base has reverted of them.
 */
async function withoutMergedPart(repo: Repo, { tip, base, merged }: EarlierBranch): Promise<string | undefined> {
  const { commits } = repo;
  if (!merged || !(await commits.contains(tip, merged)) || (await commits.contains(base, merged))) return undefined;
  return repo.cherryPick(merged, tip, base);
}
