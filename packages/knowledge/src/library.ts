import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Doc, parseDocument } from "./document.ts";
import { findByName } from "./names.ts";
import { type Hit, search } from "./search.ts";

/** Where a repository keeps its own doctrine. */
export const REPO_DOCTRINE = ".candyland/doctrine";

/** A file that may be a document. It can come from a folder or from a commit. */
export interface DoctrineFile {
  /** Relative to the doctrine's root, with forward slashes. */
  path: string;
  /** Names the file in an error. */
  origin: string;
  read(): string;
}

export interface Library {
  /** Sorted by name. */
  list(): Doc[];
  /** By full name or unique last segment. A miss throws, with the nearest names in the message. */
  get(name: string): Doc;
  /** The best sections first. */
  search(query: string): Hit[];
}

/**
 * A later source overrides an earlier one by name. A document is read when it is asked for, so an edit needs
 * no restart, and a broken one keeps no other from being fetched.
 */
export function openLibrary(sources: (string | DoctrineFile[])[]): Library {
  const files = sources.flatMap((source) => (typeof source === "string" ? readFolder(source) : source));
  const byName = new Map(files.filter(isDocument).map((file) => [file.path.replace(/\.md$/, ""), file]));
  const entries = [...byName]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { read, origin }]) => ({ name, open: () => parseDocument(name, read(), origin) }));
  const list = () => entries.map(({ open }) => open());
  return { list, get: (name) => findByName(entries, name).open(), search: (query) => search(list(), query) };
}

/** Hidden files are left out: editors keep their locks and backups in them. */
export const isDocument = ({ path }: DoctrineFile) => path.endsWith(".md") && !/(^|\/)\./.test(path);

function readFolder(folder: string): DoctrineFile[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => {
    const origin = join(folder, path);
    return { path: path.replaceAll("\\", "/"), origin, read: () => readFileSync(origin, "utf8") };
  });
}

/** The files of a doctrine folder that need not exist. */
export const doctrineFilesIn = (folder: string): DoctrineFile[] => (existsSync(folder) ? readFolder(folder) : []);
