const WORD = /"[^"]*"|`[^`]*`|\S+/g;
const QUOTED_OR_COMMENT = /("[^"\n]*"|`[^`\n]*`)|\/\/.*/g;

/** The arguments of each directive with this verb in a go.mod or go.work, whether it has a line of its own or is in a block. */
export function directives(text: string, verb: string): string[][] {
  const pattern = new RegExp(`^[ \\t]*${verb}\\b[ \\t]*(?:\\(([^)]*)\\)|(.*))`, "gm");
  const found = [...text.replace(QUOTED_OR_COMMENT, "$1").matchAll(pattern)];
  const lines = found.flatMap(([, block, single]) => (block ?? single ?? "").split("\n"));
  const words = lines.map((line) => [...line.matchAll(WORD)].map(([word]) => word.replace(/^["`]|["`]$/g, "")));
  return words.filter(({ length }) => length > 0);
}
