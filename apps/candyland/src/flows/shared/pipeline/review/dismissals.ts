import type { Review, ReviewFinding } from "@candyland/contracts";
import type { Ruling } from "./fix.ts";

const DISMISSED = " (Dismissed by the tech lead: ";

export const isDismissed = ({ issue }: ReviewFinding): boolean => issue.includes(DISMISSED);

/** Turns each blocker that the tech lead dismissed into a note that says so. One with the same words stays a blocker. */
export function withRulings(review: Review, rulings: Ruling[] = []): Review {
  const findings = review.findings.map((finding): ReviewFinding => {
    const ruling = rulings.find((ruling) => ruling.finding === finding && !ruling.upheld);
    return ruling ? { ...finding, severity: "note", issue: `${finding.issue}${DISMISSED}${ruling.text})` } : finding;
  });
  return { ...review, findings };
}

/**
 * Replaces a finding that an earlier round dismissed with that round's note. If the note fits more than one finding,
 * then or now, it replaces none.
 */
export function withEarlierDismissals(review: Review, earlier: Review[]): Review {
  const fitting = (note: ReviewFinding, { findings }: Review) => findings.filter((finding) => dismisses(note, finding));
  const notes = earlier.flatMap((round) =>
    round.findings.filter((note) => fitting(note, round).length === 0 && fitting(note, review).length === 1),
  );
  const findings = review.findings.map((finding) => notes.find((note) => dismisses(note, finding)) ?? finding);
  return { ...review, findings };
}

const dismisses = (note: ReviewFinding, { repo, file, line, issue }: ReviewFinding) =>
  note.severity === "note" &&
  note.repo === repo &&
  note.file === file &&
  note.line === line &&
  note.issue.startsWith(issue + DISMISSED);
