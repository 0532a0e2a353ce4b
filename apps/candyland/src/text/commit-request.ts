import { escapeRegExp } from "./strings.ts";

/** What may stand between the verb and the name, as in "add the attached picture design/logo.png". */
const BEFORE_NAME = String.raw`(?:(?:the|this|my|attached|new|file|picture|image|attachment) )*["'\`‘“]?(?:\S*/)?`;
const AFTER_NAME = String.raw`["'\`’”]?`;
const WORD_END = String.raw`(?=[.,;:!)]*(?:\s|$))`;

const NEGATION = /\b(?:not|never|no|nor|without|avoid|cannot|dont)\b|n['’]t\b/i;

/**
 * Whether the words ask for the file itself to go into the repo, as "commit logo.png" and "add logo.png to public/" do.
 * "Add a page like mock.png" and "copy mock.png" do not. A wrong yes would publish the file, so in doubt it is no.
 * Undefined if the words say nothing about it.
 */
export function asksToCommit(words: string, name: string): boolean | undefined {
  const file = BEFORE_NAME + escapeRegExp(name) + AFTER_NAME;
  const request = new RegExp(
    String.raw`\b(?:(?:commit|check in) ${file}${WORD_END}|(?:add|put|copy|place|save) ${file} (?:to|into|under|at|as|in) )`,
    "i",
  );
  const sentences = words.normalize().split(/(?<=[.!?;])\s+|\n\s*\n/);
  const requests = sentences.map((text) => text.replace(/\s+/g, " ")).filter((text) => request.test(text));
  return requests.length === 0 ? undefined : !requests.some((text) => NEGATION.test(text));
}
