import { createHash } from "node:crypto";

/*
 * Candyland's text in a pull request's body stands in named parts, each between two HTML comments. The closing comment
 * holds a short digest of each line, so the body alone shows what a person has edited since, on any machine.
 */

export type PartName = "description" | "notes" | "review" | "evidence" | "request";

const PART = /<!-- candyland:(?<name>[a-z]+) -->\r?\n(?<text>.*?)<!-- candyland:\k<name>-end (?<digests>[\w-]*) -->/gs;
/** The first line, which is the only visible text of Candyland's outside a part. */
const HEADLINE = /^\*\*\d+ of \d+ commitments? met[^*\n]*\*\*(?=\r?\n)/;
const TITLE_MARK = /<!-- candyland-title (\S+) -->/;
const DIGEST_LENGTH = 4;
const TICKED_BOX = /^([\s>]*(?:(?:[-*+]|\d+[.)])\s+)+)\[[xX~]\]/gm;

export const withoutTicks = (markdown: string): string => markdown.replace(TICKED_BOX, "$1[ ]");

const linesOf = (text: string) => text.split(/\r?\n/).filter((line) => line.trim() !== "");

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
    text: text.trim(),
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

/** `ownLines` are those that Candyland wrote and nobody has changed. */
export function readPart(body: string, name: PartName) {
  const found = partsOf(body).find((one) => one.name === name);
  return found && { text: found.text, isEdited: isEdited(found), ownLines: linesOf(found.text).filter(isOwnIn(found)) };
}

function isOwnIn({ digests }: Part): (line: string) => boolean {
  const own = new Set(digests.match(new RegExp(`.{${DIGEST_LENGTH}}`, "g")));
  return (line) => own.has(digestOf(line));
}

/**
 * Puts the parts of `fresh` in the place of those in `current`. All other text but the headline stays. So does a description
 * that a person has edited or deleted, and the lines that they wrote in another part move to just above it.
 */
export function updatedBody(current: string, fresh: string): string {
  let body = current.replace(HEADLINE, (old) => fresh.match(HEADLINE)?.[0] ?? old);
  for (const next of partsOf(fresh)) {
    const old = partsOf(body).find(({ name }) => name === next.name);
    if (old) body = body.replace(old.whole, () => replacementOf(old, next));
    else if (next.name !== "description" && next.text) body = `${body.trimEnd()}\n\n${next.whole}`.trimStart();
  }
  return body;
}

function replacementOf(old: Part, next: Part): string {
  if (old.name === "description") return isEdited(old) ? old.whole : withTicksOf(old, next);
  const isOwn = isOwnIn(old);
  const theirs = linesOf(old.text).filter((line) => !isOwn(line));
  return theirs.length > 0 ? `${theirs.join("\n")}\n\n${next.whole}` : next.whole;
}

/** The old part stays if the new one lacks a box that someone has ticked. */
function withTicksOf(old: Part, next: Part): string {
  const ticked = linesOf(old.text).filter((line) => line !== withoutTicks(line));
  if (!ticked.every((line) => linesOf(next.text).includes(withoutTicks(line)))) return old.whole;
  return next.whole.replace(/.+/g, (line) => ticked.find((one) => withoutTicks(one) === line) ?? line);
}
