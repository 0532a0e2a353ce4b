import type { Citation } from "../agents/evidence.ts";
import { claimed } from "./claims.ts";
import { oneLine } from "./text.ts";

export type NoteCitation = Extract<Citation, { kind: "note" }>;
export type CheckCitation = Extract<Citation, { kind: "check" }>;
export type ProofCitation = Extract<Citation, { kind: "proof" }>;
export type QuoteCitation = Extract<Citation, { kind: "diff" | "file" }>;

/**
 * How one medium (plain text, Markdown, the dashboard) shows each form of citation.
 * A new kind of evidence gets a method here, so no renderer compiles until it shows that kind.
 */
export interface CitationRenderer<T> {
  note(citation: NoteCitation): T;
  check(citation: CheckCitation): T;
  /** It only names a command. What running that showed is in the `Proof` of the same command. */
  proof(citation: ProofCitation): T;
  quote(citation: QuoteCitation): T;
}

export function renderCitation<T>(citation: Citation, renderer: CitationRenderer<T>): T {
  switch (citation.kind) {
    case "note":
      return renderer.note(citation);
    case "check":
      return renderer.check(citation);
    case "proof":
      return renderer.proof(citation);
    case "diff":
    case "file":
      return renderer.quote(citation);
  }
}

/** Such as "src/limit.ts:6". */
export const quoteLocation = ({ file, line }: QuoteCitation): string => `${file}:${line}`;

export const isRemoved = (cited: QuoteCitation): boolean => cited.kind === "diff" && cited.removed === true;

/** Candyland verifies that cited evidence exists. What it shows is a model's judgment. */
export const citationText = (citation: Citation): string =>
  renderCitation(citation, {
    note: ({ text }) => claimed(oneLine(text)),
    check: ({ repo, command }) => `citation verified in ${repo}: check ${oneLine(command)}`,
    proof: ({ repo, command }) => `proof named in ${repo}: ${oneLine(command)}`,
    quote: (cited) => {
      const place = `${isRemoved(cited) ? "removed from " : ""}${quoteLocation(cited)}`;
      return `citation verified in ${cited.repo}: ${place} "${oneLine(cited.quote, 200)}"`;
    },
  });
