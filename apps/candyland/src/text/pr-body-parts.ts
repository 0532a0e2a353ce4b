import { createHash } from "node:crypto";
import { diffArrays } from "diff";
import { openFenceOf, withFenceClosed } from "./markdown.ts";
import { excerpt } from "./strings.ts";

/*
 * Candyland's text in a pull request's body stands in named parts, each between two HTML comments. The closing comment
 * holds a short digest of each line, so the body alone shows what a person has edited since, on any machine.
 */

export type PartName = "description" | "notes" | "review" | "evidence" | "request";

const PART = /<!-- candyland:(?<name>[a-z]+) -->\r?\n(?<text>.*?)<!-- candyland:\k<name>-end (?<digests>[\w-]*) -->/gs;
const TALLY = /\*\*\d+ of \d+ commitments? met[^*\n]*\*\*/;
/** The only visible text of Candyland's outside a part. It is the first line until a person writes above it. */
const HEADLINE = new RegExp(`(?<=^\ufeff? {0,3})${TALLY.source}(?=[ \t]*$)`, "gm");
const TITLE_MARK = /<!-- candyland-title (\S+) -->/;
const DIGEST_LENGTH = 4;
const BRIEF_CHARACTERS = 6000;
const TICKED_BOX = /^([\s>]*(?:(?:[-*+]|\d+[.)])\s+)+)\[[xX~]\]/gm;

export const withoutTicks = (markdown: string): string => markdown.replace(TICKED_BOX, "$1[ ]");

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim() !== "");

/** Unlike `trim`, it keeps the indent of the first line, which may make that line code. */
const withoutOuterBlankLines = (text: string) => text.replace(/^\s*\n/, "").trimEnd();

/** A tick is no edit of the line. */
const digestOf = (line: string) =>
  createHash("sha256")
    .update(withoutTicks(line).trim())
    .digest("base64url")
    .slice(0, DIGEST_LENGTH)
    .replaceAll("-", "_");

const digestsOf = (text: string) => linesOf(text).map(digestOf).join("");

export function part(name: PartName, markdown: string): string {
  // A code block may quote these very comments.
  const text = markdown.trim().replaceAll("<!-- candyland:", "<!--  candyland:");
  return `<!-- candyland:${name} -->\n${text}\n\n<!-- candyland:${name}-end ${digestsOf(text)} -->`;
}

/** Records the title that Candyland gave. */
export const titleMark = (title: string): string => `<!-- candyland-title ${digestOf(title)} -->`;

export const hasOwnTitle = (body: string, title: string): boolean => body.match(TITLE_MARK)?.[1] === digestOf(title);

export const withTitleMark = (body: string, title: string): string => body.replace(TITLE_MARK, titleMark(title));

interface Part {
  name: string;
  /** With its two comments. */
  whole: string;
  text: string;
  /** Those of the lines that Candyland wrote. */
  digests: string;
}

function partsOf(body: string): Part[] {
  return [...body.matchAll(PART)].map(({ 0: whole, groups: { name = "", text = "", digests = "" } = {} }) => ({
    name,
    whole,
    text: withoutOuterBlankLines(text),
    digests,
  }));
}

const isEdited = ({ text, digests }: Part) => digestsOf(text) !== digests;

/** The body as its reader sees it. */
export const withoutPartComments = (body: string): string =>
  body
    .replace(PART, "$<text>")
    .replace(TITLE_MARK, "")
    .replace(/\n{3,}/g, "\n\n")
    .trim();

/** An open pull request as a brief gives it, without what is folded. */
export const prForBrief = (number: number, title: string, body: string) => ({
  number,
  title,
  body: excerpt(withoutPartComments(body).replace(/<details>.*/s, ""), BRIEF_CHARACTERS),
});

/** `ownLines` are those that Candyland wrote and nobody has changed. */
export function readPart(body: string, name: PartName) {
  const found = partsOf(body).find((one) => one.name === name);
  if (!found) return undefined;
  const ownLines = linesWithAuthors(found).flatMap(({ line, isOwn }) => (isOwn ? line : []));
  return { text: found.text, isEdited: isEdited(found), ownLines };
}

