import { z } from "zod";

export const Table = z.record(z.string(), z.unknown());
export type Table = z.infer<typeof Table>;

/** Edits a settings file as text, so that whatever is not at `keys` stays as its author wrote it. */
export interface ConfigFormat {
  /** The text of a file with no settings. */
  empty: string;
  /** Throws with the line of the first syntax error. */
  parse(text: string): Table;
  /** Adds the last of `keys`, which must be absent, and any table above it that is missing. */
  add(text: string, keys: string[], value: Table | string[]): string;
  remove(text: string, keys: string[]): string;
}

export const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

export const nested = (keys: string[], value: Table | string[]): Table =>
  Table.parse(keys.reduceRight((inner, key) => ({ [key]: inner }), value));
