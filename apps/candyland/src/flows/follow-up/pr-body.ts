import type { Assessment, Verdict } from "@candyland/contracts";
import { part } from "../../text/pr-body-parts.ts";
import type { RunContext } from "../context.ts";
import { needsApproval } from "../shared/pipeline/approval.ts";
import type { Reviewed } from "../shared/pipeline/review.ts";
import type { Delivered } from "../shared/pipeline/review-and-deliver.ts";
import { claimed, render } from "../shared/pr-text/blocks.ts";
import { descriptionPart, headlineOf } from "../shared/pr-text/body.ts";
import { evidenceOf } from "../shared/pr-text/evidence.ts";
import { proposedText, updatePrBody } from "../shared/pr-text/update.ts";
import { type EarlierProof, isLost } from "./earlier-proofs.ts";
import type { OpenPr } from "./open-pr.ts";

/** Replaces the description and the evidence of the pull request with those for the commit just pushed. */
export function updateBody(
  run: RunContext,
  target: OpenPr,
  { reviewed, judged }: Delivered,
  earlier: EarlierProof[],
): Promise<void> {
  const change = { ...reviewed, assessment: judged?.assessment ?? withEarlier(reviewed.assessment, earlier) };
  return run.act("body", async () =>
    updatePrBody(run, target.hosted, target.pr.number, await freshParts(run, target, change)),
  );
}

/** Stores those parts for the person who is to approve the push. */
export async function proposeBody(run: RunContext, target: OpenPr, reviewed: Reviewed): Promise<void> {
  if (!needsApproval(run)) return;
  await run.act("propose", async () => {
    const { title } = await run.forge.conversations.readPr(target.hosted, target.pr.number);
    run.store.updateRepo(target.repo.name, {
      prText: proposedText(title, await freshParts(run, target, reviewed)),
    });
  });
}

async function freshParts(run: RunContext, { repo, hosted }: OpenPr, change: Reviewed): Promise<string> {
  const reviewSummary = claimed("The reviewer", change.review.summary);
  const evidence = render(run, hosted, await evidenceOf(run, change, repo.name, { reviewSummary }));
  return [headlineOf(change.assessment), descriptionPart(run, repo.name), part("evidence", evidence)].join("\n\n");
}

/** Adds the commitments that the pull request opened with, as their proofs now show them. Their ids may be in use. */
function withEarlier(assessment: Assessment, earlier: EarlierProof[]): Assessment {
  const proofs = earlier.map((proof) => ({ ...proof, commitmentId: `earlier-${proof.commitmentId}` }));
  const statements = new Map(proofs.map(({ commitmentId, statement }) => [commitmentId, statement]));
  const commitments = [...statements].map(([id, statement]) => ({ id, statement, kind: "behaviour" as const }));
  const verdicts = commitments.map(({ id: commitmentId }): Verdict => {
    const holds = !proofs.some((proof) => proof.commitmentId === commitmentId && isLost(proof));
    return {
      commitmentId,
      verdict: holds ? "satisfied" : "unverified",
      strength: holds ? "proved" : "none",
      evidence: [],
    };
  });
  return {
    ...assessment,
    commitments: [...commitments, ...assessment.commitments],
    verdicts: [...verdicts, ...assessment.verdicts],
    proofs: [...proofs, ...assessment.proofs],
  };
}
