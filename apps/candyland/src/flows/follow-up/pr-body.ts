import { bullets, code } from "../../text/markdown.ts";
import type { RunContext } from "../context.ts";
import { needsApproval } from "../shared/pipeline/approval.ts";
import type { Reviewed } from "../shared/pipeline/review.ts";
import type { Delivered } from "../shared/pipeline/review-and-deliver.ts";
import { type Block, claimed, render } from "../shared/pr-text/blocks.ts";
import { descriptionPart } from "../shared/pr-text/body.ts";
import { part } from "../shared/pr-text/body-parts.ts";
import { statementOf } from "../shared/pr-text/commitments-section.ts";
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
  const change = { ...reviewed, assessment: (judged ?? reviewed).assessment };
  return run.act("body", async () =>
    updatePrBody(run, target.hosted, target.pr.number, await freshParts(run, target, change, earlier)),
  );
}

/** Stores those parts for the person who is to approve the push. */
export async function proposeBody(run: RunContext, target: OpenPr, reviewed: Reviewed): Promise<void> {
  if (!needsApproval(run)) return;
  await run.act("propose", async () => {
    const { title } = await run.forge.conversations.readPr(target.hosted, target.pr.number);
    run.store.updateRepo(target.repo.name, {
      prText: proposedText(title, await freshParts(run, target, reviewed, [])),
    });
  });
}

async function freshParts(run: RunContext, { repo, hosted }: OpenPr, change: Reviewed, earlier: EarlierProof[]) {
  const evidence = await evidenceOf(run, change, repo.name, {
    afterCommitments: describeEarlier(earlier),
    reviewSummary: claimed("The reviewer", change.review.summary),
  });
  return `${descriptionPart(run, repo.name)}\n\n${part("evidence", render(run, hosted, evidence))}`;
}

function describeEarlier(proofs: EarlierProof[]): Block {
  const lines = proofs.map(
    (proof) => `${statementOf(proof)}: **${isLost(proof) ? "no longer" : "still"} proved** by ${code(proof.command)}`,
  );
  return lines.length > 0 && `The proofs that it opened with were run again.\n\n${bullets(lines, 5000)}`;
}
