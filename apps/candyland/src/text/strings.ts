import { stripVTControlCharacters } from "node:util";

/** Cuts the middle out of long text and says so. Most of what is kept is the end, where failures are. */
export function excerpt(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = Math.floor(limit / 4);
  const kept = `${text.slice(0, start)}\n[… ${text.length - limit} characters cut …]\n${text.slice(start - limit)}`;
  return kept.toWellFormed();
}

/** The first line that says anything, fit for a title or a commit's subject. */
export function headline(text: string, limit = 72): string {
  const line = stripVTControlCharacters(text.match(/[^\s#].*/)?.[0] ?? text);
  const start = line.slice(0, limit * 8);
  const tidy = start.replace(/[\s\p{Cc}]+/gu, " ").trim();
  const characters = [...tidy];
  if (characters.length <= limit) return tidy;
  const kept = characters.slice(0, limit - 1).join("");
  return `${kept.trimEnd()}…`;
}

/** Lower-case ASCII words joined by dashes: safe in a ref or a path. May be empty. */
export function slugify(text: string, limit = 40): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return words.join("-").slice(0, limit).replace(/-$/, "");
}

/** The first few items, and how many more there are. */
export function listOf(items: string[], most = 10): string {
  const more = items.length - most;
  return items.slice(0, most).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Text as editors save it: UTF-8, with or without a byte order mark. */
export const decodeText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** A name without differences of case and spacing. */
export const normalizeKey = (key: string): string => key.normalize().toLowerCase().replace(/\s+/g, " ").trim();

/** One word for a POSIX shell. */
export const shellQuoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
