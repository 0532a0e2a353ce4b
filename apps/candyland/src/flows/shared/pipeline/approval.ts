import type { Reason } from "@candyland/contracts";
import type { Heads } from "../../../config/settings/spec.ts";
import { isUnderCampaign } from "../../../lineage.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";

function whyWaiting(withheld: string[]): Reason {
  const leftOut =
    withheld.length > 0 ? ` It leaves out ${withheld.join(", ")}, where it is blocked or incomplete.` : "";
  return {
    code: "approval",
    message: `The work is checked and reviewed.${leftOut} Nothing is pushed until you approve it.`,
  };
}

/** Under a campaign, only the campaign is approved. A single agent's work goes no further than a local branch. */
export const needsApproval = ({ work }: Context): boolean =>
  work.autonomyLevel === "L2" && !isUnderCampaign(work) && work.mode !== "solo";

/** At L2, returns only once a person has approved the tree of each of these commits. */
export async function awaitApproval(context: Context, heads: Heads, withheld: string[] = []): Promise<void> {
  if (!needsApproval(context)) return;
  const offers = await Promise.all(
    Object.entries(heads).map(async ([repo, commit]) => ({
      repo,
      commit,
      tree: await context.repo(repo).commits.treeOf(commit),
    })),
  );
  const areApproved = async () => {
    const answers = offers.map(({ repo, tree }) => isApproved(context, context.repo(repo), tree));
    return (await Promise.all(answers)).every(Boolean);
  };

  // The stored approvals decide, not the journal: being resumed does not mean that the work was approved.
  for (let request = 1; !(await areApproved()); request++) {
    await context.hold(`approval-${request}`, "needs-approval", whyWaiting(withheld), () =>
      context.store.offerForApproval(offers),
    );
  }
}

/** Whatever publishes a commit calls this first. It throws if the work needs an approval that the commit's tree lacks. */
export async function requireApproval(context: Context, repo: Repo, commit: string): Promise<void> {
  if (!needsApproval(context) || (await isApproved(context, repo, await repo.commits.treeOf(commit)))) return;
  throw new Error(`Nobody has approved the tree of ${commit} in ${repo.name}, so it was not delivered.`);
}

async function isApproved({ store }: Context, { name, commits }: Repo, tree: string): Promise<boolean> {
  const approved = store.approvals(name).map((approval) => approval.tree ?? commits.treeOf(approval.commit));
  return (await Promise.all(approved)).includes(tree);
}
