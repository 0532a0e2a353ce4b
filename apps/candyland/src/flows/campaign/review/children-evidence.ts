import type { Assessment, Commitment, Proof } from "@candyland/contracts";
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
  /** The campaign's child that it is, or whose quest launched it. */
  childId: string | null;
  /** The number of the plan that it comes from. */
  round: number;
  /** The ids of the campaign's commitments that it was to deliver. */
  served: string[];
  /** Whether the plan says that its part needs no proof. */
  isPlannedAsText: boolean;
  assessment: Assessment;
}

const isProved = ({ strength }: Pick<Proof, "strength">) => strength === "proved";

/** The proofs of the runs that have landed, each under the campaign's commitment that it serves, and their coders' accounts. */
export function readChildrenEvidence(campaign: CampaignContext, commitments: Commitment[]) {
  const { store } = campaign;
  return campaign.step("children-evidence", ChildrenEvidence, () => {
    const runs = store.landedRuns();
    const hasAnyProof = (child: string | null) =>
      runs.some(({ childId, assessment }) => childId === child && assessment.proofs.some(isProved));
    const repaired = store.proofClaims();
    const evidence = commitments.map((commitment) => {
      const own = repaired.filter(({ commitmentId }) => commitmentId === commitment.id);
      const { claims, isPartlyProved } = evidenceFor(commitment, runs);
      const inherited = claims.filter(({ repo }) => !own.some((claim) => claim.repo === repo));
      return { id: commitment.id, claims: [...own, ...inherited], isPartlyProved };
    });
    return {
      claims: evidence.flatMap(({ claims }) => claims),
      partlyProved: evidence.flatMap(({ id, isPartlyProved }) => (isPartlyProved ? id : [])),
      observations: runs.flatMap((run) => (hasAnyProof(run.childId) ? [] : (textOnlyWarning(run, commitments) ?? []))),
      accounts: runs.flatMap(({ tasks }) => accountsOf(tasks)),
    };
  });
}

/** In each repo, the newest plan that brought a proof counts. So does a share that one of the newest runs left unproved. */
function evidenceFor(commitment: Commitment, runs: LandedRun[]) {
  const commitmentId = commitment.id;
  const shares = runs.filter(({ served }) => served.includes(commitmentId)).map((run) => shareOf(commitment, run));
  const all = shares.flatMap(({ round, proofs }) => proofs.map((proof) => ({ ...proof, round })));
  const proofs = all.filter(({ repo, round }) => !all.some((later) => later.repo === repo && later.round > round));
  const claims = proofs.map(({ repo, command, files }) => ({ commitmentId, repo, command, files }));

  // A later plan takes over what an earlier one left unproved, but not by adding only text.
  const newest = Math.max(...shares.flatMap(({ round, isPlannedAsText }) => (isPlannedAsText ? [] : round)));
  const hasProved = (child: string | null) =>
    shares.some(({ childId, proofs }) => childId === child && proofs.some(isProved));
  const hasUnprovedShare = shares.some(
    ({ round, childId, isUnproved, owesProof }) =>
      round >= newest && (isUnproved || (owesProof && !hasProved(childId))),
  );
  return {
    claims: [...new Map(claims.map((claim) => [JSON.stringify(claim), claim])).values()],
    isPartlyProved: hasUnprovedShare && proofs.some(({ strength }) => strength !== "none"),
  };
}

/** It is given even where the plan asked for text, since that is only an agent's word. */
function textOnlyWarning({ title, served, assessment }: LandedRun, commitments: Commitment[]): string | undefined {
  const owed = commitments.filter(({ id, kind }) => served.includes(id) && kind === "behaviour");
  const delivered = assessment.commitments.filter(({ kind }) => kind !== "preserve");
  if (owed.length === 0 || delivered.length === 0 || delivered.some(({ kind }) => kind !== "text")) return undefined;
  const ids = listOf(owed.map(({ id }) => id));
  return `"${title}" was to build a part of the behaviour ${ids}, and delivered only text. No proof shows that part.`;
}

/** A run's commitment is a share of the campaign's one with the same id, or else of each that the run serves. */
function shareOf({ id, kind = "behaviour" }: Commitment, run: LandedRun) {
  const { round, childId, served, isPlannedAsText, assessment } = run;
  const hasOwn = assessment.commitments.some((own) => own.id === id);
  const shares = assessment.commitments.filter((own) =>
    hasOwn ? own.id === id : !served.includes(own.id) && (own.kind === "preserve") === (kind === "preserve"),
  );
  const isShare = ({ commitmentId }: { commitmentId: string }, among = shares) =>
    among.some((own) => own.id === commitmentId);
  const needingProof = shares.filter((own) => own.kind !== "text");
  return {
    round,
    childId,
    isPlannedAsText,
    proofs: assessment.proofs.filter((proof) => isShare(proof)),
    isUnproved: assessment.verdicts.some((verdict) => isShare(verdict, needingProof) && verdict.strength === "none"),
    /** Whatever kinds the run's own planner chose, only the campaign's plan can excuse it from a proof. */
    owesProof: kind === "behaviour" && !isPlannedAsText,
  };
}
