import type { Commitment, Proof } from "@candyland/contracts";
import { z } from "zod";
import type { ChildRow, LandedRun } from "../../../store/scoped/campaign-store.ts";
import { together } from "../../../together.ts";
import { type RepoStates, stateOf } from "../../../workspace/repo-states.ts";
import type { CampaignContext } from "../../context.ts";
import { binds } from "../../shared/evidence/commitments.ts";
import { StoredClaim } from "../../shared/evidence/observer.ts";
import { counts } from "../../shared/evidence/strength.ts";
import { Account, accountsOf } from "../../shared/jobs/reviewer-brief.ts";
import { leftUndone } from "../state.ts";
import { type ChildResult, isPartlyProved, type Part, partsOf, partWarnings } from "./parts.ts";

const ChildrenEvidence = z.object({
  claims: z.array(StoredClaim),
  partlyProved: z.array(z.string()),
  observations: z.array(z.string()),
  accounts: z.array(Account),
});

type Claim = z.infer<typeof StoredClaim>;

/** The proofs of the runs that have landed, each under the campaign's commitment that it serves, and their coders' accounts. */
export function readChildrenEvidence(campaign: CampaignContext, commitments: Commitment[], states: RepoStates) {
  return campaign.step("children-evidence", ChildrenEvidence, async () => {
    const children = campaign.store.childrenWithLandedRuns();
    const results = await resultsOf(campaign, children);
    const served = commitments.map((commitment) => ({ commitment, parts: partsOf(commitment, results) }));
    const claims = served.map(({ commitment, parts }) => claimsFor(campaign, states, commitment, parts));
    return {
      claims: (await together(claims)).flat(),
      partlyProved: served.flatMap(({ commitment, parts }) => (isPartlyProved(commitment, parts) ? commitment.id : [])),
      observations: served.flatMap(({ commitment, parts }) => partWarnings(commitment, parts)),
      accounts: children.flatMap(({ runs }) => runs).flatMap(({ tasks }) => accountsOf(tasks)),
    };
  });
}

/** A child that landed nothing has a result too, unless a later plan has replaced it. */
function resultsOf(campaign: CampaignContext, all: (ChildRow & { runs: LandedRun[] })[]): Promise<ChildResult[]> {
  const children = all.filter(({ state }) => state !== "replaced");
  const results = children.map(async ({ round, planned, childId, runs }) => ({
    round,
    planned,
    writable: campaign.writable.filter((repo) => binds(planned, repo)),
    assessments: runs.map(({ assessment }) => assessment),
    ...(await describeChanges(campaign, runs)),
    hasItemsLeft: planned.kind === "quest" && leftUndone(campaign, childId) !== undefined,
  }));
  return together(results);
}

async function describeChanges(campaign: CampaignContext, runs: LandedRun[]) {
  const described = runs
    .flatMap(({ changes }) => changes)
    .map(async ({ repo, base, head }) => {
      const change = await campaign.changeIn(campaign.repo(repo), { base, head, checks: [] });
      return change.describe();
    });
  const facts = await together(described);
  return {
    touchesProgram: facts.some(({ touchesProgram }) => touchesProgram),
    mayBeWording: facts.every(({ mayBeWording }) => mayBeWording),
  };
}

/**
 * Every proof that counted is run again, since later work may have broken what it shows. A newer one in the same repo,
 * from a later plan or a repair, replaces only those that never counted or have no test left.
 */
async function claimsFor(campaign: CampaignContext, states: RepoStates, { id }: Commitment, parts: Part[]) {
  const repaired = campaign.store.proofClaims().filter(({ commitmentId }) => commitmentId === id);
  const given = parts.flatMap(({ round, proofs }) => proofs.map((proof) => ({ ...proof, round })));
  const isBorrowed = (proof: Proof) =>
    proof.files.length === 0 &&
    given.some(({ repo, command, files }) => repo === proof.repo && command === proof.command && files.length > 0);
  const inherited = given.filter((proof) => !isBorrowed(proof));

  const claims: Claim[] = [...repaired];
  for (const proof of inherited) {
    const { repo, command, files } = proof;
    const newer = [...repaired, ...inherited.filter(({ round }) => round > proof.round)];
    const hasNewer = newer.some((other) => other.repo === repo);
    if (!hasNewer || (counts(proof) && (await hasItsTests(campaign, states, proof))))
      claims.push({ commitmentId: id, repo, command, files });
  }
  return [
    ...new Map(claims.map((claim) => [JSON.stringify([claim.repo, claim.command, claim.files]), claim])).values(),
  ];
}

async function hasItsTests(campaign: CampaignContext, states: RepoStates, { repo, files }: Claim): Promise<boolean> {
  const { head } = stateOf(states, repo);
  const texts = await together(files.map((file) => campaign.repo(repo).commits.readFile(head, file)));
  return files.length > 0 && !texts.includes(undefined);
}
