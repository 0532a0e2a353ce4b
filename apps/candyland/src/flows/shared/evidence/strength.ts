import { beforeAndAfter, type Proof, type Strength } from "@candyland/contracts";
import { binds } from "./commitments.ts";
import type { Observed } from "./observer.ts";

type ObservedCommitment = Observed["commitments"][number];

/** The repos in which a commitment needs evidence: its own, or else each that has changed. */
function reposBoundBy({ repo }: ObservedCommitment, { change }: Observed): string[] {
  if (repo) return [repo];
  return change.changed.length > 0 ? change.changed : Object.keys(change.states);
}

export const counts = ({ strength }: Proof): boolean => strength !== "none";

export const failsOnHead = (proof: Proof): boolean => beforeAndAfter(proof).after?.passed === false;

/** What running commands has shown of a commitment in one repo. */
export function strengthIn(repo: string, { id, kind }: ObservedCommitment, observed: Observed): Strength {
  const proofs = observed.proofs.filter((proof) => proof.commitmentId === id && proof.repo === repo);
  if (proofs.some(failsOnHead)) return "none";
  const wanted = kind === "preserve" ? "held" : "proved";
  const isShown =
    proofs.some(({ strength }) => strength === wanted) || (kind === "preserve" && observed.held.includes(repo));
  return isShown ? wanted : "none";
}

/** The repos in which a commitment lacks the proof that it needs. Text needs none. */
export function unprovedRepos(commitment: ObservedCommitment, observed: Observed): string[] {
  if (commitment.kind === "text") return [];
  const bound = reposBoundBy(commitment, observed);
  const lacking = bound.filter((repo) => strengthIn(repo, commitment, observed) === "none");
  // Where behaviour spans repos, one that changes only documents or data needs no proof of its own.
  const withPrograms = observed.withProgramChanges.filter((repo) => binds(commitment, repo));
  const isAnchored = commitment.kind === "behaviour" && (withPrograms.length > 0 || lacking.length < bound.length);
  return isAnchored ? lacking.filter((repo) => withPrograms.includes(repo)) : lacking;
}

/** The repos in which a text commitment has neither a quote nor a proof. `citedIn` are those in which it has a quote. */
export const uncitedRepos = (commitment: ObservedCommitment, observed: Observed, citedIn: string[]): string[] =>
  reposBoundBy(commitment, observed).filter(
    (repo) => !citedIn.includes(repo) && strengthIn(repo, commitment, observed) === "none",
  );

/** The strength of a commitment's evidence over all of its repos. It is `none` unless it is what the kind needs. */
export function strengthOf(commitment: ObservedCommitment, observed: Observed, citedIn: string[]): Strength {
  if (commitment.kind === "text") {
    if (uncitedRepos(commitment, observed, []).length === 0) return "proved";
    return uncitedRepos(commitment, observed, citedIn).length === 0 ? "cited" : "none";
  }
  if (unprovedRepos(commitment, observed).length > 0) return "none";
  return commitment.kind === "preserve" ? "held" : "proved";
}
