import { type Doc, isSlashCommand } from "./document.ts";
import { lastSegment } from "./names.ts";
import { preambleOf, sectionsOf } from "./sections.ts";
import { type Match, plainText, stemsOf, textIndex } from "./text-index.ts";

export interface Hit {
  name: string;
  /** Empty for text above a document's first heading. */
  section: string;
  excerpt: string;
}

interface Passage {
  doc: Doc;
  heading: string;
  about: string;
  text: string;
}

const MAX_HITS = 6;
const EXCERPT_LENGTH = 240;
const MAX_QUERY_LENGTH = 1000;
/** How much more the front matter's best phrase counts than the text. */
const PHRASE_WEIGHT = 3;
/** A command's steps repeat the words of the rules that they apply, and a question is usually after the rules. */
const COMMAND_TEXT_WEIGHT = 0.5;
const QUESTION = /\?|^(?:how|what|when|where|which|who|why|should|can|may|must|is|are|am|does|did|will)\b/;
/** "/plan", "/detritus:plan" or "the plan command", but not a part of a path. */
const COMMAND_NAME = /(?<![\w./~-])\/(?:detritus:)?([\w-]+)(?![\w/-]|\.\w)|\bthe ([\w-]+) (?:slash )?command\b/g;

/** A document that the query names comes first, and each document's best section comes before any second best. */
export function search(docs: Doc[], text: string): Hit[] {
  const query = plainText(text.trim().slice(0, MAX_QUERY_LENGTH));
  const passages = docs.flatMap(passagesOf);
  const named = passages.filter(({ doc, about }) => about && isNamed(doc, query));
  const ranked = rankPassages(docs, passages, query).filter(({ item }) => !named.includes(item));
  const matches = [...named.map((item) => ({ item, terms: [] })), ...ranked];
  return [...new Set([...firstOfEachDoc(matches).values(), ...matches])]
    .slice(0, MAX_HITS)
    .map(({ item, terms }) => ({ name: item.doc.name, section: item.heading, excerpt: bestBlock(item, terms) }));
}

function isNamed(doc: Doc, query: string): boolean {
  const name = plainText(doc.name);
  const short = lastSegment(name);
  if (query === name || query === short) return true;
  return isSlashCommand(doc) && [...query.matchAll(COMMAND_NAME)].some(([, typed, said]) => (typed ?? said) === short);
}

/**
 * A passage scores for itself, for its whole document, over which a question's words may be spread, and for the
 * description or trigger that fits best, which says what the document is for.
 */
function rankPassages(docs: Doc[], passages: Passage[], query: string): Match<Passage>[] {
  const wholes = docs.map((doc) => ({ doc, text: `${aboutOf(doc)}\n${doc.body}` }));
  const phrases = docs.flatMap((doc) => [doc.description, ...doc.triggers].map((text) => ({ doc, text })));
  const wholeScoreOf = scoresByDoc(wholes, query);
  const phraseScoreOf = scoresByDoc(phrases, query);
  const isQuestion = QUESTION.test(query);
  const find = textIndex(passages, { about: 1, heading: 3, text: 1 });
  return find(query)
    .map((match) => {
      const { doc } = match.item;
      const textWeight = isQuestion && isSlashCommand(doc) ? COMMAND_TEXT_WEIGHT : 1;
      return { ...match, score: textWeight * (match.score + wholeScoreOf(doc)) + PHRASE_WEIGHT * phraseScoreOf(doc) };
    })
    .sort((a, b) => b.score - a.score);
}

/** A document scores as the best of its texts. */
function scoresByDoc(texts: { doc: Doc; text: string }[], query: string): (doc: Doc) => number {
  const best = firstOfEachDoc(textIndex(texts, { text: 1 })(query));
  return (doc) => best.get(doc)?.score ?? 0;
}

function firstOfEachDoc<Found extends { item: { doc: Doc } }>(matches: Found[]): Map<Doc, Found> {
  const first = new Map<Doc, Found>();
  for (const match of matches) if (!first.has(match.item.doc)) first.set(match.item.doc, match);
  return first;
}

const aboutOf = (doc: Doc) => [doc.name, doc.description, ...doc.triggers].join(". ");

/** The front matter counts toward the opening passage only, which introduces the document. */
function passagesOf(doc: Doc): Passage[] {
  const parts = sectionsOf(doc).map(({ heading, ownText }) => ({ heading, text: ownText }));
  const preamble = preambleOf(doc);
  if (preamble || parts.length === 0) parts.unshift({ heading: "", text: preamble });
  return parts.map((part, index) => ({ doc, about: index === 0 ? aboutOf(doc) : "", ...part }));
}

/** The paragraph or list item that holds the most of the matched terms. */
function bestBlock({ doc, text }: Passage, terms: string[]): string {
  const matches = (block: string) => new Set(stemsOf(block).filter((stem) => terms.includes(stem))).size;
  const blocks = (text || doc.description).split(/\n\n+|\n(?=(?:[-*|]|\d+\.) )/);
  const best = blocks.reduce((a, b) => (matches(b) > matches(a) ? b : a)).replace(/\s+/g, " ");
  return best.length > EXCERPT_LENGTH ? `${best.slice(0, EXCERPT_LENGTH).replace(/ \S*$/, "")} …` : best;
}