/** Order counts, since a person's line may equal one of Candyland's, as the end of a code block does. */
function linesWithAuthors({ text, digests }: Part): { line: string; isOwn: boolean }[] {
  const lines = text.split(/\r?\n/);
  const written = digests.match(new RegExp(`.{${DIGEST_LENGTH}}`, "g")) ?? [];
  const isOwn = diffArrays<string>(written, lines.map(digestOf)).flatMap(({ added, removed, value }) =>
    removed ? [] : value.map(() => !added),
  );
  return lines.map((line, n) => ({ line, isOwn: isOwn[n] ?? false }));
}

/** What people have written in a part. A row of theirs keeps the head of its table. */
function othersTextIn(part: Part): string {
  const lines = linesWithAuthors(part);
  const headsTheirRow = (n: number) => {
    const start = lines.findLastIndex(({ line }, other) => other < n && !line.startsWith("|")) + 1;
    const end = lines.findIndex(({ line }, other) => other >= n && !line.startsWith("|"));
    return n < start + 2 && lines.slice(n, end < 0 ? undefined : end).some(({ isOwn }) => !isOwn);
  };
  const kept = lines.filter(({ isOwn }, n) => !isOwn || headsTheirRow(n)).map(({ line }) => line);
  return withFenceClosed(withoutOuterBlankLines(kept.join("\n").replace(/\n{3,}/g, "\n\n")));
}

/** A part with some of Candyland's lines taken out, for `updatedBody`. Empty if it has none of them. */
export function partWithout(body: string, name: PartName, unwanted: string[]): string {
  const found = partsOf(body).find((one) => one.name === name);
  const own = found ? linesWithAuthors(found).filter(({ line, isOwn }) => isOwn || line.trim() === "") : [];
  const kept = own.map(({ line }) => line).filter((line) => !unwanted.includes(line));
  return kept.length < own.length ? part(name, kept.join("\n").replace(/\n{3,}/g, "\n\n")) : "";
}

/**
 * Puts the parts of `fresh` in the place of those in `current`. All other text but the headline stays. So does a description
 * that a person has edited or deleted, and the lines that they wrote in another part move to just above it.
 */
export function updatedBody(current: string, fresh: string): string {
  let body = withHeadline(current, fresh.match(HEADLINE)?.[0]);
  for (const next of partsOf(fresh)) {
    const old = partsOf(body).find(({ name }) => name === next.name);
    if (old) body = body.replace(old.whole, () => replacementOf(old, next));
    else if (next.name !== "description" && next.text) body = appended(body, next.whole);
  }
  return body;
}

/** A line on which a person has written beside the old headline is theirs, so the new one then goes at the top. */
function withHeadline(body: string, headline: string | undefined): string {
  if (!headline) return body;
  const updated = body.replace(HEADLINE, (old, offset) => (openFenceOf(body.slice(0, offset)) ? old : headline));
  return TALLY.test(updated) && !updated.includes(headline) ? `${headline}\n\n${updated}` : updated;
}

const appended = (body: string, text: string) =>
  body.trim() === "" ? text : `${withFenceClosed(body.trimEnd())}\n\n${text}`;

function replacementOf(old: Part, next: Part): string {
  if (old.name === "description") return isEdited(old) ? old.whole : withTicksOf(old, next);
  return [othersTextIn(old), next.whole].filter(Boolean).join("\n\n");
}

/** A box that someone has ticked stays ticked. If the new description has no such line, it goes at the end. */
function withTicksOf(old: Part, next: Part): string {
  const unmatched = linesOf(old.text).map((line) => line.trim());
  const text = next.text.replace(/\S(?:.*\S)?/g, (line) => {
    // Each old line is matched once, since two boxes may have the same words.
    const n = unmatched.findIndex((one) => withoutTicks(one) === line);
    const [match = line] = n < 0 ? [] : unmatched.splice(n, 1);
    return match;
  });
  const ticked = unmatched.filter((line) => line !== withoutTicks(line));
  return part("description", `${text}\n\n${ticked.join("\n")}`);
}
