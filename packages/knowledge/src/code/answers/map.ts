import type { Definition, SourceFile } from "../symbols/symbols.ts";
import { type Centrality, centrality } from "./centrality.ts";
import { fileOutline } from "./outline.ts";

/** No tokenizer is at hand, and code takes more tokens than prose. */
const BYTES_PER_TOKEN = 3.5;
const DEFINITIONS_PER_FILE = 8;
/** Kept for the note on skipped files. */
const RESERVED_BYTES = 100;

/** The files that `focus` names, and then the most central ones, for as long as the budget lasts. */
export function map(files: SourceFile[], focus: string[], budget: number): string {
  const terms = focus.map((term) => term.toLowerCase().replaceAll("\\", "/").replace(/^\.\//, ""));
  const seeds = new Set(terms.flatMap((term) => filesMatching(files, term)));
  const ranks = centrality(files, seeds);
  const overall = seeds.size > 0 ? centrality(files, new Set()) : ranks;
  const ranked = files
    .map((file, index) => ({
      file,
      isSeed: Number(seeds.has(index)),
      rank: ranks.files[index] ?? 0,
      overall: overall.files[index] ?? 0,
    }))
    .filter(({ file, isSeed }) => isSeed || file.definitions.length > 0)
    .sort((a, b) => b.isSeed - a.isSeed || b.rank - a.rank || b.overall - a.overall);

  const miss = terms.length > 0 && seeds.size === 0 ? " Nothing matches the focus." : "";
  const heading = (shown: number) => `${shown} of ${files.length} files, most central first; matched by name.${miss}`;
  let room = budget * BYTES_PER_TOKEN - heading(files.length).length - RESERVED_BYTES;
  const entries: string[] = [];
  for (const { file } of ranked) {
    const entry = entryThatFits(file, mainDefinitions(file, terms, overall), room);
    if (!entry) break;
    entries.push(entry);
    room -= Buffer.byteLength(entry) + 1;
  }
  return [heading(entries.length), ...entries].join("\n");
}

/** Those that define the term or have it in their path; failing that, those that define a name with it inside. */
function filesMatching(files: SourceFile[], term: string): number[] {
  const where = (holds: (file: SourceFile) => boolean) => files.flatMap((file, index) => (holds(file) ? index : []));
  const exact = where(
    ({ path, definitions }) =>
      path.toLowerCase().includes(term) || definitions.some(({ name }) => name.toLowerCase() === term),
  );
  if (exact.length > 0) return exact;
  return where(({ definitions }) => definitions.some(({ name }) => name.toLowerCase().includes(term)));
}

/** Those in focus first, then the most used. */
function mainDefinitions({ definitions }: SourceFile, terms: string[], { ofName }: Centrality): Definition[] {
  const inFocus = ({ name }: Definition) => Number(terms.some((term) => name.toLowerCase().includes(term)));
  return definitions
    .filter((definition) => !definition.isLocal || inFocus(definition))
    .sort((a, b) => inFocus(b) - inFocus(a) || a.depth - b.depth || ofName(b.name) - ofName(a.name))
    .slice(0, DEFINITIONS_PER_FILE);
}

/** The file's entry with as many of the definitions as fit, in the order of their lines. */
function entryThatFits({ path }: SourceFile, definitions: Definition[], room: number): string | undefined {
  for (let count = Math.max(1, definitions.length); count > 0; count--) {
    const entry = fileOutline(
      path,
      definitions.slice(0, count).sort((a, b) => a.line - b.line),
    );
    if (Buffer.byteLength(entry) < room) return entry;
  }
  return undefined;
}
