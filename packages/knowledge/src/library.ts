import { readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { type Doc, readDocument } from "./document.ts";
import { findByName } from "./names.ts";
import { buildSearch, type Hit } from "./search.ts";

export interface Library {
  /** Sorted by name. */
  list(): Doc[];
  /** By full name or unique last segment. A miss throws, with the nearest names in the message. */
  get(name: string): Doc;
  /** The best sections first. */
  search(query: string): Hit[];
}

/** Reads nothing until first use, and then only once. A later folder overrides an earlier one by name. */
export function openLibrary(folders: string[]): Library {
  const list = once(() => readFolders(folders));
  const searcher = once(() => buildSearch(list()));
  return { list, get: (name) => findByName(list(), name), search: (query) => searcher()(query) };
}

function readFolders(folders: string[]): Doc[] {
  const files = new Map(folders.flatMap(filesByName));
  return [...files].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, file]) => readDocument(name, file));
}

/** Hidden files are left out: editors keep their locks and backups in them. */
function filesByName(folder: string): [name: string, file: string][] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md") && !path.split(sep).some((part) => part.startsWith(".")))
    .map((path) => [path.replace(/\.md$/, "").replaceAll(sep, "/"), join(folder, path)]);
}

/** A failure is not remembered, so a mended file is picked up without a restart. */
function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}
