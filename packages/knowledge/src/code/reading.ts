import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { languageOf } from "./languages.ts";
import type { Parse } from "./parser.ts";
import { keyOf, type SymbolCache } from "./symbol-cache.ts";
import type { SourceFile } from "./symbols.ts";

const MAX_FILE_BYTES = 1024 ** 2;

export const SKIP_REASONS = "a link, binary, unreadable, over 1 MB or too slow to parse";

/** Reads the files, and parses those that the cache has not seen. Paths are shown from `cwd` where they lie under it. */
export async function readSources(paths: string[], cwd: string, parse: Parse, cache: SymbolCache) {
  const files: SourceFile[] = [];
  let skipped = 0;
  const realFolders = new Set<string>();

  for (const absolute of paths) {
    const path = shownFrom(cwd, absolute);
    const language = languageOf(absolute);
    const text = readText(absolute, realFolders);
    if (text === "deleted") continue;
    if (!language || text === "refused") {
      skipped++;
      continue;
    }
    const key = keyOf(language, text.content);
    const known = cache.get(key);
    const symbols = known ?? (await parse(language, text.content));
    if (symbols && !known) cache.set(key, symbols);
    if (symbols) files.push({ path, ...symbols });
    else skipped++;
  }
  cache.save();
  return { files, skipped };
}

/** Follows no link, in the file's name or its folders, since one may lead out of a worktree. */
function readText(file: string, realFolders: Set<string>): { content: string } | "deleted" | "refused" {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return "deleted";
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return "refused";
    const folder = dirname(file);
    if (!realFolders.has(folder) && relative(folder, realpathSync.native(folder)) !== "") return "refused";
    realFolders.add(folder);
    const content = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
    return content.includes("\0") ? "refused" : { content };
  } catch {
    return "refused";
  }
}

function shownFrom(cwd: string, file: string): string {
  const path = file.startsWith(cwd + sep) ? file.slice(cwd.length + 1) : file;
  return isAbsolute(path) ? path : path.replaceAll(sep, "/");
}
