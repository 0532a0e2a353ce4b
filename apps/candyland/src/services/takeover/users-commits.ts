import { existsSync } from "node:fs";
import { isEnded } from "@candyland/contracts";
import { Refusal } from "../../errors.ts";
import { campaignBranchOf } from "../../lineage.ts";
import { awaitsApproval, type WorkRow } from "../../store/tables/work.ts";
import type { ClonedRepo } from "../../workspace/clone/cloned-repo.ts";
import { localBranches } from "../../workspace/git/branch-names.ts";
import { takeoverBranchOf } from "../../workspace/takeover/takeover-branch.ts";
import type { Needs } from "../dependencies.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";

type CommitNeeds = RepoNeeds & Needs<"lifecycle" | "supervisor">;

/** A local branch with commits that the work does not hold. */
interface MovedBranch {
  repo: ClonedRepo;
  name: string;
}

/** A run is taken over on the branch that `checkout` wrote, and a campaign on its own. */
export async function movedBranches(deps: RepoNeeds, work: WorkRow): Promise<MovedBranch[]> {
  const isCampaign = work.kind === "campaign";
  const moved: MovedBranch[] = [];
  for (const row of deps.store.repos.ofWork(work.id)) {
    const name = isCampaign ? campaignBranchOf(work) : takeoverBranchOf(row.takeover?.runId ?? work.id);
    const known = isCampaign ? awaitsApproval(work) && (row.head ?? row.start) : row.takeover?.commit;
    const repo = known && existsSync(row.path) && openRepos(deps, work).repos.find((repo) => repo.name === row.name);
    const tip = repo && (await localBranches(repo.checkout)).get(name);
    if (repo && tip && tip !== known) moved.push({ repo, name });
  }
  return moved;
}

/** Refuses an approval that would leave out what the user has committed. A campaign offers a move of its own branch again. */
export async function requireCommitsTakenIn(deps: CommitNeeds, target: WorkRow): Promise<void> {
  const refusal = ({ repo, name }: MovedBranch, remedy: string) =>
    new Refusal(
      "wrong-status",
      `${name} in ${repo.spec.path} has commits of yours that are not in what you would approve. ${remedy}`,
    );
  for (const work of [target, ...deps.lifecycle.descendants(target.id)].filter(awaitsApproval)) {
    const [moved] = work.kind === "run" ? await movedBranches(deps, work) : [];
    const resume = `\`detritus resume ${work.id}\` takes them in, and has them checked and reviewed.`;
    if (moved) throw refusal(moved, `${resume} To leave them out, rename or delete that branch.`);

    for (const run of work.kind === "campaign" ? deps.store.work.runsUnder(work.id) : []) {
      const [late] = await movedBranches(deps, run);
      const remedy = `Its run has ended, so put them on ${campaignBranchOf(work)}. Then rename or delete ${late?.name}.`;
      if (late) throw refusal(late, remedy);
    }
  }
}

/**
 * The held work under `target` that is past the point where it takes in the user's commits, and has some to take in.
 * A run that still builds comes to that point by itself.
 */
export async function withNewCommits(deps: CommitNeeds, target: WorkRow): Promise<WorkRow[]> {
  const isPastBuild = ({ id }: WorkRow) => deps.store.repos.ofWork(id).some(({ head }) => head !== null);
  const isHeld = (work: WorkRow) => awaitsApproval(work) || work.status === "paused" || work.status === "blocked";
  const found: WorkRow[] = [];
  for (const work of [target, ...deps.lifecycle.descendants(target.id)].filter(isHeld).filter(isPastBuild))
    if ((await movedBranches(deps, work)).length > 0) found.push(work);
  return found;
}

/** Has the work go on from its rows, which takes the commits in. Work that waited for approval then runs again. */
export function startOverWithCommits({ store, lifecycle, supervisor }: CommitNeeds, { id }: WorkRow): void {
  const work = store.work.get(id);
  if (isEnded(work.status)) return;
  store.work.outdateJournal(id);
  supervisor.startOver(id);
  if (awaitsApproval(work)) lifecycle.move(id, "running");
}
