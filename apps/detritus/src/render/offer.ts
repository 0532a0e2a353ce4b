import {
  type CheckResult,
  fileAndLine,
  type Offer,
  type OfferedCommit,
  type ReviewNote,
  shortCommit,
  type Tone,
} from "@candyland/contracts";
import { indented } from "./checklist/items.ts";
import { proposedPrSummary } from "./proposed-pr.ts";
import { claimedLine } from "./status/sources.ts";
import { blank, field, type Line } from "./terminal/layout.ts";

/** What a person needs to decide about an offer, besides the commitments and the diff. */
export const offerLines = (offer: Offer): Line[] => offer.commits.flatMap((commit) => commitLines(offer, commit));

function commitLines({ workId, reviewSummary }: Offer, offered: OfferedCommit): Line[] {
  const { repo, commit, message, branch, destination, checks, notes, pr } = offered;
  const claims = [...(reviewSummary ? [reviewSummary] : []), ...notes.map(noteText)];
  const details = [
    field("Becomes", destination),
    field("Branch", branch, { noWrap: true }),
    field("Commit", `${shortCommit(commit)} ${message.split("\n")[0]}`),
    ...(checks.length > 0 ? checks.map(checkLine) : [field("Check", "None ran.", { tone: "warning" })]),
    field("Review", notes.length > 0 ? "It left notes." : "It left no note."),
    ...claims.map(claimedLine),
  ];
  return [
    { text: `${workId} waits for approval in ${repo}`, tone: "strong" },
    ...details.map(indented),
    blank,
    ...(pr ? proposedPrSummary(pr) : []),
  ];
}

const checkResults: Record<CheckResult["status"], { text: string; tone: Tone }> = {
  green: { text: "passed", tone: "good" },
  flaky: { text: "failed once, then passed", tone: "warning" },
  "red-on-base": { text: "fails, also without this work", tone: "warning" },
  red: { text: "fails", tone: "bad" },
};

function checkLine({ command, status }: CheckResult): Line {
  const { text, tone } = checkResults[status];
  return field("Check", `${text}: ${command}`, { tone });
}

function noteText({ file, line, issue, isBeforeFix }: ReviewNote): string {
  const place = file && `${fileAndLine({ file, line })}: `;
  return `${isBeforeFix ? "Before the last fix: " : ""}${place}${issue}`;
}
