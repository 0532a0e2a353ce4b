import { z } from "zod";
import { Blocked } from "../../../errors.ts";
import { together } from "../../../together.ts";
import { type Change, type RepoState, stateOf } from "../../../workspace/repo-states.ts";
import type { Repo } from "../../../workspace/workspaces.ts";
import type { Context } from "../../context.ts";

/** `outdated` means that the base or the branch has moved since the work was checked, so it needs another pass. */
export const Delivery = z.enum(["delivered", "outdated"]);
export type Delivery = z.infer<typeof Delivery>;

/** A base that keeps moving into conflict holds delivery back this many times, and no more. */
export const MOST_CONFLICTS = 2;

/** Whether a base has since been rewritten or, if `checkConflicts`, has moved into conflict with the work. */
export function mustMergeBase(
  context: Context,
  { states, changed }: Change,
  checkConflicts: boolean,
): Promise<boolean> {
  return context.step("base-moved", z.boolean(), async () => {
    const bases = changed.map(async (repo) => ({ repo, commit: await context.repo(repo).branches.fetchBase() }));
    const moved = (await together(bases)).filter(({ repo, commit }) => commit !== stateOf(states, repo).base);
    for (const { repo, commit } of moved) {
      if (await isBaseRewritten(context, context.repo(repo), stateOf(states, repo), commit)) return true;
    }
    if (!checkConflicts) return false;

    const workspace = context.workspaces.forReading(`${context.key}/conflicts`, { states, extraCommits: moved });
    const conflicting = await together(moved.map(({ repo }) => workspace.conflictingCommits(repo)));
    await workspace.dispose();
    return conflicting.flat().length > 0;
  });
}

/** Whether publishing the work would bring back commits that have been taken out of its base. */
export async function isBaseRewritten(
  context: Context,
  repo: Repo,
  state: RepoState,
  fetched?: string,
): Promise<boolean> {
  const tip = fetched ?? (await repo.branches.fetchBase());
  if (tip === state.base || (await repo.commits.contains(tip, state.base))) return false;
  // What a pull request's own branch contains already could be taken back only by force.
  return !(context.spec.pr && state.onto && (await repo.commits.contains(state.onto, state.base)));
}

/** Work cannot leave a rewritten base behind while a branch that it has pushed still contains `oldBase`. */
export async function requireUnpushed(
  { spec, store }: Pick<Context, "spec" | "store">,
  repo: Repo,
  oldBase: string,
): Promise<void> {
  const branch = store.repo(repo.name)?.branch;
  const tip = branch && spec.deliver === "pr" && repo.spec.hosted ? await repo.branches.remoteTip(branch) : undefined;
  if (!tip || !(await repo.commits.contains(tip, oldBase))) return;
  throw new Blocked(
    "base-rewritten",
    `${repo.spec.base} of ${repo.name} was rewritten after ${branch} was pushed, so that branch holds commits which ` +
      `${repo.spec.base} has dropped. Candyland never forces a push. Delete ${branch} on the remote, then resume.`,
  );
}
