/** Quotes a value of a config file, or a path on a line of git's input. */
export const gitQuoted = (text: string): string => `"${text.replace(/[\\"]/g, "\\$&").replaceAll("\n", "\\n")}"`;

/** git's input for `--stdin`, in which each line ends in a line break. */
export const asLines = (lines: string[]): string => lines.map((line) => `${line}\n`).join("");
