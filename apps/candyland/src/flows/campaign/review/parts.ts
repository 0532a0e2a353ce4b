import type { Assessment, Commitment, PlannedChild, Proof } from "@candyland/contracts";
import { binds } from "../../shared/evidence/commitments.ts";
import { counts } from "../../shared/evidence/strength.ts";

/** What came of one child of a campaign's plan. */
export interface ChildResult {
  /** The number of the plan that it comes from. */
  round: number;
  planned: PlannedChild;
  /** One for each of its runs that landed. */
  assessments: Assessment[];
  /** The repos that it was allowed to change. */
  writable: string[];
  touchesProgram: boolean;
  /** Whether at most strings have changed in program source. */
  mayBeWording: boolean;
  /** Whether it is a quest that gave up some of its items. */
  hasItemsLeft: boolean;
}

/** What one child did for one of the campaign's commitments. */
export interface Part extends ChildResult {
  /** The repos in which the part may lie. */
  repos: string[];
  isUnproved: boolean;
  proofs: Proof[];
}

const isProved = ({ strength }: Proof) => strength === "proved";

const isTextAsPlanned = ({ planned, mayBeWording }: ChildResult) => planned.textOnly === true && mayBeWording;

export const partsOf = (commitment: Commitment, children: ChildResult[]): Part[] =>
  children.filter(({ planned }) => planned.commitments.includes(commitment.id)).map((one) => partOf(commitment, one));

/** Whatever kinds the child's own planners chose, only the campaign's plan can excuse it from a proof. */
function partOf(commitment: Commitment, child: ChildResult): Part {
  const { planned, assessments, hasItemsLeft } = child;
  const ofRuns = assessments.map((assessment) => partOfRun(commitment, planned.commitments, assessment));
  const proofs = ofRuns.flatMap(({ proofs }) => proofs);
  const owesProof = (commitment.kind ?? "behaviour") === "behaviour" && !isTextAsPlanned(child);
  const hasProved = !hasItemsLeft && proofs.some(isProved);
  const isUnproved = ofRuns.some(({ isUnproved }) => isUnproved) || (owesProof && !hasProved);
  const repos = child.writable.filter((repo) => binds(commitment, repo));
  return { ...child, repos, isUnproved, proofs };
}

/** A run's commitment is a part of the campaign's one with the same id, or else of each that the run serves. */
function partOfRun({ id, kind }: Commitment, served: string[], { commitments, proofs, verdicts }: Assessment) {
  const hasSameId = commitments.some((own) => own.id === id);
  const parts = commitments.filter((own) =>
    hasSameId ? own.id === id : !served.includes(own.id) && (own.kind === "preserve") === (kind === "preserve"),
  );
  const isPart = ({ commitmentId }: { commitmentId: string }, among = parts) =>
    among.some((own) => own.id === commitmentId);
  const needingProof = parts.filter((own) => own.kind !== "text");
  return {
    proofs: proofs.filter((proof) => isPart(proof)),
    isUnproved: verdicts.some((verdict) => isPart(verdict, needingProof) && verdict.strength === "none"),
  };
}

/** A later plan makes up for an unproved part only with a change that it proves, in each of the part's repos. */
function isMadeUpFor({ round, repos }: Part, parts: Part[]): boolean {
  const later = parts.filter((part) => part.round > round && !part.isUnproved && !isTextAsPlanned(part));
  const provedIn = later.flatMap(({ proofs }) => proofs.filter(counts)).map(({ repo }) => repo);
  return provedIn.length > 0 && repos.every((repo) => provedIn.includes(repo));
}

/**
 * Whether a proof on the whole campaign may show only some of a commitment's parts. If one child built all of it and
 * gave no proof, another agent's proof may still show it.
 */
export function isPartlyProved({ kind }: Commitment, parts: Part[]): boolean {
  const [unproved, ...more] = parts.filter((part) => part.isUnproved && !isMadeUpFor(part, parts));
  if (!unproved) return false;
  const hasOtherProof = parts.some(({ proofs }) => proofs.some(counts));
  return hasOtherProof || (kind === "behaviour" && (more.length > 0 || !unproved.touchesProgram));
}

/** For the intent reviewer and the pull request: the parts of a behaviour that no proof of their own shows. */
export function partWarnings({ id, kind }: Commitment, parts: Part[]): string[] {
  if (kind !== "behaviour") return [];
  return parts.flatMap((part) => {
    const { title, textOnly } = part.planned;
    if (!part.isUnproved) return part.proofs.some(counts) ? [] : `"${title}" was planned to change no code for ${id}.`;
    const surprise = textOnly && !part.mayBeWording ? " It was planned to change no code, but did." : "";
    const remedy = isMadeUpFor(part, parts) ? " A later plan was to make up for it." : "";
    return `"${title}" did not prove its part of ${id}.${surprise}${remedy}`;
  });
}
