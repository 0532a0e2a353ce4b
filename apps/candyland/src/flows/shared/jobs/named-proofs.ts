import type { Commitment, ProofClaim } from "@candyland/contracts";
import type { Context } from "../../context.ts";
import { isOnlyMain } from "../evidence/commitments.ts";
import { unknownNames } from "./report-problems.ts";

/** Where the one commitment is the instruction itself, a proof can be for no other, whatever it is called. */
export function proofProblems(commitments: Commitment[], proofs: ProofClaim[] = []): string[] {
  if (commitments.length === 0 || isOnlyMain(commitments)) return [];
  return unknownNames(
    proofs.map(({ commitmentId }) => commitmentId),
    commitments.map(({ id }) => id),
  );
}

/** A later report's proofs replace an earlier one's for the same commitments. */
export function withNewProofs({ store }: Context, earlier: ProofClaim[], given: ProofClaim[] = []): ProofClaim[] {
  const ids = store.commitments().map(({ id }) => id);
  const added = given.map((proof) => (ids.includes(proof.commitmentId) ? proof : { ...proof, commitmentId: "main" }));
  return [...earlier.filter((old) => !added.some(({ commitmentId }) => commitmentId === old.commitmentId)), ...added];
}
