import type { PatchedFile } from "@candyland/contracts";
import { type HunkData, parseDiff } from "react-diff-view";

/** A hunk is drawn in sections of at most this many lines, each when it comes near the screen. */
const SECTION_LINES = 100;

interface Section {
  /** The `@@` line, on the first section of a hunk. */
  heading?: string;
  hunk: HunkData;
}

export interface FileLines {
  sections: Section[];
  /** Says so if the line break at the end of the file came or went, which no line shows. */
  ending?: string;
}

const HEADER = "diff --git a/file b/file\n--- a/file\n+++ b/file\n";

/** The last `@@` line of a patch that was cut short may be incomplete, and then has no lines to show. */
const LAST_HEADING = /(^|\n)@@[^\n]*$/;

export function linesOf({ hunks }: PatchedFile): FileLines {
  const [file] = parseDiff(HEADER + withMarksVisible(hunks).replace(LAST_HEADING, ""));
  if (!file) return { sections: [] };
  const ending = file.newEndingNewLine ? "The file now ends with a line break." : "The file ends with no line break.";
  return {
    sections: file.hunks.flatMap(sectionsOf),
    ending: file.oldEndingNewLine === file.newEndingNewLine ? undefined : ending,
  };
}

function sectionsOf(hunk: HunkData): Section[] {
  return Array.from({ length: Math.ceil(hunk.changes.length / SECTION_LINES) }, (_, n) => ({
    heading: n === 0 ? hunk.content : undefined,
    hunk: { ...hunk, changes: hunk.changes.slice(n * SECTION_LINES, (n + 1) * SECTION_LINES) },
  }));
}

/** These reorder the text around them, so that code would read differently from how it runs. */
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;

export const withDirectionMarksNamed = (text: string): string =>
  text.replace(DIRECTION_MARKS, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`);

/** Carriage returns are shown unless every line ends with one, or a change of line endings would look like no change. */
function withMarksVisible(hunks: string): string {
  const hasPlainEndings = /\n[ +-]([^\n]*[^\r\n])?(\n(?!\\)|$)/.test(hunks.replace(/\r$/, "\r\n"));
  const text = hasPlainEndings ? hunks : hunks.replace(/\r(?=\n|$)/g, "");
  return withDirectionMarksNamed(text).replaceAll("\r", "␍");
}
