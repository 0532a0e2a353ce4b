import { escapeRegExp } from "./strings.ts";

/** What may stand between the verb and the name, as in "add the attached picture design/logo.png". */
const BEFORE_NAME = String.raw`(?:(?:the|this|my|attached|new|file|picture|image|attachment) )*["'\`‘“]?(?:\S*/)?`;
const AFTER_NAME = String.raw`["'\`’”]?`;
const WORD_END = String.raw`(?=[.,;:!)]*(?:\s|$))`;

/** A place in the repo. "To .gitignore" and "in context" are none. */
const PLACE = String.raw`(?:to|into|under|at|as|in) (?!\S*ignore|\S*exclude)(?:the repo|\S*/|(?:the )?\S+ (?:folder|directory))`;
/** An order starts its sentence or its clause. */
const CLAUSE_START = String.raw`(?:^\W*|[,:] |\b(?:and|then|please|also|now) )`;
const NEGATION = /\b(?:not|never|no|nor|without|avoid|cannot|dont)\b|n['’]t\b/i;

/**
 * Whether the words ask for the file itself to go into the repo, as "commit logo.png" and "add logo.png to public/" do.
 * "Add a page like mock.png" and "copy mock.png" do not. A wrong yes would publish the file, so in doubt it is no.
 * Undefined if the words say nothing about it.
 */
export function asksToCommit(words: string, name: string): boolean | undefined {
  const file = BEFORE_NAME + escapeRegExp(name) + AFTER_NAME;
  const action = `(?:(?:commit|check in) ${file}${WORD_END}|(?:add|put|copy|place|save) ${file} ${PLACE})`;
  const [mention, order] = [new RegExp(String.raw`\b${action}`, "i"), new RegExp(CLAUSE_START + action, "i")];
  const sentences = words.normalize().split(/(?<=[.!?;])\s+|\n\s*\n/);
  const requests = sentences.map((text) => text.replace(/\s+/g, " ")).filter((text) => mention.test(text));
  if (requests.some((text) => NEGATION.test(text))) return false;
  return requests.some((text) => order.test(text) && !text.endsWith("?")) || undefined;
}
