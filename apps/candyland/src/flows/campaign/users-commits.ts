import type { RepoRow } from "../../store/scoped/work-store.ts";
import type { CampaignContext } from "../context.ts";

/**
 * Records the files that the user has changed on the campaign's branch since `row` was written, as during an approval.
 * If agents' work has landed meanwhile too, the change is not the user's alone, and nothing is recorded.
 */
export async function recordUsersEdits(campaign: CampaignContext, row: RepoRow, tip: string): Promise<void> {
  const { name, delivered: known, editedByUser } = row;
  if (!known || tip === known) return;
  const { commits } = campaign.repo(name);
  const ofAgents = [row, ...campaign.store.reposOfRuns()].flatMap((each) => [each.finalCommit, each.delivered]);
  if ((await commits.between([known], tip)).some(({ commit }) => ofAgents.includes(commit))) return;

  const files = (await commits.changes(known, tip)).map(({ file }) => file);
  campaign.store.updateRepo(name, {
    editedByUser: [...new Set([...(editedByUser ?? []), ...files])],
    takeover: { commit: tip, head: null },
  });
}
