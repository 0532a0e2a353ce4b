import type { Heads } from "../../../config/settings/spec.ts";
import { campaignBranchOf, isUnderCampaign } from "../../../lineage.ts";
import { type Change, stateOf } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { Delivery } from "./base-moves.ts";

/** The local branch, in each of the user's repos, on which a campaign's children land. */
export const campaignBranch = ({ work }: Pick<Context, "work">): string => campaignBranchOf(work);

/** The tip of the campaign's branch. If the user's repo lacks the branch, it is restored or else made at `start`. */
export const campaignTip = (
  context: Pick<Context, "work" | "workspaces">,
  repo: Repo,
  start = repo.spec.baseCommit,
): Promise<string> =>
  context.workspaces.withBranchLock(() => repo.branches.ensureLocal(campaignBranch(context), start));

/** Moves the campaign's branch to the newest commit of the base, and returns false if something has landed on it. */
export async function catchUpWithBase(context: Context, repo: Repo): Promise<boolean> {
  const branch = campaignBranch(context);
  const baseBranch = isUnderCampaign(context.work) ? repo.spec.campaignBase : repo.spec.base;
  if (!baseBranch) return false;
  return context.workspaces.withBranchLock(async () => {
    const base = await repo.branches.fetchBase(baseBranch);
    const tip = await repo.branches.ensureLocal(branch, base);
    if (!(await repo.commits.contains(base, tip))) return false;
    if (tip !== base) await repo.branches.writeLocal(base, branch);
    return true;
  });
}

/**
 * Moves the campaign's branch to checked work, in every changed repo. `from` is where the work found the branch.
 * If a tip has moved since, even backwards, it moves none.
 */
export function landOnCampaignBranch(context: Context, { states, changed }: Change, from: Heads): Promise<Delivery> {
  const branch = campaignBranch(context);
  const landings = changed.map((name) => ({ repo: context.repo(name), ...stateOf(states, name) }));

  const landAll = async (): Promise<Delivery> => {
    const due = [];
    for (const { repo, base, head } of landings) {
      const tip = await repo.branches.ensureLocal(branch, base);
      if (await repo.commits.contains(tip, head)) continue;
      if (tip !== from[repo.name]) return "outdated";
      due.push({ repo, head, tip });
    }
    for (const { repo, head, tip } of due) {
      // This is a fast-forward, unless the base was force-pushed and the branch was rebuilt on it.
      const isRebuilt = !(await repo.commits.contains(head, tip));
      if (isRebuilt) await repo.keep("replaced", tip);
      await repo.branches.writeLocal(head, branch, { replace: isRebuilt });
      // The clone then knows the new tip, and can restore it if the user deletes the branch.
      await repo.branches.ensureLocal(branch, head);
    }
    return "delivered";
  };

  const record = (delivery: Delivery) => {
    // Landing is a child's delivery. The campaign's own is its pull request.
    if (delivery === "outdated" || !isUnderCampaign(context.work)) return;
    for (const { repo, head } of landings) context.store.markDelivered({ repo: repo.name, name: branch, commit: head });
  };
  return context.step("land", Delivery, () => context.workspaces.withBranchLock(landAll), record);
}
