import { type Doc, parseDocument } from "./document.ts";
import { findByName } from "./names.ts";
import { type Hit, search } from "./search.ts";
import { type Shelf, shelfIn } from "./shelf.ts";

export interface Library {
  /** Sorted by name. */
  list(): Doc[];
  /** By full name or unique last segment. A miss throws, with the nearest names in the message. */
  get(name: string): Doc;
  /** The best sections first. */
  search(query: string): Hit[];
}

/**
 * A later folder or shelf overrides an earlier one by name. A document is read when it is asked for, so an edit needs
 * no restart, and a broken one keeps no other from being fetched.
 */
export function openLibrary(sources: (string | Shelf)[]): Library {
  const files = sources.flatMap((source) => (typeof source === "string" ? shelfIn(source) : source));
  const byName = new Map(files.filter(isDocument).map((file) => [file.path.replace(/\.md$/, ""), file]));
  const entries = [...byName]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { read, origin }]) => ({ name, open: () => parseDocument(name, read(), origin) }));
  const list = () => entries.map(({ open }) => open());
  return { list, get: (name) => findByName(entries, name).open(), search: (query) => search(list(), query) };
}

/** Hidden files are left out: editors keep their locks and backups in them. */
const isDocument = ({ path }: Shelf[number]) => path.endsWith(".md") && !/(^|\/)\./.test(path);
