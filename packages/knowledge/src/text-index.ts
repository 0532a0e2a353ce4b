import MiniSearch from "minisearch";
import { stemmer } from "stemmer";

/** Fuzzy matching costs the square of a term's length. */
const MAX_TERM_LENGTH = 40;
const STOP_WORDS = new Set(
  `a an and are as at be by can do does for from how i if in is it its me my of on or s should so that the this to
  was what when which who why with you your`.split(/\s+/),
);

function stemOf(word: string): string | null {
  const term = word.toLowerCase().slice(0, MAX_TERM_LENGTH);
  return STOP_WORDS.has(term) ? null : stemmer(term);
}

/** BM25 over the stems of the weighted fields, forgiving of typos. A search gives the best first, with its stems. */
export function textIndex<Field extends string, Item extends Record<Field, string>>(
  items: Item[],
  weights: Record<Field, number>,
): (query: string) => { item: Item; terms: string[] }[] {
  const index = new MiniSearch({
    idField: "position",
    fields: Object.keys(weights),
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    processTerm: stemOf,
    searchOptions: {
      boost: weights,
      prefix: (term) => term.length > 3,
      fuzzy: (term) => (term.length > 4 ? 0.2 : false),
    },
  });
  index.addAll(items.map((item, position) => ({ ...item, position })));
  return (query) =>
    index.search(query).flatMap(({ id, terms }) => {
      const item = items[id];
      return item ? { item, terms } : [];
    });
}
