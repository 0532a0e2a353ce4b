import MiniSearch from "minisearch";
import { stemmer } from "stemmer";

/** Fuzzy matching costs the square of a term's length. */
const MAX_TERM_LENGTH = 40;
const STOP_WORDS = new Set(
  `a am an and are as at be by can could do does for from had has have how i if in is it its me my of on or s should so
  that the them there they this to was we what when which who why will with would you your`.split(/\s+/),
);
const CONTRACTION = /\b(?:can|won)['’]t\b|(?<=\p{L})(?:n['’]t|['’](?:d|ll|m|re|s|ve))\b/gu;
/** A higher `k` than the default lets a field's weight count, and `d` would reward any passing mention. */
const BM25 = { k: 2, b: 0.7, d: 0 };

/** Lower case, with no accents and no endings such as "n't". */
export function plainText(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/\p{Mn}/gu, "")
    .toLowerCase()
    .replace(CONTRACTION, "");
}

export function stemsOf(text: string): string[] {
  return plainText(text)
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word && !STOP_WORDS.has(word))
    .map((word) => stemmer(word.slice(0, MAX_TERM_LENGTH)));
}

export interface Match<Item> {
  item: Item;
  score: number;
  /** The item's stems that matched. */
  terms: string[];
}

/**
 * BM25 over stems, forgiving of typos. A search gives the best first. A field's weight is how many times its words
 * are counted in one joined text: indexed apart, a common word would pass for a rare one in a short field.
 */
export function textIndex<Field extends string, Item extends Record<Field, string>>(
  items: Item[],
  weights: Record<Field, number>,
): (query: string) => Match<Item>[] {
  const fields = Object.keys(weights) as Field[];
  const texts = items.map((item) => stemsOf(fields.map((field) => `${item[field]} `.repeat(weights[field])).join("")));
  const known = new Set(texts.flat());
  const index = new MiniSearch({
    fields: ["stems"],
    searchOptions: {
      bm25: BM25,
      tokenize: (query) => [...new Set(stemsOf(query))],
      prefix: (term) => term.length > 3,
      weights: { prefix: 0.1, fuzzy: 0.45 },
      // A word that some item has is no typo: "stash" must not find "slash".
      fuzzy: (term) => (term.length > 4 && !known.has(term) ? 0.2 : false),
    },
  });
  index.addAll(texts.map((stems, id) => ({ id, stems: stems.join(" ") })));
  return (query) =>
    index.search(query).flatMap(({ id, score, terms }) => {
      const item = items[id];
      return item ? { item, score, terms } : [];
    });
}
