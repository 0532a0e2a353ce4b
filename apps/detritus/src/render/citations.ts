import type { Citation } from "@candyland/contracts";
import { counted } from "./quantities.ts";
import { oneLine } from "./text.ts";

/** Candyland verifies that cited evidence exists. What it shows is a model's judgement, so nothing is "proven". */
export function citationText(citation: Citation): string {
  if (citation.kind === "note") return `note: ${oneLine(citation.text)}`;
  const what =
    citation.kind === "check"
      ? `check ${oneLine(citation.command)}`
      : `${citation.file}:${citation.line} "${oneLine(citation.quote, 200)}"`;
  return `citation verified in ${citation.repo}: ${what}`;
}

export const citationCount = (evidence: Citation[]): string =>
  `${counted(evidence.filter(({ kind }) => kind !== "note").length, "citation")} verified`;
