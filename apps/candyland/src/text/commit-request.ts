import { escapeRegExp } from "./strings.ts";

/** What may stand between the verb and the name, as in "add the attached picture design/logo.png". */
const BEFORE_NAME = String.raw`(?:(?:the|this|my|attached|new|file|picture|image|attachment) )*["'\`‘“]?(?:\S*/)?`;
const AFTER_NAME = String.raw`["'\`’”]?`;
const WORD_END = String.raw`(?=[.,;:!)]*(?:\s|$))`;

/** "Check in crash.log what failed" asks for a look. */
const CLAUSE_END = "(?=[.,;!]*$|, (?:and|then) )";

/** A place in the repo. "To .gitignore", "to /tmp/" and "in context" are none. */
const NOT_IN_REPO = String.raw`.*(?:ignore|exclude)|(?:the |a )?["'\`]?(?:[/~$]|\.\./|\w+:|te?mp(?:orary)?\b)`;
const IN_REPO = String.raw`the repo(?:sitory)?\b|\S*/|(?:the )?\S+ (?:folder|directory)`;
const PLACE = `(?:to|into|under|at|as|in) (?!${NOT_IN_REPO})(?:${IN_REPO})`;
/** An order starts its sentence or its clause. */
const CLAUSE_START = String.raw`(?:^\W*|[,:] |\b(?:and|then|please|also|now) )`;
const NEGATION = /\b(?:not|never|no|nor|without|avoid|cannot|dont)\b|n['’]t\b/i;
/** A question, or an account such as "it fails when I stage and commit crash.log", orders nothing. */
const NO_ORDER = /\?$|\b(?:if|when|whenever|reproduce|reproduction)\b/i;
/** With a negation, these words forbid a commit of every attachment. */
const COMMIT_OF_ANY = /\bcommit (?:it|them|that|this|those|(?:the |any |my )?attach\w+)\b/i;

/**
 * Whether the words ask for the file itself to go into the repo, as "commit logo.png" and "add logo.png to public/" do.
 * "Add a page like mock.png" and "copy mock.png" do not. A wrong yes would publish the file, so in doubt it is no.
 * Undefined if the words say nothing about it.
 */
export function asksToCommit(words: string, name: string): boolean | undefined {
  const file = BEFORE_NAME + escapeRegExp(name) + AFTER_NAME;
  const action = `(?:commit ${file}${WORD_END}|check in ${file}${CLAUSE_END}|(?:add|put|copy|place|save) ${file} ${PLACE})`;
  const [mention, order] = [new RegExp(String.raw`\b${action}`, "i"), new RegExp(CLAUSE_START + action, "i")];
  const sentences = words
    .normalize()
    .split(/(?<=[.!?;])\s+|\n\s*\n/)
    .map((text) => text.replace(/\s+/g, " ").trim());
  const isAboutCommit = (text: string) =>
    mention.test(text) || COMMIT_OF_ANY.test(text) || (text.includes(name) && /\bcommit|\bcheck in\b/i.test(text));
  if (sentences.some((text) => isAboutCommit(text) && NEGATION.test(text))) return false;
  return sentences.some((text) => order.test(text) && !NO_ORDER.test(text)) || undefined;
}
