/** The text on one line, with an ellipsis where it was cut. */
export function oneLine(text: string, maxLength = 2000): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= maxLength) return line;
  return `${line.slice(0, maxLength - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** `needs-approval` becomes "Needs approval". */
export const sentenceCase = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");

/** "src/limit.ts:6", or the file alone if no line is named. */
export const fileAndLine = ({ file, line }: { file: string; line?: number }): string =>
  line ? `${file}:${line}` : file;

export const shortCommit = (commit: string): string => commit.slice(0, 7);
