import type { Assessment, Verdict } from "@candyland/contracts";
import { part } from "../../text/pr-body-parts.ts";
import { stateOf } from "../../workspace/repo-states.ts";
import type { RunContext } from "../context.ts";
import { needsApproval } from "../shared/pipeline/approval.ts";
import type { Approvable } from "../shared/pipeline/review-and-deliver.ts";
import { claimed, render } from "../shared/pr-text/blocks.ts";
import { descriptionPart, headlineOf } from "../shared/pr-text/body.ts";
import { EARLIER } from "../shared/pr-text/commitments-section.ts";
import { evidenceOf } from "../shared/pr-text/evidence.ts";
import { notesIn, notesList, notesOf } from "../shared/pr-text/review-notes.ts";
import { type FreshText, proposedText, textUpdateOf, updatePrText } from "../shared/pr-text/update.ts";
import { titleOf } from "../shared/pr-text/written.ts";
import { type EarlierProof, isLost } from "./earlier-proofs.ts";
import type { OpenPr } from "./open-pr.ts";

type Push = Approvable & { earlier: EarlierProof[] };

/** Brings the pull request's text up to date with the commit just pushed. */
export const updateText = (run: RunContext, target: OpenPr, push: Push): Promise<void> =>
  run.act("text", () => updatePrText(run, target.hosted, target.pr.number, freshText(run, target, push)));

/** Stores that text for the person who is to approve the push. */
export async function proposeText(run: RunContext, target: OpenPr, push: Push): Promise<void> {
  if (!needsApproval(run)) return;
  await run.act("propose", async () => {
    const { next } = await textUpdateOf(run, target.hosted, target.pr.number, freshText(run, target, push));
    run.store.updateRepo(target.repo.name, { prText: proposedText(next) });
  });
}

function freshText(run: RunContext, { repo, hosted }: OpenPr, { reviewed, judged, earlier }: Push): FreshText {
  const change = { ...reviewed, assessment: judged?.assessment ?? withEarlier(reviewed.assessment, earlier) };
  return async (current) => {
    const { title, outdatedNotes = [] } = run.store.repo(repo.name)?.writtenPr ?? {};
    const kept = notesIn(current).filter((note) => !outdatedNotes.includes(note));
    // A note is rendered first, so that it equals itself in the body when this step is repeated.
    const added = notesOf(run.store.reviews(), repo.name).map((note) => render(run, hosted, [note]));
    const reviewSummary = claimed("The reviewer", reviewed.review.summary);
    const parts = [
      headlineOf(change.assessment),
      descriptionPart(run, repo.name),
      part("review", render(run, hosted, [notesList([...new Set([...kept, ...added])])])),
      part("evidence", render(run, hosted, await evidenceOf(run, change, repo.name, { reviewSummary }))),
    ];
    return {
      title: title && (await titleOf(run, repo, stateOf(change.states, repo.name).head)),
      body: parts.join("\n\n"),
    };
  };
}

/** Adds the commitments that the pull request opened with, as their proofs now show them. Their ids may be in use. */
function withEarlier(assessment: Assessment, earlier: EarlierProof[]): Assessment {
  const proofs = earlier.map((proof) => ({ ...proof, commitmentId: EARLIER + proof.commitmentId }));
  const lastOfEach = [...new Map(proofs.map((proof) => [proof.commitmentId, proof])).values()];
  const commitments = lastOfEach.map(({ commitmentId: id, statement }) => ({ id, statement }));
  const verdicts = lastOfEach.map(({ commitmentId, strength }): Verdict => {
    const holds = !proofs.some((proof) => proof.commitmentId === commitmentId && isLost(proof));
    return {
      commitmentId,
      verdict: holds ? "satisfied" : "unverified",
      strength: holds ? strength : "none",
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
