import { binds, type JudgedCommitment, withVerdict } from "../../shared/evidence/commitments.ts";
import { ancestorsOf, inDependencyOrder } from "../../shared/graph.ts";
import { awaitsBlocked, type BlockedRepo } from "../blocked-repos.ts";
import type { JudgedBranches } from "../review/review.ts";
import { type Child, dependenciesOf, lastToServe } from "../state.ts";

/** What goes out of a judged campaign, and what does not. */
export interface DeliveryPlan {
  missed: JudgedCommitment[];
  /** Children that did not land whole, and whose commitments no later child took over. */
  leftOut: Child[];
  blocked: BlockedRepo[];
  /** Repos that are blocked, or have a missed commitment that nothing excuses. They get no pull request. */
  withheld: string[];
  /** The repos that get one, in the order to merge them. */
  delivered: RepoDelivery[];
}

export interface RepoDelivery {
  repo: string;
  /** Its missed commitments, which a cap has cut short or which it shares with a blocked repo. */
  notBuilt: JudgedCommitment[];
  needsWithheld: string[];
}

/** `librariesOf` gives the repos whose packages a repo depends on. `withdrawn` are the ids of withdrawn commitments. */
export function planDelivery(
  judged: JudgedBranches,
  repos: string[],
  children: Child[],
  librariesOf: (repo: string) => string[],
  withdrawn: string[] = [],
): DeliveryPlan {
  const { blocked } = judged;
  const missed = withVerdict(judged.assessment, "missed");
  const missedIn = (repo: string) => missed.filter((commitment) => binds(commitment, repo));
  const wasCut = ({ id }: JudgedCommitment) => lastToServe(id, children).some(({ state }) => state === "cut");
  const isExcused = (commitment: JudgedCommitment) => wasCut(commitment) || awaitsBlocked(commitment, blocked);
  const withheld = repos.filter((repo) => awaitsBlocked({ repo }, blocked) || !missedIn(repo).every(isExcused));

  const changedLibrariesOf = (repo: string) => librariesOf(repo).filter((library) => judged.changed.includes(library));
  const graph = repos.map((repo) => ({
    id: repo,
    deps: [...reposNeededBy(repo, children), ...changedLibrariesOf(repo)],
  }));
  const delivered = inDependencyOrder(graph)
    .filter(({ id }) => judged.changed.includes(id) && !withheld.includes(id))
    .map(({ id }) => ({
      repo: id,
      notBuilt: missedIn(id),
      needsWithheld: withheld.filter((other) => ancestorsOf(id, graph).has(other)),
    }));
  const leftOut = children.filter((child) => isLeftOut(child, children) && !isWithdrawn(child, withdrawn));
  return { missed, leftOut, blocked, withheld, delivered };
}

/** One repo needs another if one of its children depended on one of the other's. */
function reposNeededBy(repo: string, children: Child[]): string[] {
  const own = children.filter(({ planned, state }) => planned.repo === repo && state !== "replaced");
  return own
    .flatMap((child) => dependenciesOf(child, children).flatMap(({ planned }) => planned.repo ?? []))
    .filter((other) => other !== repo);
}

const isWithdrawn = ({ planned: { commitments } }: Child, withdrawn: string[]): boolean =>
  commitments.length > 0 && commitments.every((id) => withdrawn.includes(id));

function isLeftOut({ state, round, planned, undone }: Child, children: Child[]): boolean {
  const later = children.filter((other) => other.round > round);
  const isTakenOver =
    later.length > 0 &&
    planned.commitments.every((id) => later.some((other) => other.planned.commitments.includes(id)));
  return (state === "failed" || state === "skipped" || state === "cut" || undone !== undefined) && !isTakenOver;
}
