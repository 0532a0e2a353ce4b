import type { CommitStyle } from "./conventions.ts";
import type { RepoSpec } from "./spec.ts";

const USUAL_TYPES = ["feat", "fix", "docs", "style", "refactor", "perf", "test", "build", "ci", "chore", "revert"];
const USUAL_LINE_LENGTH = 72;

const PREFIX = /^(?<type>[a-z]+)(\([^()]+\))?!?: (?=\S)/i;
const TRAILER = /^([A-Z][a-z]*(-[A-Za-z]+)+|BREAKING CHANGE|Refs): \S/;
const BREAKING_CHANGE = /^BREAKING[ -]CHANGE: .+(\n.+)*/m;
const BULLET = /^\s*([-*]|\d+\.) +/;

/** The first match applies. */
const TYPE_BY_VERB: [RegExp, string][] = [
  [/^(fix|repair|correct|prevent|avoid|handle|stop|resolve|restore|address)/i, "fix"],
  [/^(document|describe|explain)|^\w+ (the )?(readme|docs|documentation)\b/i, "docs"],
  [/^(refactor|rename|move|extract|simplify|split)/i, "refactor"],
  [/^(bump|upgrade|update|merge|remove|delete|clean|tidy)/i, "chore"],
];

/** The style in force. The repo's `signOff` setting comes before what was read from it. */
export function commitStyleOf({ conventions, settings }: RepoSpec): CommitStyle {
  const { conventionalCommits = false, types, subjectLength, bodyLineLength, signOff = false } = conventions ?? {};
  return { conventionalCommits, types, subjectLength, bodyLineLength, signOff: settings.signOff ?? signOff };
}

export const isConventional = (subject: string, types = USUAL_TYPES): boolean =>
  types.includes(subject.match(PREFIX)?.groups?.type ?? "");

/** What keeps a subject from following the style, worded for its author. */
export function subjectProblems(subject: string, style: CommitStyle): string[] {
  const { conventionalCommits, types = USUAL_TYPES, subjectLength = Number.POSITIVE_INFINITY } = style;
  const problems = [
    conventionalCommits &&
      !isConventional(subject, types) &&
      `This repo uses Conventional Commits: "type: what it does" or "type(scope): …", with one of ${types.join(", ")}.`,
    subject.length > subjectLength && `This repo keeps a subject within ${subjectLength} characters.`,
  ];
  return problems.filter((problem) => problem !== false);
}

function withType(subject: string, types = USUAL_TYPES): string {
  const [prefix = "", given = ""] = subject.match(PREFIX) ?? [];
  const isTyped = [...types, ...USUAL_TYPES].includes(given.toLowerCase());
  const text = (isTyped ? subject.slice(prefix.length) : subject).replace(/\.$/, "");
  // An acronym or an identifier keeps its case.
  const description = text.replace(/^\p{Lu}(?=\p{Ll}*(\s|$))/u, (initial) => initial.toLowerCase());
  const rest = isTyped ? prefix.slice(given.length) : ": ";
  const guess = TYPE_BY_VERB.find(([verb]) => verb.test(text))?.[1] ?? "feat";
  const type = [given.toLowerCase(), guess, "chore"].find((one) => types.includes(one)) ?? types[0];
  return `${type}${rest}${description}`;
}

function shortened(subject: string, limit = Number.POSITIVE_INFINITY): string {
  if (subject.length <= limit) return subject;
  const lastSpace = subject.lastIndexOf(" ", limit);
  const kept = subject.slice(0, lastSpace > limit / 2 ? lastSpace : limit).toWellFormed();
  return kept.replace(/(\s+(a|an|the|and|or|to|of|in|on|for|with|that|when))*[\s,;:.]*$/, "");
}

/** A title or a subject made to follow the style. A missing type is guessed from its first word. */
export const styledSubject = (subject: string, style: CommitStyle): string =>
  shortened(style.conventionalCommits ? withType(subject, style.types) : subject, style.subjectLength);

