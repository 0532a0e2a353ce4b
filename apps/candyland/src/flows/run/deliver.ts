import type { PullRequest, Reason, ReviewFinding } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import { weakenings } from "../attention.ts";
import type { Context } from "../context.ts";
import { checksTable, ship, spendLine } from "../delivery.ts";
import { bullets, code, fenced, inline, section } from "../markdown.ts";
import { footingIn } from "../standing.ts";
import type { Reviewed } from "./review.ts";
import { describeLeftOut, finished, type Task } from "./tasks.ts";

const INTENT_CHARACTERS = 10_000;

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

export async function deliver(run: Context, reviewed: Reviewed, cap: Reason | null): Promise<Ending> {
  const shipments = reviewed.changed.map((name) => ({
    repo: run.repo(name),
    commit: footingIn(reviewed.standing, name).head,
    draft: reviewed.checks.some(({ repo, status }) => repo === name && status === "red-on-base"),
    body: (others: PullRequest[]) => prBody(run, reviewed, name, others),
  }));
  await ship(run, shipments);
  return endingOf(reviewed, cap);
}

function endingOf({ tasks, checks, changed }: Reviewed, cap: Reason | null): Ending {
  const red = checks
    .filter(({ status }) => status === "red-on-base")
    .map(({ repo, command }) => `\`${command}\` in ${repo}`);
  const unchecked = changed.filter((name) => !checks.some(({ repo }) => repo === name));
  const reason = shortfall(tasks, cap);
  if (reason) return { status: "partial", reason };
  if (red.length > 0)
    return {
      status: "partial",
      reason: { code: "red-on-base", message: `Still failing, as on the base: ${red.join(", ")}.` },
    };
  if (unchecked.length === 0) return { status: "done", reason: null };
  return {
    status: "done",
    reason: { code: "unverified", message: `Reviewed, but no check was found to run in ${unchecked.join(", ")}.` },
  };
}

const describeNote = ({ file, line, issue }: ReviewFinding) =>
  `${file ? `${code(line ? `${file}:${line}` : file)}: ` : ""}${inline(issue)}`;

async function prBody(
  run: Context,
  { standing, tasks, checks, review }: Reviewed,
  name: string,
  others: PullRequest[],
): Promise<string> {
  const { intent, instruction } = run.employer;
  const { likely } = run.ports.redactor;
  const row = run.store.work.get(run.id);
  const ownChecks = checks.filter(({ repo }) => repo === name);
  const leftOut = leftOutOf(tasks).map((task) => inline(likely(describeLeftOut(task)), 600));
  const done = finished(tasks).filter(({ repo }) => repo === name);
  const parts = [
    leftOut.length > 0 && "**Partial:** some of the work was left out; see below.",
    ownChecks.some(({ status }) => status === "red-on-base") &&
      "**Draft:** a check fails here, as it does on the base.",
    section(
      "Intent",
      fenced(likely(intent), INTENT_CHARACTERS),
      instruction !== intent && `This part of it:\n\n${fenced(likely(instruction), INTENT_CHARACTERS)}`,
    ),
    section(
      "What changed",
      inline(row.summary ?? ""),
      bullets(done.map(({ title, note }) => `**${inline(title)}**: ${inline(note ?? "")}`)),
    ),
    section("Left out", bullets(leftOut, 5000)),
    section(
      "Checks",
      checksTable(ownChecks),
      bullets((await weakenings(run.repo(name), footingIn(standing, name))).map((line) => inline(line))),
    ),
    section(
      `Review (clean in round ${review.round})`,
      inline(review.summary),
      bullets(review.findings.map(describeNote)),
    ),
    section("Related pull requests", bullets(others.map(({ repo, url }) => `${inline(repo)}: ${url}`))),
    `---\nCandyland run ${code(run.id)}. ${spendLine(row)}`,
  ];
  return likely(parts.filter(Boolean).join("\n\n"));
}
