import type { PullRequest, Review, ReviewFinding } from "@candyland/contracts";
import { bullets, code, inline, section } from "../../text/markdown.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { RunContext } from "../context.ts";
import { assessmentOpening, assessmentSections } from "../shared/delivery/assessment-section.ts";
import { draftLines } from "../shared/delivery/drafts.ts";
import { mergeOrderSection } from "../shared/delivery/merge-order.ts";
import { checksSection, claimed, claimedList, issueLine, quoted, withFooter } from "../shared/delivery/pr-sections.ts";
import { whyConsumersBreak } from "../shared/evidence/consumers.ts";
import { shortfallOf } from "../shared/evidence/shortfall.ts";
import { librariesFirst, librariesOf } from "../shared/links.ts";
import { isDismissed } from "../shared/pipeline/dismissals.ts";
import type { Reviewed } from "../shared/pipeline/review.ts";
import { describeLeftOutTask, leftOutOf, tasksIn } from "../shared/task-state.ts";

export async function runPrBody(
  run: RunContext,
  reviewed: Reviewed & { drafts: string[] },
  repo: Repo,
  others: PullRequest[],
): Promise<string> {
  const { tasks, checks, review, assessment, drafts } = reviewed;
  const { intent, spec, redactor } = run;
  const leftOut = leftOutOf(tasks).map((task) => inline(redactor.redactSuspected(describeLeftOutTask(task)), 600));
  const changes = tasksIn(run, repo, tasks).map(({ title, note }) => `**${inline(title)}**: ${inline(note ?? "")}`);
  const fixes = run.store.fixSummaries().map((summary) => `**A later fix**: ${inline(summary, 600)}`);
  const isComplete =
    leftOut.length === 0 &&
    !shortfallOf(run, assessment) &&
    !whyConsumersBreak(reviewed) &&
    !checks.some(({ status }) => status === "red-on-base");
  const order = librariesFirst(run, reviewed.changed);
  const isLinked = order.some((name) => librariesOf(run, name).some((library) => order.includes(library)));
  // A run that continues another has the intent, and then the words that were added to it.
  const further = spec.instruction.startsWith(intent)
    ? `Then:\n\n${quoted(run, spec.instruction.slice(intent.length))}`
    : `This part of it:\n\n${quoted(run, spec.instruction)}`;

  return withFooter(run, [
    assessmentOpening(assessment),
    ...draftLines(drafts),
    leftOut.length > 0 && "**Partial:** some of the work was left out; see below.",
    issueLine(run, repo.spec, isComplete && repo.name === order.at(-1)),
    assessmentSections(run, assessment, repo.name),
    section("Intent", quoted(run, intent), spec.instruction !== intent && further),
    section(
      "What changed",
      !spec.noPlan && claimed("The planner", run.store.row().summary ?? ""),
      claimedList("The coders say", [...changes, ...fixes]),
    ),
    section("Left out", bullets(leftOut, 5000)),
    await checksSection(run, reviewed, repo.name),
    section(
      `Review (clean in round ${review.round})`,
      claimed("The reviewer", review.summary),
      claimedList("The reviewer notes", notesOf(run.store.reviews())),
    ),
    isLinked
      ? await mergeOrderSection(run, { states: reviewed.states, order, own: repo.name, others })
      : section("Related pull requests", bullets(others.map(({ repo, url }) => `${inline(repo)}: ${url}`))),
  ]);
}

/**
 * The notes of every round, dismissed blockers first. One from an earlier round says so, since a fix may have outdated
 * it, and is left out if a later round raised it again.
 */
function notesOf(reviews: Review[]): string[] {
  const notes = reviews.flatMap(({ round, findings }, n) => {
    const later = reviews.slice(n + 1).flatMap((review) => review.findings);
    const from = n === reviews.length - 1 ? "" : `From round ${round}: `;
    return findings
      .filter((note) => note.severity === "note" && !later.some((finding) => isSameIssue(finding, note)))
      .map((note) => ({ isFirst: isDismissed(note), text: from + describeNote(note) }));
  });
  return notes.toSorted((a, b) => Number(b.isFirst) - Number(a.isFirst)).map(({ text }) => text);
}

const isSameIssue = (a: ReviewFinding, b: ReviewFinding) =>
  a.repo === b.repo && a.file === b.file && a.issue === b.issue;

const describeNote = ({ file, line, issue }: ReviewFinding) =>
  `${file ? `${code(line ? `${file}:${line}` : file)}: ` : ""}${inline(issue)}`;
