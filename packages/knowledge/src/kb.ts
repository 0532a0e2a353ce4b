import type { Doc } from "./document.ts";
import type { Library } from "./library.ts";
import type { Hit } from "./search.ts";
import { findSection, sectionsOf } from "./sections.ts";

export function kbList(library: Library): string {
  const lines = library.list().map((doc) => `${doc.name}: ${doc.description}`);
  return lines.join("\n") || "There are no documents.";
}

/** `onFetch` is called when a whole document is returned. */
export function kbGet(library: Library, name: string, section?: string, onFetch?: (doc: Doc) => void): string {
  const doc = library.get(name);
  if (section?.trim()) return findSection(doc, section).text;
  onFetch?.(doc);
  return doc.body;
}

/** Whole documents, each in a tag with its name. If one is missing, none counts as fetched. */
export function kbGetAll(library: Library, names: string[], onFetch?: (doc: Doc) => void): string {
  const docs = [...new Map(names.map((name) => library.get(name)).map((doc) => [doc.name, doc])).values()];
  for (const doc of docs) onFetch?.(doc);
  return docs.map(({ name, body }) => `<document name="${name}">\n${body}\n</document>`).join("\n");
}

export function kbSearch(library: Library, query: string): string {
  return library.search(query).map(describeHit).join("\n\n") || "Nothing matches. Try other words, or kb_list.";
}

export function kbSections(library: Library, name: string): string {
  const doc = library.get(name);
  const lines = sectionsOf(doc).map(({ level, heading }) => `${"#".repeat(level)} ${heading}`);
  return lines.join("\n") || `${doc.name} has no headings.`;
}

function describeHit({ name, section, excerpt }: Hit): string {
  return `${section ? `${name} > ${section}` : name}\n${excerpt}`;
}
