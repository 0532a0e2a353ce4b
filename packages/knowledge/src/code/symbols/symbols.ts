/** Raise it when the same text and query would give other symbols: it is part of each cache key. */
export const SYMBOLS_VERSION = 1;

export interface Definition {
  name: string;
  /** A `method-set` is a Go interface, which is implemented without being named. An `extension` is a Rust `impl`. */
  kind: "function" | "type" | "value" | "method-set" | "extension";
  line: number;
  signature: string;
  /** How many definitions it is inside. */
  depth: number;
  /** The name of the definition that it belongs to. */
  owner?: string;
  /** Inside a function, where no other file can name it. */
  isLocal?: true;
  bases?: string[];
  calls?: CallSite[];
}

export type CallSite = [name: string, line: number];

/** All that is kept of a file's text. */
export interface Symbols {
  definitions: Definition[];
  /** Calls made outside any definition. */
  calls: CallSite[];
  /** Each name that the file calls, imports or uses as a type, once. */
  uses: string[];
  /** Each name that it calls after a dot, once. */
  memberUses: string[];
}

export interface SourceFile extends Symbols {
  /** As it is shown to the caller. */
  path: string;
}
