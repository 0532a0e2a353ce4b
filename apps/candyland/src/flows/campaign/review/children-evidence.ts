import type { Assessment, Commitment } from "@candyland/contracts";
import { z } from "zod";
import { listOf } from "../../../text/strings.ts";
import type { CampaignContext } from "../../context.ts";
import { StoredClaim } from "../../shared/evidence/observer.ts";
import { UnprovedShare } from "../../shared/evidence/proof-scope.ts";
import { Account, accountsOf } from "../../shared/jobs/reviewer-brief.ts";

const ChildrenEvidence = z.object({
  claims: z.array(StoredClaim),
  unprovedShares: z.array(UnprovedShare),
  observations: z.array(z.string()).default([]),
  accounts: z.array(Account),
});

interface LandedRun {
  title: string;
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
    const evidence = commitments.map((commitment) => {
      const own = repaired.filter(({ commitmentId }) => commitmentId === commitment.id);
      const { claims, unprovedShares } = evidenceFor(commitment, runs);
      const inherited = claims.filter(({ repo }) => !own.some((claim) => claim.repo === repo));
      return { claims: [...own, ...inherited], unprovedShares };
    });
    return {
      claims: evidence.flatMap(({ claims }) => claims),
      unprovedShares: evidence.flatMap(({ unprovedShares }) => unprovedShares),
      observations: runs.flatMap((run) => textOnlyWarning(run, commitments) ?? []),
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

  const newest = Math.max(...shares.map(({ round }) => round));
  const isPartlyProved = proofs.some(({ strength }) => strength !== "none");
  const unproved = shares.flatMap(({ round, unproved }) => (round === newest && isPartlyProved ? unproved : []));
  return {
    claims: [...new Map(claims.map((claim) => [JSON.stringify(claim), claim])).values()],
    unprovedShares: unproved.map((commands) => ({ commitmentId, commands })),
  };
}

/** Text may be all that the run's part needed, which only a reader can tell. */
function textOnlyWarning({ title, served, assessment }: LandedRun, commitments: Commitment[]): string | undefined {
  const owed = commitments.filter(({ id }) => served.includes(id));
  const isAll = (some: Commitment[], wanted: Commitment["kind"]) =>
    some.length > 0 && some.every(({ kind }) => kind === wanted);
  const changing = owed.filter(({ kind }) => kind !== "preserve");
  const delivered = assessment.commitments.filter(({ kind }) => kind !== "preserve");
  if (!isAll(changing, "behaviour") || !isAll(delivered, "text")) return undefined;
  const ids = listOf(changing.map(({ id }) => id));
  return `"${title}" was to build a part of the behaviour ${ids}, and delivered only text. No proof shows that part.`;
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
    /** For each share that is unproved, the commands that were tried for it. */
    unproved: assessment.verdicts
      .filter((verdict) => isShare(verdict, needingProof) && verdict.strength === "none")
      .map(({ commitmentId }) =>
        assessment.proofs.flatMap((proof) =>
          proof.commitmentId === commitmentId && proof.strength === "none" ? proof.command : [],
        ),
      ),
  };
}
