import { fileAndLine, type ReviewFinding, type RunRecord, type WorkRecord } from "@candyland/contracts";
import { indented } from "./checklist/items.ts";
import { claimedLine } from "./status/sources.ts";
import { blank, type Line } from "./terminal/layout.ts";

/** What the work verifies, if that is all it does. */
export const verifiedBy = (work: WorkRecord): RunRecord["verifies"] => (work.kind === "run" ? work.verifies : null);

/** The review of a pull request that was only verified. Nobody fixes its findings, so they are part of the result. */
export function reviewLines(work: WorkRecord): Line[] {
  const review = work.kind === "run" && work.verifies && "pr" in work.verifies && work.reviews.at(-1);
  if (!review) return [];
  const claims = [review.summary, ...review.findings.map(findingText)];
  return [{ text: "Review", tone: "strong" }, ...claims.map(claimedLine).map(indented), blank];
}

const findingText = (finding: ReviewFinding) => `${finding.severity} in ${fileAndLine(finding)}: ${finding.issue}`;
