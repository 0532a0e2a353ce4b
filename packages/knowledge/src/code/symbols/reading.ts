import { isAbsolute, sep } from "node:path";
import type { SourceText } from "../worker-messages.ts";
import { inspect, readText } from "./source-text.ts";
import { keyOf, SymbolCache } from "./symbol-cache.ts";
import type { SourceFile, Symbols } from "./symbols.ts";

export const SKIP_REASONS = "a link, binary, unreadable, over 1 MB or too slow to parse";

/** Some file systems keep times this coarsely, so a younger file could change again and keep its stamp. */
const SETTLING_MS = 2000;

interface FileSymbols {
  path: string;
  /** Changes whenever the file does. */
  stamp?: string;
  symbols?: Symbols;
}

/** Gets the symbols of files by the cheapest way: from the last call, from the cache by content, or by parsing. */
export class Reader {
  #last = new Map<string, FileSymbols>();

  constructor(
    private readonly cacheFolder: string,
    private readonly parseAll: (sources: SourceText[]) => Promise<(Symbols | undefined)[]>,
  ) {}

  /** Paths are shown from `cwd` where they lie under it. */
  async read(paths: string[], cwd: string): Promise<{ files: SourceFile[]; skipped: number }> {
    const cache = new SymbolCache(this.cacheFolder);
    const realFolders = new Set<string>();
    const readings: FileSymbols[] = [];
    const misses: { reading: FileSymbols; key: string; source: SourceText }[] = [];

    for (const path of paths) {
      const stats = inspect(path, realFolders);
      if (stats === "deleted") continue;
      const reading: FileSymbols = { path };
      readings.push(reading);
      if (stats === "refused") continue;

      if (Date.now() - stats.ctimeMs > SETTLING_MS) reading.stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
      const last = this.#last.get(path);
      if (reading.stamp && reading.stamp === last?.stamp) {
        reading.symbols = last.symbols;
        continue;
      }

      const text = readText(path);
      if (text === undefined) continue;
      const key = keyOf({ path, text });
      reading.symbols = cache.get(key);
      if (!reading.symbols) misses.push({ reading, key, source: { path, text } });
    }

    const parsed = await this.parseAll(misses.map(({ source }) => source));
    misses.forEach(({ reading, key }, index) => {
      reading.symbols = parsed[index];
      if (reading.symbols) cache.set(key, reading.symbols);
    });
    cache.save();
    this.#last = new Map(readings.map((reading) => [reading.path, reading]));

    const files = readings.flatMap(({ path, symbols }) => (symbols ? { path: shownFrom(cwd, path), ...symbols } : []));
    return { files, skipped: readings.length - files.length };
  }
}

function shownFrom(cwd: string, file: string): string {
  const path = file.startsWith(cwd + sep) ? file.slice(cwd.length + 1) : file;
  return isAbsolute(path) ? path : path.replaceAll(sep, "/");
}
