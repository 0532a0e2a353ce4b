import { eastAsianWidth } from "get-east-asian-width";

const EMOJI_SELECTOR = "\ufe0f";

/** Columns on a terminal. A joined emoji counts as its parts, which only ever wraps a row early. */
function widthOf(text: string): number {
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0) ?? 0;
    if (code < 0x300 || character === EMOJI_SELECTOR) width += 1;
    else if (!/\p{Mn}/u.test(character)) width += eastAsianWidth(code);
  }
  return width;
}

/**
 * Breaks plain text into rows, between words where it can.
 * The libraries for this also parse escape codes, and take as long to load as the rest of a query.
 */
export function wrap(text: string, width: number): string[] {
  if (width === Infinity) return text.split("\n");
  return text
    .replaceAll("\t", "  ")
    .split("\n")
    .flatMap((line) => wrapLine(line, width));
}

function wrapLine(line: string, width: number): string[] {
  const pieces = line.split(/( +)/).flatMap((word) => (widthOf(word) > width ? [...word] : [word]));
  const rows: string[] = [];
  let row = "";
  for (const piece of pieces) {
    if (piece.trim() !== "" && widthOf(row + piece) > width) {
      rows.push(row.trimEnd());
      row = "";
    }
    row += piece;
  }
  return [...rows, row.trimEnd()];
}
