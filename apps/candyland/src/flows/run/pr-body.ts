import type { PullRequest } from "@candyland/contracts";
import { bullets, inline, section } from "../../text/markdown.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { RunContext } from "../context.ts";
import { draftLines } from "../shared/delivery/drafts.ts";
import { whyConsumersBreak } from "../shared/evidence/consumers.ts";
import { shortfallOf } from "../shared/evidence/shortfall.ts";
import { librariesFirst, librariesOf } from "../shared/links.ts";
import type { Reviewed } from "../shared/pipeline/review/review.ts";
import { countOfHidden, mayShow, reviewsShownIn } from "../shared/pr-text/audience.ts";
import { claimed, claimedList } from "../shared/pr-text/blocks.ts";
import { prBody, quoted } from "../shared/pr-text/body.ts";
import { evidenceOf } from "../shared/pr-text/evidence.ts";
import { mergeOrderSection } from "../shared/pr-text/merge-order.ts";
import { notesOf } from "../shared/pr-text/review-notes.ts";
import { codeOwnersOf, whereToReview } from "../shared/pr-text/where-to-review.ts";
import { describeLeftOutTask, leftOutOf, type Task, tasksIn } from "../shared/task-state.ts";

export async function runPrBody(
  run: RunContext,
  reviewed: Reviewed & { drafts: string[] },
  repo: Repo,
  others: PullRequest[],
): Promise<string> {
  const { states, tasks, checks, review, assessment, drafts } = reviewed;
  const { intent, spec, work, redactor } = run;
  const unfinished = leftOutOf(tasks);
  // Why a task was left out may lie in any repo.
  const shown = unfinished
    .filter((task) => mayShow(run, task.repo, repo.name))
    .map((task) => (mayShow(run, undefined, repo.name) ? task : { ...task, note: "The reason is not shown here." }));
  const leftOut = [
    ...shown.map((task) => inline(redactor.redactSuspected(describeLeftOutTask(task)), 600)),
    ...countOfHidden(unfinished.length - shown.length, "task"),
  ];
  const isComplete =
    leftOut.length === 0 &&
    !shortfallOf(run, assessment) &&
    !whyConsumersBreak(reviewed) &&
    !checks.some(({ status }) => status === "red-on-base");
  const order = librariesFirst(run, reviewed.changed);
  const isLinked = order.some((name) => librariesOf(run, name).some((library) => order.includes(library)));
  // A run that continues another has the intent, and then the words that were added to it. A quest's has a prompt.
  const isContinued = !work.parentId && spec.instruction.startsWith(intent);
  const added = isContinued && quoted(run, spec.instruction.slice(intent.length));

  const listed = quoted(run, run.store.listedTasks().join("\n\n"));
  return prBody(run, repo.name, {
    change: reviewed,
    fallback: codersAccounts(run, repo, tasks),
    completes: isComplete && repo.name === order.at(-1),
    notes: [
      ...draftLines(drafts),
      leftOut.length > 0 && `**Partial:** some of the work was left out.\n\n${bullets(leftOut, 4000)}`,
      isLinked
        ? await mergeOrderSection(run, { states, order, own: repo.name, others })
        : relatedChanges(run, repo, others),
      whereToReview([], await codeOwnersOf(run, states, repo.name)),
    ],
    reviewNotes: notesOf(reviewsShownIn(run, run.store.reviews(), repo.name), repo.name),
    evidence: await evidenceOf(run, reviewed, repo.name, { reviewSummary: claimed("The reviewer", review.summary) }),
    request: [added && `Then:\n\n${added}`, listed && `From the list:\n\n${listed}`],
  });
}

function relatedChanges(run: RunContext, { name }: Repo, others: PullRequest[]): string {
  const shown = others.filter(({ repo }) => mayShow(run, repo, name));
  const links = shown.map(({ repo, url }) => `${inline(repo)}: ${url}`);
  return section("Related changes", bullets([...links, ...countOfHidden(others.length - shown.length, "change")]));
}

function codersAccounts(run: RunContext, repo: Repo, tasks: Task[]): string {
  const changes = tasksIn(run, repo, tasks).map(({ title, note }) => `**${inline(title)}**: ${inline(note ?? "")}`);
  const summaries = mayShow(run, undefined, repo.name) ? run.store.fixSummaries() : [];
  const fixes = summaries.map((summary) => `**A later fix**: ${inline(summary, 600)}`);
  return claimedList("The coders say", [...changes, ...fixes]);
}
