import { type Assessment, assessmentHeadline, BuildReport } from "@candyland/contracts";
import { z } from "zod";
import type { Ending } from "../../engine/execution.ts";
import { code, inline } from "../../text/markdown.ts";
import { excerpt } from "../../text/strings.ts";
import { headsOf, type RepoStates } from "../../workspace/repo-states.ts";
import type { FollowUpContext } from "../context.ts";
import type { Judged } from "../shared/evidence/intent-review.ts";
import { lackOfProof } from "../shared/evidence/shortfall.ts";
import { awaitApproval } from "../shared/pipeline/approval.ts";
import type { Reviewed } from "../shared/pipeline/review/review.ts";
import { shownIn } from "../shared/pr-text/audience.ts";
import { render } from "../shared/pr-text/blocks.ts";
import {
  commitmentDetails,
  commitmentList,
  observationList,
  oldTestFailures,
} from "../shared/pr-text/commitments-section.ts";
import { ALL_WORDS, stopListening } from "../shared/told.ts";
import type { OpenPr } from "./open-pr.ts";
import { withPeoplesQuotes } from "./quotes.ts";

const REPLY_CHARACTERS = 8000;
const UNANSWERED = "No agent answered this comment, so it may not have been dealt with.";

/** Answers each comment. What happened comes from Candyland's own record, and only the explanation from an agent. */
export async function answerComments(
  run: FollowUpContext,
  { pr, hosted, repo }: OpenPr,
  start: RepoStates,
  { status, reason }: Ending,
): Promise<void> {
  const { id, work, store, forge } = run;
  const comments = pr.events.filter(({ kind }) => kind === "comment");
  // At L2 not even a reply goes out unapproved.
  if (comments.length === 0 || (status === "failed" && work.autonomyLevel === "L2")) return;
  if (status === "no-change") {
    // Only the replies are left to approve, and no agent will run again.
    await stopListening(run.scope("unchanged"), ALL_WORDS);
    await awaitApproval(run, headsOf(start), ALL_WORDS);
  }

  const commit = store.repo(repo.name)?.delivered;
  const outcome = commit ? `Pushed ${commit.slice(0, 12)}.` : "Nothing was changed.";
  const caveat = (status === "failed" || status === "partial") && `This is not all done: ${reason?.message}`;
  const replies = repliesOf(run);
  for (const { id: commentId, name, threadId } of comments) {
    const answer = replies.get(commentId);
    const facts = [!answer && UNANSWERED, outcome, caveat].flatMap((part) =>
      part ? inline(run.redactor.redactSuspected(part)) : [],
    );
    const address = threadId === undefined ? `To ${code(name)}: ` : "";
    // An answer from work that failed may tell of changes that were not pushed.
    const explanation =
      status !== "failed" && answer && excerpt(run.redactor.redactSuspected(answer), REPLY_CHARACTERS);
    const body = render(run, hosted, [address + facts.join(" "), explanation]);
    const reply = { key: `${id}:${commentId}`, body, threadId };
    await run.act(commentId, () => forge.conversations.say(hosted, pr.number, reply));
  }
}

const Reported = z.object({ report: BuildReport });

/** What the agents said to each comment. The last word counts, unless its work was rolled back. */
function repliesOf({ store }: FollowUpContext): Map<string, string> {
  const replies = store
    .outcomesOfKeptWork()
    .flatMap((outcome) => Reported.safeParse(outcome).data?.report.replies ?? []);
  return new Map(replies.map(({ commentId, text }) => [commentId, text]));
}

/** Shows the evidence for the pushed change on the pull request, unless all of it is text that is met. */
export async function postEvidence(run: FollowUpContext, target: OpenPr, { assessment }: Reviewed): Promise<void> {
  const isRoutine = assessment.verdicts.every(
    ({ verdict, strength }) => verdict === "satisfied" && strength === "cited",
  );
  if (isRoutine && assessment.observations.length === 0 && !lackOfProof(assessment)) return;
  const shown = withPeoplesQuotes(run, assessment);
  await run.act("evidence", () => say(run, target, "evidence", "For the commit just pushed", shown));
}

/** Puts fresh verdicts on the pull request and on the campaign's record. */
export function postVerdicts(run: FollowUpContext, target: OpenPr, { assessment }: Judged): Promise<void> {
  return run.act(
    "verdicts",
    () =>
      say(run, target, "verdicts", "The campaign's commitments in this repo, judged again after this push", assessment),
    () => run.store.reviseCampaignAssessment(assessment, target.repo.name),
  );
}

function say(run: FollowUpContext, { pr, hosted, repo }: OpenPr, key: string, about: string, whole: Assessment) {
  const headline = assessmentHeadline(whole);
  const assessment = shownIn(run, whole, repo.name);
  const body = render(run, hosted, [
    `${about}${headline ? `: **${headline}**` : ":"}`,
    observationList(assessment),
    commitmentList(assessment, repo.name),
    ...oldTestFailures(run, assessment, repo.name),
    { summary: "The evidence in full", blocks: commitmentDetails(run, assessment, repo.name) },
  ]);
  return run.forge.conversations.say(hosted, pr.number, { key: `${run.id}:${key}`, body });
}
