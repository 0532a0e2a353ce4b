import MiniSearch from "minisearch";
import type { Doc } from "./document.ts";
import { preambleOf, sectionsOf } from "./sections.ts";

export interface Hit {
  name: string;
  /** Empty for text above a document's first heading. */
  section: string;
  excerpt: string;
}

interface Passage {
  name: string;
  heading: string;
  about: string;
  text: string;
}

const MAX_HITS = 6;
const EXCERPT_LENGTH = 240;
/** Fuzzy matching costs the square of a term's length. */
const MAX_TERM_LENGTH = 40;
const STOP_WORDS = new Set(
  `a an and are as at be by can do does for from how i if in is it its me my of on or s should so that the this to
  was what when which who why with you your`.split(/\s+/),
);

export function buildSearch(docs: Doc[]): (query: string) => Hit[] {
  const passages = docs.flatMap(passagesOf);
  const index = new MiniSearch({
    fields: ["name", "heading", "about", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    processTerm: (term) => (STOP_WORDS.has(term.toLowerCase()) ? null : term.toLowerCase().slice(0, MAX_TERM_LENGTH)),
    searchOptions: {
      boost: { heading: 2, about: 1.5 },
      prefix: (term) => term.length > 2,
      fuzzy: (term) => (term.length > 4 ? 0.2 : false),
    },
  });
  index.addAll(passages.map((passage, id) => ({ id, ...passage })));

  return (query) =>
    index
      .search(query)
      .slice(0, MAX_HITS)
      .flatMap(({ id, terms }) => {
        const passage = passages[id];
        return passage ? { name: passage.name, section: passage.heading, excerpt: excerpt(passage, terms) } : [];
      });
}

/** The front matter counts toward the opening passage only, or one document would fill the results. */
function passagesOf(doc: Doc): Passage[] {
  const parts = sectionsOf(doc).map(({ heading, ownText }) => ({ heading, text: ownText }));
  const preamble = preambleOf(doc);
  if (preamble || parts.length === 0) parts.unshift({ heading: "", text: preamble });
  const about = [doc.description, ...doc.triggers].join(". ");
  return parts.map((part, index) => ({ name: doc.name, about: index === 0 ? about : "", ...part }));
}

/** The paragraph or list item that holds the most of the matched terms. */
function excerpt({ text, about }: Passage, terms: string[]): string {
  const matches = (block: string) => terms.filter((term) => block.toLowerCase().includes(term)).length;
  const blocks = (text || about).split(/\n\n+|\n(?=(?:[-*|]|\d+\.) )/);
  const best = blocks.reduce((a, b) => (matches(b) > matches(a) ? b : a)).replace(/\s+/g, " ");
  return best.length > EXCERPT_LENGTH ? `${best.slice(0, EXCERPT_LENGTH).replace(/ \S*$/, "")} …` : best;
}
