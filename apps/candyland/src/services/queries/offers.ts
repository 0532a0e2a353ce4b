import type { CheckResult, Offer, OfferedCommit, Review, ReviewNote } from "@candyland/contracts";
import { intendedBranch } from "../../flows/shared/delivery/published-branch.ts";
import { standingNotes } from "../../flows/shared/pr-text/review-notes.ts";
import { CampaignStore } from "../../store/scoped/campaign-store.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { Store } from "../../store/store.ts";
import type { RepoRow } from "../../store/tables/repos.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { awaitingApproval, offerSummary } from "../../store/views/offers.ts";
import { proposedPrOf } from "../../store/views/records.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { movedBranches } from "../takeover/users-commits.ts";

/** All that approving the work would deliver: its own offer, and those of the work under it. */
export const offersOf = (deps: RepoNeeds, work: WorkRow): Promise<Offer[]> =>
  Promise.all(awaitingApproval(deps.store, work).map((waiting) => offerOf(deps, waiting)));

/** Every row that a round changes is read before git is asked, so that an offer never mixes two rounds. */
async function offerOf(deps: RepoNeeds, work: WorkRow): Promise<Offer> {
  const { store } = deps;
  const { spec, workspaces } = openRepos(deps, work);
  const rows = store.repos.ofWork(work.id);
  const commits = workspaces.repos.map(async (repo): Promise<OfferedCommit[]> => {
    const row = rows.find(({ name }) => name === repo.name);
    if (!row?.offered || row.offered === row.baseCommit) return [];
    const stored = {
      repo: repo.name,
      commit: row.offered,
      branch: intendedBranch({ id: work.id, work, spec, store: new WorkStore(store, work) }, repo),
      destination: repo.spec.destination,
      notes: reviewNotes(store, work, repo.name),
      pr: proposedPrOf(row) ?? null,
    };
    const checks = finalChecks(store, row, row.offered, await repo.commits.treeOf(row.offered));
    return [{ ...stored, checks, message: await repo.commits.messageOf(row.offered) }];
  });
  return {
    ...offerSummary(store, work),
    reviewSummary: store.results.reviews(work.id).at(-1)?.summary ?? null,
    commits: (await Promise.all(commits)).flat(),
    branchesAhead: (await movedBranches(deps, work)).map(({ name }) => name),
  };
}

/**
 * A result holds for every commit with the same tree. Only a check that ran as on a fresh clone has conditions, and the
 * others are those of tasks and of agents. Results stored by 0.1.0 have none, so those of the repo's checks stand in.
 */
function finalChecks(store: Store, { workId, name, checks }: RepoRow, commit: string, tree: string): CheckResult[] {
  const newestFirst = store.results.checksOfTree(workId, name, tree);
  const onHead = newestFirst.filter(({ onBase }) => !onBase).reverse();
  const fresh = onHead.filter(({ conditions }) => conditions !== null);
  const final = fresh.length > 0 ? fresh : onHead.filter(({ command }) => checks.includes(command));
  const newest = new Map(final.map((check) => [check.command, check]));
  return [...newest.values()].map(({ repo, command, status, output, baseOutput }) => ({
    repo,
    command,
    commit,
    status,
    output,
    baseOutput: baseOutput ?? undefined,
  }));
}

/** A campaign's code was reviewed in its runs. */
function reviewNotes(store: Store, work: WorkRow, repo: string): ReviewNote[] {
  const landed = work.kind === "campaign" ? new CampaignStore(store, work).landedRuns() : [];
  const reviewed: Review[][] = [
    ...landed.filter(({ repos }) => repos.includes(repo)).map(({ reviews }) => reviews),
    store.results.reviews(work.id).filter(({ heads }) => repo in heads),
  ];
  return reviewed.flatMap((reviews) => standingNotes(reviews, repo));
}
