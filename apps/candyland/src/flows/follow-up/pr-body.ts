import { type Assessment, counted, noAssessment } from "@candyland/contracts";
import { code } from "../../text/markdown.ts";
import { part, partWithout } from "../../text/pr-body-parts.ts";
import { stateOf } from "../../workspace/repo-states.ts";
import type { FollowUpContext } from "../context.ts";
import { outdatedDraftLines } from "../shared/delivery/drafts.ts";
import { needsApproval } from "../shared/pipeline/approval.ts";
import type { Approvable } from "../shared/pipeline/approve-and-deliver.ts";
import { claimed, render } from "../shared/pr-text/blocks.ts";
import { descriptionPart, headlineOf, quoted } from "../shared/pr-text/body.ts";
import { EARLIER } from "../shared/pr-text/commitments-section.ts";
import { evidenceOf } from "../shared/pr-text/evidence.ts";
import { notesIn, notesList, notesOf } from "../shared/pr-text/review-notes.ts";
import { toldBlocks } from "../shared/pr-text/told.ts";
import { type FreshText, proposedText, textUpdateOf, updatePrText } from "../shared/pr-text/update.ts";
import { titleOf } from "../shared/pr-text/written.ts";
import type { Earlier } from "./earlier-commitments.ts";
import type { OpenPr } from "./open-pr.ts";
import { withPeoplesQuotes } from "./quotes.ts";

type Push = Approvable & { earlier: Earlier };

/** Brings the pull request's text up to date with the commit just pushed. */
export const updateText = (run: FollowUpContext, target: OpenPr, push: Push): Promise<void> =>
  run.act("text", () => updatePrText(run, target.hosted, target.pr.number, freshText(run, target, push)));

/** Stores that text for the person who is to approve the push. */
export async function proposeText(run: FollowUpContext, target: OpenPr, push: Push): Promise<void> {
  if (!needsApproval(run)) return;
  await run.act("propose", async () => {
    const { next } = await textUpdateOf(run, target.hosted, target.pr.number, freshText(run, target, push));
    run.store.updateRepo(target.repo.name, { prText: proposedText(next) });
  });
}

function freshText(run: FollowUpContext, { repo, hosted }: OpenPr, { reviewed, judged, earlier }: Push): FreshText {
  const assessment = judged?.assessment ?? withEarlier(withPeoplesQuotes(run, reviewed.assessment), earlier);
  const change = { ...reviewed, assessment };
  return async (current) => {
    const others = judged ? notJudgedAgain(run, assessment) : run.store.verdictsInOtherRepos(repo.name);
    const { title, outdatedNotes = [] } = run.store.repo(repo.name)?.writtenPr ?? {};
    const kept = notesIn(current).filter((note) => !outdatedNotes.includes(note));
    // A note is rendered first, so that it equals itself in the body when this step is repeated.
    const added = notesOf(run.store.reviews(), repo.name).map((note) => render(run, hosted, [note]));
    const reviewSummary = claimed("The reviewer", reviewed.review.summary);
    const words = !run.spec.pr?.followsUp && quoted(run, run.intent);
    const asked = words && `The last push is from the run ${code(run.id)}, which was asked:\n\n${words}`;
    const request = [asked, ...toldBlocks(run, repo.name, run.id)].filter(Boolean).join("\n\n");
    const evidence = await evidenceOf(run, change, repo.name, { reviewSummary, request });
    const parts = [
      headlineOf({
        ...assessment,
        commitments: [...assessment.commitments, ...others.commitments],
        verdicts: [...assessment.verdicts, ...others.verdicts],
      }),
      descriptionPart(run, repo.name),
      partWithout(current, "notes", await outdatedDraftLines(run, change, repo.name)),
      part("review", render(run, hosted, [notesList([...new Set([...kept, ...added])])])),
      part("evidence", render(run, hosted, [...evidence, countOfOthers(others.commitments.length)])),
    ];
    return {
      title: title && (await titleOf(run, repo, stateOf(change.states, repo.name).head)),
      body: parts.join("\n\n"),
    };
  };
}

/** The campaign's commitments that a follow-up in one repo does not judge, as they stand. */
function notJudgedAgain({ store }: FollowUpContext, judged: Assessment): Pick<Assessment, "commitments" | "verdicts"> {
  const { commitments, verdicts } = store.followedCampaign()?.assessment ?? noAssessment;
  const isJudged = (id: string) => judged.commitments.some((commitment) => commitment.id === id);
  return {
    commitments: commitments.filter(({ id }) => !isJudged(id)),
    verdicts: verdicts.filter(({ commitmentId }) => !isJudged(commitmentId)),
  };
}

/** No more than their number, since the readers of this repo may not be allowed to see the others. */
const countOfOthers = (count: number) =>
  count > 0 &&
  `The count of commitments met includes ${counted(count, "commitment")} involving other repos, not judged again for this push.`;

/** Adds the commitments that the pull request opened with. Their ids may be in use. */
function withEarlier(assessment: Assessment, { commitments, verdicts, proofs, observations }: Earlier): Assessment {
  const renamed = <T extends { commitmentId: string }>(one: T) => ({
    ...one,
    commitmentId: EARLIER + one.commitmentId,
  });
  return {
    ...assessment,
    commitments: [...commitments.map((one) => ({ ...one, id: EARLIER + one.id })), ...assessment.commitments],
    verdicts: [...verdicts.map(renamed), ...assessment.verdicts],
    observations: [...observations, ...assessment.observations],
    proofs: [...proofs.map(renamed), ...assessment.proofs],
  };
}