/** Breaks a line between words. Indented code and trailers stay whole. */
function wrapped(line: string, width: number): string {
  if (line.length <= width || /^( {4}|\t)/.test(line) || /^\S+-by: /i.test(line)) return line;
  const start = line.match(BULLET)?.[0] ?? line.match(/^ */)?.[0] ?? "";
  const lines: string[] = [];
  for (const word of line.slice(start.length).split(/ +/)) {
    const last = lines.at(-1);
    // At the start of a line, git takes # for a comment and a forge takes / for a command.
    const fits = last !== undefined && (last.length + 1 + word.length <= width - start.length || /^[#/]/.test(word));
    if (fits) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return start + lines.join(`\n${" ".repeat(start.length)}`);
}

export function splitMessage(message: string): { subject: string; body: string } {
  const [subject = "", ...lines] = message.trim().split(/[ \t\r]*\n/);
  return { subject, body: lines.join("\n").replace(/^\n+/, "") };
}

/** A message without its last paragraphs that tools read, such as `BREAKING CHANGE:` and `Refs:`, and those paragraphs. */
export function splitFooters(message: string): { text: string; footers: string[] } {
  const paragraphs = message.trim().split(/\r?\n(?:[ \t]*\r?\n)+/);
  const end = paragraphs.findLastIndex((paragraph, n) => n === 0 || !TRAILER.test(paragraph)) + 1;
  return { text: paragraphs.slice(0, end).join("\n\n"), footers: paragraphs.slice(end) };
}

/** A reworded message, with the note of a breaking change put back if it has lost that. */
export function withBreakingChange(reworded: string, original: string): string {
  const note = original.match(BREAKING_CHANGE)?.[0];
  return note && !BREAKING_CHANGE.test(reworded) ? `${reworded.trimEnd()}\n\n${note}` : reworded;
}

/** One message for several changes. It marks a breaking change if one of them does, and has their footers at its end. */
export function joinedMessage(subject: string, messages: string[]): string {
  const parts = messages.map(splitFooters);
  const isBreaking = messages.some((message) => message.match(PREFIX)?.[0].includes("!:"));
  const marked = isBreaking ? subject.replace(PREFIX, (prefix) => prefix.replace(/!?: $/, "!: ")) : subject;
  const footers = new Set(parts.flatMap(({ footers }) => footers.flatMap((footer) => footer.split(/\n(?=[\w -]+: )/))));
  return [marked, ...parts.map(({ text }) => text), [...footers].join("\n")].filter(Boolean).join("\n\n");
}

/** A message made to follow the style, but for the sign-off. A subject that is cut is kept whole in the body. */
export function styledMessage(message: string, style: CommitStyle): string {
  const { subject: given, body } = splitMessage(message);
  // Tools that check subjects let git's own wording of a merge pass.
  const whole = given.startsWith("Merge branch ")
    ? undefined
    : styledSubject(given, { ...style, subjectLength: undefined });
  const subject = whole === undefined ? given : shortened(whole, style.subjectLength);
  const paragraphs = [whole === undefined || subject === whole ? "" : given, body].filter(Boolean);
  const width = style.bodyLineLength ?? USUAL_LINE_LENGTH;
  const lines = paragraphs.map((text) => text.replace(/.+/g, (line) => wrapped(line, width)));
  return [subject, ...lines].join("\n\n");
}

/** Only the user can sign off, so any sign-off that an agent wrote goes. */
export const withoutSignOff = (message: string): string => message.replace(/\n+Signed-off-by:.*/gi, "").trim();

export function withSignOff(message: string, author: string): string {
  const lastParagraph = splitMessage(message).body.split("\n\n").at(-1) ?? "";
  const endsInTrailers = lastParagraph.split("\n").every((line) => TRAILER.test(line));
  return `${message}${endsInTrailers ? "\n" : "\n\n"}Signed-off-by: ${author}`;
}
