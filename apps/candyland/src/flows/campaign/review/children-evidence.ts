import type { Assessment, Commitment } from "@candyland/contracts";
import { z } from "zod";
import type { CampaignContext } from "../../context.ts";
import { type Claim, StoredClaim } from "../../shared/evidence/observer.ts";
import { Account, accountsOf } from "../../shared/jobs/reviewer-brief.ts";

const ChildrenEvidence = z.object({
  claims: z.array(StoredClaim),
  accounts: z.array(Account),
});

interface LandedRun {
  /** The number of the plan that it comes from. */
  round: number;
  /** The ids of the campaign's commitments that it was to deliver. */
  served: string[];
  assessment: Assessment;
}

/** The proofs of the runs that have landed, each under the campaign's commitment that it serves, and their coders' accounts. */
export function readChildrenEvidence(campaign: CampaignContext, commitments: Commitment[]) {
  const { store } = campaign;
  return campaign.step("children-evidence", ChildrenEvidence, () => {
    const runs = store.landedRuns();
    const repaired = store.proofClaims();
    const claims = commitments.flatMap((commitment) => {
      const own = repaired.filter(({ commitmentId }) => commitmentId === commitment.id);
      const inherited = claimsFor(commitment, runs).filter(({ repo }) => !own.some((claim) => claim.repo === repo));
      return [...own, ...inherited];
    });
    const accounts = runs.flatMap(({ tasks }) => accountsOf(tasks));
    return { claims, accounts };
  });
}

/**
 * In each repo, the newest plan that brought a proof counts. If one of the newest runs left its share unproved, the others'
 * proofs show only a part of the commitment, and do not count.
 */
function claimsFor(commitment: Commitment, runs: LandedRun[]): Required<Claim>[] {
  const shares = runs.filter(({ served }) => served.includes(commitment.id)).map((run) => shareOf(commitment, run));
  const newest = Math.max(...shares.map(({ round }) => round));
  const isIncomplete = shares.some(({ round, isUnproved }) => round === newest && isUnproved);
  const proofs = shares.flatMap(({ round, proofs }) => proofs.map((proof) => ({ ...proof, round })));
  const claims = proofs
    .filter(({ repo, round }) => !proofs.some((later) => later.repo === repo && later.round > round))
    .filter(({ strength }) => !isIncomplete || strength === "none")
    .map(({ repo, command, files }) => ({ commitmentId: commitment.id, repo, command, files }));
  return [...new Map(claims.map((claim) => [JSON.stringify(claim), claim])).values()];
}

/** A run's commitment is a share of the campaign's one with the same id, or else of each that the run serves. */
function shareOf({ id, kind }: Commitment, { round, served, assessment }: LandedRun) {
  const hasOwn = assessment.commitments.some((own) => own.id === id);
  const shares = assessment.commitments.filter((own) =>
    hasOwn ? own.id === id : !served.includes(own.id) && (own.kind === "preserve") === (kind === "preserve"),
  );
  const isShare = ({ commitmentId }: { commitmentId: string }, among = shares) =>
    among.some((own) => own.id === commitmentId);
  const needingProof = shares.filter((own) => own.kind !== "text");
  return {
    round,
    proofs: assessment.proofs.filter((proof) => isShare(proof)),
    isUnproved: assessment.verdicts.some((verdict) => isShare(verdict, needingProof) && verdict.strength === "none"),
  };
}
