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

/**
 * At L2, returns only once a person has approved the tree of each of these commits, or has said more than the review
 * has `heard`. An approval from before their last words does not count.
 */
export async function awaitApproval(
  context: Context,
  heads: Heads,
  heard: number,
  withheld: string[] = [],
): Promise<void> {
  if (!needsApproval(context)) return;
  const offers = await Promise.all(
    Object.entries(heads).map(async ([repo, commit]) => ({
      repo,
      commit,
      tree: await context.repo(repo).commits.treeOf(commit),
    })),
  );
  const { told } = context.store;
  const isCurrent = () => !told.hasMoreThan(heard);
  const areApproved = async () => {
    const since = told.all().at(-1)?.at;
    const answers = offers.map(({ repo, tree }) => isApproved(context, context.repo(repo), tree, since));
    return (await Promise.all(answers)).every(Boolean);
  };

  // The stored approvals decide, not the journal: being resumed does not mean that the work was approved.
  for (let request = 1; !(await areApproved()) && isCurrent(); request++) {
    const offer = () => context.store.offerForApproval(offers);
    await context.hold(`approval-${request}`, "needs-approval", whyWaiting(withheld), offer, isCurrent);
  }
}

/** Whatever publishes a commit calls this first. It throws if the work needs an approval that the commit's tree lacks. */
export async function requireApproval(context: Context, repo: Repo, commit: string): Promise<void> {
  if (!needsApproval(context) || (await isApproved(context, repo, await repo.commits.treeOf(commit)))) return;
  throw new Error(`Nobody has approved the tree of ${commit} in ${repo.name}, so it was not delivered.`);
}

async function isApproved({ store }: Context, { name, commits }: Repo, tree: string, since = ""): Promise<boolean> {
  const approved = store
    .approvals(name)
    .filter(({ at }) => at > since)
    .map((approval) => approval.tree ?? commits.treeOf(approval.commit));
  return (await Promise.all(approved)).includes(tree);
}
