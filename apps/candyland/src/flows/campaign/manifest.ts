import { ancestorsOf, inDependencyOrder } from "../graph.ts";
import { type Child, dependenciesOf, lastToServe } from "./children.ts";
import { type Judged, type Judgement, judgedAs } from "./judgements.ts";

/** What goes out of a judged campaign, and what does not. */
export interface Manifest {
  missed: Judgement[];
  partial: Judgement[];
  /** Children that did not land whole, and whose commitments no later child took over. */
  leftOut: Child[];
  /** Repos with a missed commitment that no cap excuses. They get no pull request. */
  withheld: string[];
  /** In the order to merge them. */
  shipped: { repo: string; cutShort: Judgement[]; needsWithheld: string[] }[];
}

export function manifestOf(
  judged: Pick<Judged, "brief" | "verdicts" | "changed">,
  repos: string[],
  children: Child[],
): Manifest {
  const missed = judgedAs(judged, "missed");
  const missedIn = (repo: string) => missed.filter((commitment) => (commitment.repo ?? repo) === repo);
  const wasCut = ({ id }: Judgement) => lastToServe(id, children).some(({ state }) => state === "cut");
  const withheld = repos.filter((repo) => !missedIn(repo).every(wasCut));

  const graph = repos.map((repo) => ({ id: repo, deps: reposNeededBy(repo, children) }));
  const shipped = inDependencyOrder(graph)
    .filter(({ id }) => judged.changed.includes(id) && !withheld.includes(id))
    .map(({ id }) => ({
      repo: id,
      cutShort: missedIn(id),
      needsWithheld: withheld.filter((other) => ancestorsOf(id, graph).has(other)),
    }));
  return {
    missed,
    partial: judgedAs(judged, "partial"),
    leftOut: children.filter((child) => isLeftOut(child, children)),
    withheld,
    shipped,
  };
}

/** One repo needs another if one of its children depended on one of the other's. */
function reposNeededBy(repo: string, children: Child[]): string[] {
  const own = children.filter(({ planned, state }) => planned.repo === repo && state !== "replaced");
  return own
    .flatMap((child) => dependenciesOf(child, children).flatMap(({ planned }) => planned.repo ?? []))
    .filter((other) => other !== repo);
}

function isLeftOut({ state, round, planned, shortfall }: Child, children: Child[]): boolean {
  const later = children.filter((other) => other.round > round);
  const isTakenOver =
    later.length > 0 &&
    planned.commitments.every((id) => later.some((other) => other.planned.commitments.includes(id)));
  return (state === "failed" || state === "skipped" || state === "cut" || shortfall !== undefined) && !isTakenOver;
}
