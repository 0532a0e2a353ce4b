import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../atomic-file.ts";
import { type Language, languageOf } from "../languages.ts";
import type { SourceText } from "../worker-messages.ts";
import { SYMBOLS_VERSION, type Symbols } from "./symbols.ts";

/** With 256 shards, room for twice the files of the largest scope. The oldest entries go first. */
const ENTRIES_PER_SHARD = 256;
const KEY_LENGTH = 40;

const salts = new Map<Language | undefined, string>();

/** The same text has the same key in every checkout and worktree. */
export function keyOf({ path, text }: SourceText): string {
  const language = languageOf(path);
  const salt = salts.get(language) ?? hash("sha1", JSON.stringify([SYMBOLS_VERSION, language]));
  salts.set(language, salt);
  return hash("sha1", salt + text);
}

/**
 * Symbols by content, on disk, so that they outlive the worker. A shard has one entry a line, its key and then JSON.
 * Whatever cannot be read or written is only parsed again.
 */
export class SymbolCache {
  readonly #shards = new Map<string, Map<string, string>>();
  readonly #changed = new Set<string>();

  constructor(private readonly folder: string) {}

  get(key: string): Symbols | undefined {
    const json = this.#shard(shardOf(key)).get(key);
    try {
      return json === undefined ? undefined : JSON.parse(json);
    } catch {
      return undefined;
    }
  }

  set(key: string, symbols: Symbols): void {
    this.#shard(shardOf(key)).set(key, JSON.stringify(symbols));
    this.#changed.add(shardOf(key));
  }

  save(): void {
    try {
      for (const name of this.#changed) {
        const lines = [...this.#shard(name)].slice(-ENTRIES_PER_SHARD).map(([key, json]) => key + json);
        writeAtomically(join(this.folder, name), lines.join("\n"));
      }
    } catch {
      // On a full or read-only disk the caller still gets its answer.
    }
  }

  #shard(name: string): Map<string, string> {
    const shard = this.#shards.get(name) ?? readShard(join(this.folder, name));
    this.#shards.set(name, shard);
    return shard;
  }
}

const shardOf = (key: string) => key.slice(0, 2);

function readShard(file: string): Map<string, string> {
  try {
    const lines = readFileSync(file, "utf8").split("\n");
    return new Map(lines.map((line) => [line.slice(0, KEY_LENGTH), line.slice(KEY_LENGTH)]));
  } catch {
    return new Map();
  }
}
