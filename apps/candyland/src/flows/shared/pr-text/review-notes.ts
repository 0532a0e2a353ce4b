import type { Review, ReviewFinding, ReviewNote } from "@candyland/contracts";
import { code, inline, section } from "../../../text/markdown.ts";
import { readPart } from "../../../text/pr-body-parts.ts";
import { isDismissed } from "../pipeline/review/dismissals.ts";
import { claimedList } from "./blocks.ts";

/** The notes of every round on one repo, dismissed blockers first. One that a later round raised again is left out. */
export function standingNotes(reviews: Review[], repo: string): ReviewNote[] {
  const notes = reviews.flatMap(({ findings }, n) => {
    const later = reviews.slice(n + 1).flatMap((review) => review.findings);
    return findings
      .filter((note) => note.severity === "note" && (note.repo ?? repo) === repo)
      .filter((note) => !later.some((finding) => isSameIssue(finding, note)))
      .map((note) => ({ ...note, isBeforeFix: n < reviews.length - 1 }));
  });
  return notes.toSorted((a, b) => Number(isDismissed(b)) - Number(isDismissed(a)));
}

/** Those notes as Markdown. One from an earlier round says so, since a fix may have outdated it. */
export const notesOf = (reviews: Review[], repo: string): string[] =>
  standingNotes(reviews, repo).map((note) => (note.isBeforeFix ? "Before the last fix: " : "") + describeNote(note));

const isSameIssue = (a: ReviewFinding, b: ReviewFinding) =>
  a.repo === b.repo && a.file === b.file && a.issue === b.issue;

const describeNote = ({ file, line, issue }: ReviewFinding) =>
  `${file ? `${code(line ? `${file}:${line}` : file)}: ` : ""}${inline(issue)}`;

const NOTES_CHARACTERS = 8000;

export const notesList = (notes: string[]): string =>
  section("Review notes", claimedList("An AI reviewer notes", notes, NOTES_CHARACTERS));

/** The notes that Candyland has put in a pull request's body. */
export const notesIn = (body: string): string[] =>
  readPart(body, "review")?.ownLines.flatMap((line) => line.match(/^> - (.*)/)?.[1] ?? []) ?? [];
