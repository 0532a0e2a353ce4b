import type { PullRequest, Reason, ReviewFinding } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import { slugify } from "../../text.ts";
import { land } from "../campaign-branch.ts";
import type { Context } from "../context.ts";
import { endingByChecks, isRedOnBase, MOST_CONFLICTS, ship } from "../delivery.ts";
import { bullets, code, fenced, inline, section } from "../markdown.ts";
import { checksSection, INTENT_CHARACTERS, issueLine, RED_ON_BASE, signed } from "../pr-body.ts";
import { footingIn } from "../standing.ts";
import { conflictsWithBase } from "./integrate.ts";
import type { Reviewed } from "./review.ts";
import { describeLeftOut, finished, type Task } from "./tasks.ts";

const leftOutOf = (tasks: Task[]) => tasks.filter(({ state }) => state !== "done");

/** Why the work is less than what was asked for, if it is. */
function shortfall(tasks: Task[], cap: Reason | null): Reason | null {
  const leftOut = leftOutOf(tasks);
  if (leftOut.length === 0) return null;
  const isCapped = cap !== null && leftOut.some(({ state }) => state === "skipped");
  return {
    code: isCapped ? cap.code : "tasks-left-out",
    message: leftOut.slice(0, 10).map(describeLeftOut).join("\n"),
  };
}

/** The ending of a run whose work comes to no change at all. */
export function nothingToDeliver(tasks: Task[], cap: Reason | null): Ending {
  const reason = shortfall(tasks, cap);
  return reason
    ? { status: "failed", reason }
    : { status: "no-change", reason: { code: "no-change", message: "Nothing needed to change." } };
}

/** Lands on the campaign's branch, or opens the pull requests. If the base has moved in a way that matters, it does neither. */
export async function deliver(
  run: Context,
  key: string,
  reviewed: Reviewed,
  pass: number,
): Promise<"delivered" | "base-moved"> {
  if (run.work.campaignId) return (await land(run, key, reviewed)) ? "delivered" : "base-moved";
  if (pass <= MOST_CONFLICTS && (await conflictsWithBase(run, key, reviewed))) return "base-moved";

  await shipWork(run, reviewed, (repo, others) => prBody(run, reviewed, repo, others));
  return "delivered";
}

/** Ships each changed repo on a branch named after the run. */
export function shipWork(
  run: Context,
  { standing, changed, checks }: Pick<Reviewed, "standing" | "changed" | "checks">,
  body: (repo: string, others: PullRequest[]) => Promise<string>,
): Promise<void> {
  const name = [slugify(run.work.title), run.id].filter(Boolean).join("-");
  const shipments = changed.map((repo) => ({
    repo: run.repo(repo),
    branch: `candyland${run.repo(repo).spec.branchSeparator}${name}`,
    commit: footingIn(standing, repo).head,
    draft: isRedOnBase(checks, repo),
    body: (others: PullRequest[]) => body(repo, others),
  }));
  return ship(run, "deliver", shipments);
}

export function endingOf(reviewed: Reviewed, cap: Reason | null): Ending {
  const reason = shortfall(reviewed.tasks, cap);
  return reason ? { status: "partial", reason } : endingByChecks(reviewed);
}

const describeNote = ({ file, line, issue }: ReviewFinding) =>
  `${file ? `${code(line ? `${file}:${line}` : file)}: ` : ""}${inline(issue)}`;

async function prBody(run: Context, reviewed: Reviewed, name: string, others: PullRequest[]): Promise<string> {
  const { tasks, checks, review } = reviewed;
  const { intent, instruction } = run.employer;
  const { likely } = run.ports.redactor;
  const quote = (text: string) => fenced(likely(text), INTENT_CHARACTERS);
  const leftOut = leftOutOf(tasks).map((task) => inline(likely(describeLeftOut(task)), 600));
  const done = finished(tasks).filter(({ repo }) => repo === name);
  const changes = done.map(({ title, note }) => `**${inline(title)}**: ${inline(note ?? "")}`);
  return signed(run, [
    leftOut.length > 0 && "**Partial:** some of the work was left out; see below.",
    isRedOnBase(checks, name) && RED_ON_BASE,
    issueLine(run, endingOf(reviewed, null).status === "done" && name === reviewed.changed.at(-1)),
    section("Intent", quote(intent), instruction !== intent && `This part of it:\n\n${quote(instruction)}`),
    section("What changed", inline(run.store.work.get(run.id).summary ?? ""), bullets(changes)),
    section("Left out", bullets(leftOut, 5000)),
    await checksSection(run, reviewed, name),
    section(
      `Review (clean in round ${review.round})`,
      inline(review.summary),
      bullets(review.findings.map(describeNote)),
    ),
    section("Related pull requests", bullets(others.map(({ repo, url }) => `${inline(repo)}: ${url}`))),
  ]);
}
