import type { Assessment, Commitment, PlannedChild, Proof } from "@candyland/contracts";

/** What came of one child of a campaign's plan. */
export interface ChildResult {
  /** The number of the plan that it comes from. */
  round: number;
  planned: PlannedChild;
  /** One for each of its runs that landed. */
  assessments: Assessment[];
  /** Whether it changed more than wording in program source. */
  hasChangedCode: boolean;
  /** Whether it is a quest that gave up some of its items. */
  hasItemsLeft: boolean;
}

/** What one child did for one of the campaign's commitments. */
export interface Part extends Pick<ChildResult, "round" | "hasChangedCode"> {
  title: string;
  /** It was planned as text and stayed text, so it needs no proof. */
  isText: boolean;
  isUnproved: boolean;
  proofs: Proof[];
}

export const counts = ({ strength }: Proof): boolean => strength !== "none";

export const partsOf = (commitment: Commitment, children: ChildResult[]): Part[] =>
  children.filter(({ planned }) => planned.commitments.includes(commitment.id)).map((one) => partOf(commitment, one));

/** Whatever kinds the child's own planners chose, only the campaign's plan can excuse it from a proof. */
function partOf(commitment: Commitment, child: ChildResult): Part {
  const { round, planned, assessments, hasChangedCode, hasItemsLeft } = child;
  const ofRuns = assessments.map((assessment) => partOfRun(commitment, planned.commitments, assessment));
  const proofs = ofRuns.flatMap(({ proofs }) => proofs);
  const isText = planned.textOnly === true && !hasChangedCode;
  const owesProof = (commitment.kind ?? "behaviour") === "behaviour" && !isText;
  const hasProved = !hasItemsLeft && proofs.some(({ strength }) => strength === "proved");
  const isUnproved = ofRuns.some(({ isUnproved }) => isUnproved) || (owesProof && !hasProved);
  return { title: planned.title, round, hasChangedCode, isText, isUnproved, proofs };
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

/** A later plan takes over what an earlier one left unproved, but not by adding only text. */
const isTakenOver = ({ round }: Part, parts: Part[]) => parts.some((later) => later.round > round && !later.isText);

/**
 * Whether a proof on the whole campaign may show only some of a commitment's parts. If one child built all of it and
 * gave no proof, another agent's proof may still show it.
 */
export function isPartlyProved({ kind }: Commitment, parts: Part[]): boolean {
  const unproved = parts.filter((part) => part.isUnproved && !isTakenOver(part, parts));
  if (unproved.length === 0) return false;
  const hasOtherProof = parts.some(({ proofs }) => proofs.some(counts));
  return hasOtherProof || (kind === "behaviour" && (unproved.length > 1 || !unproved[0]?.hasChangedCode));
}

/** For the intent reviewer and the pull request: the parts of a behaviour that no proof of their own shows. */
export function partWarnings({ id, kind }: Commitment, parts: Part[]): string[] {
  if (kind !== "behaviour") return [];
  return parts.flatMap((part) => {
    const unproved = `"${part.title}" did not prove its part of ${id}.`;
    if (part.isUnproved) return isTakenOver(part, parts) ? `${unproved} A later plan was to make up for it.` : unproved;
    return part.proofs.some(counts) ? [] : `"${part.title}" was planned as text, so it gave no proof for ${id}.`;
  });
}
