import { lexer, walkTokens } from "marked";
import { withFenceClosed } from "../../text/markdown.ts";
import { withoutControls } from "../../text/plain-text.ts";

export const ZERO_WIDTH_SPACE = "\u200b";

/** From the private use area, so that Markdown gives it no meaning. */
const PLACE = "\ue000";

/** An entity counts too, since a forge looks for mentions in the rendered text. One within a URL does not. */
const MENTION = /(?<![a-z\d])(@|&#0*64;|&#x0*40;|&commat;)(?=[\w.&])(?<!https?:\/\/[\w.~:/?#@%&=+-]{1,300})/gi;
const HTML_COMMENT = /<!--.*?-->/gs;
const START_OF_TAG = /<(?=[!?/a-z])(?!https?:[^\s<>]*>)/gi;

/** The offsets of those matches that lie in a code block or a code span. Each is written into its match, to be found. */
function matchesInCode(text: string, pattern: RegExp): Set<number> {
  const marked = text
    .replaceAll(PLACE, "?")
    .replace(pattern, (match, ...rest) => `${match[0]}${PLACE}${offsetAmong(rest)}${PLACE}${match.slice(1)}`);
  const offsets = new Set<number>();
  walkTokens(lexer(marked), ({ type, raw }) => {
    // A span over several lines is not trusted, since the start of a line can end it.
    if (type !== "code" && (type !== "codespan" || raw.includes("\n"))) return;
    for (const [, offset] of raw.matchAll(new RegExp(`${PLACE}(\\d+)${PLACE}`, "g"))) offsets.add(Number(offset));
  });
  return offsets;
}

/** `replace` passes the offset after the groups, however many there are. */
const offsetAmong = (args: unknown[]) => Number(args.find((arg) => typeof arg === "number"));

/** Replaces each match in Markdown, and tells `replace` whether it lies in code. */
export function replaceInMarkdown(
  text: string,
  pattern: RegExp,
  replace: (match: string, isCode: boolean, offset: number) => string,
): string {
  if (text.search(pattern) === -1) return text;
  const inCode = matchesInCode(text, pattern);
  return text.replace(pattern, (match, ...rest) => replace(match, inCode.has(offsetAmong(rest)), offsetAmong(rest)));
}

/** Markdown that mentions nobody and cannot hide what follows it: it has no comment, no HTML and no open code block. */
export function asContainedMarkdown(text: string): string {
  const visible = replaceInMarkdown(withoutControls(text), HTML_COMMENT, (comment, isCode) => (isCode ? comment : ""));
  const withoutHtml = replaceInMarkdown(visible, START_OF_TAG, (bracket, isCode) => (isCode ? bracket : "&lt;"));
  return replaceInMarkdown(withFenceClosed(withoutHtml), MENTION, (at, isCode) =>
    isCode ? at : at + ZERO_WIDTH_SPACE,
  );
}

/** For a title or a commit message, where Markdown does not apply: it mentions nobody, and gives a terminal no orders. */
export const asPlainText = (text: string): string =>
  withoutControls(text).replace(/(?<![\w/])@(?=\w)/g, `@${ZERO_WIDTH_SPACE}`);
