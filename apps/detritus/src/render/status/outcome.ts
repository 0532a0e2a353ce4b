import {
  counted,
  type EscalationRecord,
  type Finding,
  isSummaryClaimed,
  type Offer,
  oneLine,
  type PullRequest,
  type QuestRecord,
  type RuntimeAndModel,
  resumeTime,
  runtimesText,
  shortCommit,
  spend,
  tally,
  type WorkRecord,
} from "@candyland/contracts";
import { proposedPrSummary } from "../proposed-pr.ts";
import { answerLines, soloRole } from "../solo.ts";
import { field, type Line, optionalField } from "../terminal/layout.ts";
import { shortLine } from "../terminal/text.ts";
import { reviewLines } from "../verification.ts";
import {
  activeAgentsText,
  elapsed,
  heading,
  reasonLines,
  runsAwaitingApproval,
  statusLine,
  workerOf,
} from "./fields.ts";
import { nextSteps } from "./next-steps.ts";
import { questReport } from "./quest-report.ts";
import { claimedLine } from "./sources.ts";

/** How many blockers and escalations are shown. `logs` has them all. */
const LATEST_SHOWN = 5;

/** The answer to a command that has changed the status, with the notices that the work did not have `before`. */
export const newStatus = (work: WorkRecord, before = work): Line[] => [
  heading(work),
  statusLine(work),
  ...reasonLines(work),
  ...noticeLines(work.notices.filter((notice) => notice.includes("\n") || !before.notices.includes(notice))),
  ...nextSteps(work),
];

/** What follows the checklist, in `status` and at the end of a launch. A launch has shown most notices as they came. */
export const resultLines = (
  work: WorkRecord,
  findings: Finding[],
  { notices = noticesWithCommands(work), offers = [] }: { notices?: Line[]; offers?: Offer[] } = {},
): Line[] => [
  ...questReport(work, findings),
  ...answerLines(work),
  ...reviewLines(work),
  ...work.proposedPrs.flatMap(proposedPrSummary),
  ...outcome(work),
  ...notices,
  ...nextSteps(work, offers),
];

/** A notice's lines after the first are commands for the user, which a line of progress has no room for. */
const noticesWithCommands = ({ notices }: WorkRecord): Line[] =>
  noticeLines(notices.filter((notice) => notice.includes("\n")));

export const noticeLines = (notices: string[]): Line[] =>
  notices.flatMap((notice) => {
    const [text = "", ...commands] = notice.split("\n");
    return [
      field("Note", text, { tone: "warning" }),
      ...commands.map((command) => field("", command, { noWrap: true })),
    ];
  });

/** The work's status, what it delivered and what it cost. */
export function outcome(work: WorkRecord, now = Date.now()): Line[] {
  const repoOf = (repo: string) => (work.repos.length > 1 ? ` in ${repo}` : "");
  return [
    statusLine(work, elapsed(work, now)),
    ...reasonLines(work),
    ...optionalField("Waiting", resumeTime(work, now)),
    ...optionalField("Worker", workerOf(work)),
    ...optionalField("Agents", activeAgentsText(work)),
    ...summaryLines(work),
    ...parentWorkLines(work),
    ...work.prs.map(({ url, ...pr }) => {
      const details = describePr(pr);
      return field("PR", details ? `${url} (${details})` : url, { noWrap: true });
    }),
    ...work.prs.flatMap(({ state, number, followStopped }) =>
      state === "open" && followStopped
        ? [field("Follow", `Stopped for #${number}. ${oneLine(followStopped, 1000)}`)]
        : [],
    ),
    ...work.branches.map(({ repo, name, commit }) =>
      field("Branch", `${name} at ${shortCommit(commit)}${repoOf(repo)}`, { noWrap: true }),
    ),
    ...creditLines("Built", work.builtBy),
    ...creditLines("Reviewed", work.reviewedBy),
    field("Spend", spend(work.usage)),
  ];
}

const creditLines = (label: string, used: RuntimeAndModel[]): Line[] =>
  used.length > 0 ? [field(label, `by ${runtimesText(used)}`)] : [];

/**
 * A single agent's summary is shown in full as its answer, and a campaign's only repeats the headline and the goal. A
 * run's is that of its plan, which the user's later words outdate.
 */
function summaryLines(work: WorkRecord): Line[] {
  if (!work.summary || soloRole(work) || work.kind === "campaign") return [];
  if (work.kind === "run" && work.told.length > 0) return [];
  return [isSummaryClaimed(work) ? claimedLine(work.summary) : field("Summary", oneLine(work.summary, 1000))];
}

function describePr({ state, draft, checks, review, followStopped }: Omit<PullRequest, "url">): string {
  if (state !== "open") return state;
  const details = [
    draft && "draft",
    checks && checks !== "none" && `checks ${checks}`,
    review !== "none" && review?.replace("-", " "),
    followStopped && "no longer followed",
  ];
  return details.filter(Boolean).join(", ");
}

function parentWorkLines(work: WorkRecord): Line[] {
  if (work.kind === "run") return [];
  const escalations = work.escalations.slice(-LATEST_SHOWN).flatMap(escalationLines);
  if (work.kind === "quest") return [...escalations, ...questLines(work)];
  return [...escalations, ...work.routing.map(({ area, reason }) => field("Look at", shortLine(`${area}: ${reason}`)))];
}

const escalationLines = ({ from, question, answer }: EscalationRecord): Line[] => [
  field("Asked", `${from}: ${shortLine(question)}`, { tone: answer ? "quiet" : "warning" }),
  field("Answer", answer ? `${answer.role} (${answer.action}): ${shortLine(answer.text)}` : "none so far"),
];

function questLines(quest: QuestRecord): Line[] {
  const { compliance, ticks } = quest;
  const results = tally(compliance.map(({ result }) => result));
  const blockers = ticks.flatMap(({ number, blockers }) =>
    blockers.map((text) => `tick ${number}: ${shortLine(text)}`),
  );
  const waiting = runsAwaitingApproval(quest).join(", ");
  return [
    ...optionalField("Checked", results && `${counted(compliance.length, "requirement")}: ${results}`),
    ...blockers.slice(-LATEST_SHOWN).map((text) => field("Blocker", text, { tone: "warning" })),
    ...(waiting ? [field("Approve", `${waiting}: one run at a time, or the quest for all`, { tone: "warning" })] : []),
  ];
}
