import { branchPatternOf, defaultBranchName, fillBranchPattern } from "../../../config/settings/branch-name.ts";
import { idsOf, isUnderCampaign } from "../../../lineage.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";
import { campaignBranch } from "./campaign-branch.ts";

/** What a branch's name follows from. */
type Naming = Pick<Context, "id" | "work" | "spec" | "store">;

/** Whether the work's commit in this repo goes to a remote, and not just to a local branch. */
export const pushesTo = ({ spec, work }: Context, repo: Repo): boolean =>
  spec.deliver === "pr" && !isUnderCampaign(work) && repo.spec.hosted !== null;

/** The planner's subject makes a better name than the first words of an instruction, but a title of the user's comes first. */
function namedAfter({ id, store }: Naming, repo: Repo) {
  const { work, spec } = store.publisher();
  const planned = work.id === id && !spec.title ? store.repo(repo.name)?.commitSubject : undefined;
  return { id: work.id, title: planned ?? work.title };
}

/** The name that the user's `--branch` or the repo's pattern gives. Under a campaign, it is the campaign's. */
function chosenName(context: Naming, repo: Repo): string | undefined {
  const { spec } = context.store.publisher();
  const pattern = branchPatternOf(spec, repo.spec);
  return pattern && fillBranchPattern(pattern, namedAfter(context, repo), spec.issue?.number);
}

/** The branch that the work is meant for, as agents and hooks are told. */
export function intendedBranch(context: Naming, repo: Repo): string {
  const { work, spec } = context;
  const name = spec.pr?.branch ?? context.store.publishedBranch(repo.name) ?? chosenName(context, repo);
  return (
    name ?? (idsOf(work).campaignId ? campaignBranch(context) : defaultBranchName(namedAfter(context, repo), repo.spec))
  );
}

/**
 * The branch on which to publish `commit`. Work keeps a name that it has published. A name that the user chose may
 * have been taken since the launch, and then gets a number. Ask just before publishing; it is safe to repeat.
 */
export async function branchToPublish(context: Context, repo: Repo, commit: string): Promise<string> {
  const wanted = intendedBranch(context, repo);
  if (context.store.publishedBranch(repo.name) || !chosenName(context, repo)) return wanted;

  const hosted = pushesTo(context, repo) ? repo.spec.hosted : null;
  const tips = await repo.branchTips(hosted ? "remote" : "checkout");
  const isFree = async (name: string) => {
    if (name === repo.spec.base || name === repo.spec.defaultBranch) return false;
    // A crash can come between the push and its record.
    if (tips.has(name)) return tips.get(name) === commit;
    if ([...tips.keys()].some((other) => other.startsWith(`${name}/`))) return false;
    // The branch of a merged pull request is often deleted, and that pull request would be taken for this work's.
    return !(hosted && (await context.forge.findPr(hosted, name)));
  };

  let name = wanted;
  for (let number = 2; !(await isFree(name)); number++) name = `${wanted}-${number}`;
  if (name !== wanted) context.store.addNotice(`${repo.name}: the name ${wanted} is taken, so the branch is ${name}.`);
  return name;
}
