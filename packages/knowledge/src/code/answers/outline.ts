import type { Definition, SourceFile } from "../symbols/symbols.ts";

const MAX_CHARACTERS = 40_000;

export function outline(files: SourceFile[]): string {
  const whole = files.map((file) => fileOutline(file.path, file.definitions)).join("\n");
  if (whole.length <= MAX_CHARACTERS) return whole;
  const shown = whole.slice(0, whole.lastIndexOf("\n", MAX_CHARACTERS));
  return `${shown}\nCut at ${MAX_CHARACTERS} characters. Name a narrower path, or use code_map.`;
}

export function fileOutline(path: string, definitions: Definition[]): string {
  const lines = definitions.map(({ depth, line, signature }) => `${"  ".repeat(depth + 1)}${line}: ${signature}`);
  return [path, ...(lines.length > 0 ? lines : ["  (no definitions)"])].join("\n");
}
