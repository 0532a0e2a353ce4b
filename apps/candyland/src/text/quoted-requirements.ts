const MOST_PIECES = 40;
const PIECE_CHARACTERS = 300;

/** What joins requirements, or numbers them, and asks for nothing itself. */
const FILLER = /^(?:[^\p{L}]|\b(?:and|or|also|then|please|but|so|plus|the|an?|it|to)\b)*$/iu;

/** The text without white space and case, and for each of its units the offset that it came from. */
function fold(text: string): { folded: string; offsets: number[] } {
  const characters = [...text.matchAll(/\S/gu)].map(({ 0: character, index }) => ({
    lower: character.toLowerCase(),
    index,
  }));
  return {
    folded: characters.map(({ lower }) => lower).join(""),
    offsets: characters.flatMap(({ lower, index }) => Array<number>(lower.length).fill(index)),
  };
}

/** Those of the quotes that are in none of the texts. White space and case do not count. */
export function misquoted(quotes: string[], texts: string[]): string[] {
  const folded = [...new Set(texts)].map((text) => fold(text.normalize()).folded);
  return quotes.filter((quote) => {
    const wanted = fold(quote.normalize()).folded;
    return !folded.some((text) => text.includes(wanted));
  });
}

/** The lines, sentences and parts of sentences of a text that none of the quotes covers. */
export function unquotedParts(given: string, quotes: string[]): string[] {
  const text = given.normalize();
  const { folded, offsets } = fold(text);
  const units = text.split("");
  for (const wanted of quotes.map((quote) => fold(quote.normalize()).folded).filter(Boolean)) {
    // Only the first place counts, so that a short quote cannot cover a second requirement with the same words.
    const start = folded.indexOf(wanted);
    if (start !== -1) units.fill("\n", offsets[start], offsets[start + wanted.length] ?? text.length);
  }
  const pieces = units
    .join("")
    .split(/\n|(?<=[.!?])\s(?<!\b\d+\.\s)/)
    .map((piece) => piece.trim().slice(0, PIECE_CHARACTERS).toWellFormed())
    .filter((piece) => !FILLER.test(piece));
  const more = pieces.length - MOST_PIECES;
  return more > 0 ? [...pieces.slice(0, MOST_PIECES), `[… and ${more} more …]`] : pieces;
}
