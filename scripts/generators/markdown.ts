import { markdownTable } from "markdown-table";

export const code = (text: string): string => `\`${text}\``;

/** Unaligned, so that a change to one row leaves the others as they are. A table with no rows is left out. */
export function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const escaped = rows.map((cells) => cells.map((cell) => cell.replaceAll("|", "\\|")));
  return markdownTable([head, ...escaped], { alignDelimiters: false });
}

export const page = (blocks: string[]): string => `${blocks.filter(Boolean).join("\n\n")}\n`;
