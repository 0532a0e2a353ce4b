import { type Assessment, noAssessment } from "@candyland/contracts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";

/** A campaign's brief in force, with the commitments that its reviewers have since added or raised, and without those withdrawn. */
export function amendedBrief(store: Store, id: string) {
  const brief = store.campaigns.brief(id);
  if (!brief) return undefined;
  const withdrawn = store.proofs.withdrawn(id).map((commitment) => commitment.id);
  const all = [...brief.commitments, ...store.proofs.commitments(id)].filter((one) => !withdrawn.includes(one.id));
  return { ...brief, commitments: [...new Map(all.map((commitment) => [commitment.id, commitment])).values()] };
}

export const commitmentsOf = (store: Store, { id, kind }: Pick<WorkRow, "id" | "kind">) =>
  kind === "campaign" ? (amendedBrief(store, id)?.commitments ?? []) : store.proofs.commitments(id);

/** The work's newest assessment. Before its first, there are only the commitments. */
export function assessmentOf(store: Store, work: Pick<WorkRow, "id" | "kind">): Assessment {
  const intentReview = work.kind === "campaign" ? store.campaigns.reviews(work.id)[0] : undefined;
  const review = work.kind === "run" ? store.results.reviews(work.id).at(-1) : intentReview;
  const verdicts = intentReview?.verdicts ?? [];
  return review?.assessment ?? { ...noAssessment, commitments: commitmentsOf(store, work), verdicts };
}
