import type { Assessment, Commitment, PlannedChild, Proof } from "@candyland/contracts";
import { z } from "zod";
import { listOf } from "../../../text/strings.ts";
import type { CampaignContext } from "../../context.ts";
import { StoredClaim } from "../../shared/evidence/observer.ts";
import { Account, accountsOf } from "../../shared/jobs/reviewer-brief.ts";

const ChildrenEvidence = z.object({
  claims: z.array(StoredClaim),
  partlyProved: z.array(z.string()),
  observations: z.array(z.string()),
  accounts: z.array(Account),
});

interface LandedRun {
  title: string;
  assessment: Assessment;
}

/** A run or a quest of the campaign's plan, with the runs of it that have landed. */
interface LandedChild {
  /** The number of the plan that it comes from. */
  round: number;
  planned: Pick<PlannedChild, "commitments" | "textOnly">;
  runs: LandedRun[];
}

const isProved = ({ strength }: Proof) => strength === "proved";

/** The proofs of the runs that have landed, each under the campaign's commitment that it serves, and their coders' accounts. */
export function readChildrenEvidence(campaign: CampaignContext, commitments: Commitment[]) {
  const { store } = campaign;
  return campaign.step("children-evidence", ChildrenEvidence, () => {
    const children = store.landedChildren();
    const repaired = store.proofClaims();
    const evidence = commitments.map((commitment) => {
      const own = repaired.filter(({ commitmentId }) => commitmentId === commitment.id);
      const { claims, isPartlyProved } = evidenceFor(commitment, children);
      const inherited = claims.filter(({ repo }) => !own.some((claim) => claim.repo === repo));
      return { id: commitment.id, claims: [...own, ...inherited], isPartlyProved };
    });
    return {
      claims: evidence.flatMap(({ claims }) => claims),
      partlyProved: evidence.flatMap(({ id, isPartlyProved }) => (isPartlyProved ? id : [])),
      observations: children.flatMap((child) => textOnlyWarnings(child, commitments)),
      accounts: children.flatMap(({ runs }) => runs).flatMap(({ tasks }) => accountsOf(tasks)),
    };
  });
}

/** In each repo, the newest plan that brought a proof counts. So does a share that one of the newest children left unproved. */
function evidenceFor(commitment: Commitment, children: LandedChild[]) {
  const commitmentId = commitment.id;
  const serving = children.filter(({ planned }) => planned.commitments.includes(commitmentId));
  const shares = serving.map((child) => ({ round: child.round, ...shareOfChild(commitment, child) }));
  const all = shares.flatMap(({ round, proofs }) => proofs.map((proof) => ({ ...proof, round })));
  const proofs = all.filter(({ repo, round }) => !all.some((later) => later.repo === repo && later.round > round));
  const claims = proofs.map(({ repo, command, files }) => ({ commitmentId, repo, command, files }));

  // A later plan takes over what an earlier one left unproved, but not by adding only text.
  const newest = Math.max(...serving.flatMap(({ round, planned }) => (planned.textOnly ? [] : round)));
  const hasUnprovedShare = shares.some(({ round, isUnproved }) => round >= newest && isUnproved);
  return {
    claims: [...new Map(claims.map((claim) => [JSON.stringify(claim), claim])).values()],
    isPartlyProved: hasUnprovedShare && proofs.some(({ strength }) => strength !== "none"),
  };
}

/** Whatever kinds the child's own planners chose, only the campaign's plan can excuse it from a proof. */
function shareOfChild(commitment: Commitment, { planned, runs }: LandedChild) {
  const shares = runs.map(({ assessment }) => shareOfRun(commitment, planned.commitments, assessment));
  const proofs = shares.flatMap(({ proofs }) => proofs);
  const owesProof = (commitment.kind ?? "behaviour") === "behaviour" && !planned.textOnly;
  return { proofs, isUnproved: shares.some(({ isUnproved }) => isUnproved) || (owesProof && !proofs.some(isProved)) };
}

/** A run's commitment is a share of the campaign's one with the same id, or else of each that the run serves. */
function shareOfRun({ id, kind }: Commitment, served: string[], { commitments, proofs, verdicts }: Assessment) {
  const hasOwn = commitments.some((own) => own.id === id);
  const shares = commitments.filter((own) =>
    hasOwn ? own.id === id : !served.includes(own.id) && (own.kind === "preserve") === (kind === "preserve"),
  );
  const isShare = ({ commitmentId }: { commitmentId: string }, among = shares) =>
    among.some((own) => own.id === commitmentId);
  const needingProof = shares.filter((own) => own.kind !== "text");
  return {
    proofs: proofs.filter((proof) => isShare(proof)),
    isUnproved: verdicts.some((verdict) => isShare(verdict, needingProof) && verdict.strength === "none"),
  };
}

/** They are given even where the plan asked for text, since that is only an agent's word. */
function textOnlyWarnings({ planned, runs }: LandedChild, commitments: Commitment[]): string[] {
  const owed = commitments.filter(({ id, kind }) => planned.commitments.includes(id) && kind === "behaviour");
  if (owed.length === 0 || runs.some(({ assessment }) => assessment.proofs.some(isProved))) return [];
  const ids = listOf(owed.map(({ id }) => id));
  return runs
    .filter(deliveredOnlyText)
    .map(
      ({ title }) =>
        `"${title}" was to build a part of the behaviour ${ids}, and delivered only text. No proof shows that part.`,
    );
}

function deliveredOnlyText({ assessment }: LandedRun): boolean {
  const delivered = assessment.commitments.filter(({ kind }) => kind !== "preserve");
  return delivered.length > 0 && delivered.every(({ kind }) => kind === "text");
}
