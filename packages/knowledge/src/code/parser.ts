import { join } from "node:path";
import { Language as Grammar, Parser, Query, type Tree } from "web-tree-sitter";
import { type Language, languageOf } from "./languages.ts";
import { extractSymbols } from "./symbols/extraction.ts";
import type { Symbols } from "./symbols/symbols.ts";
import type { SourceText } from "./worker-messages.ts";

const PARSE_TIMEOUT_MS = 5000;

/** Gives nothing for a text that takes too long. The tree is freed once `read` returns. */
export type ReadTree = <T>(source: SourceText, read: (tree: Tree, query: Query) => T) => Promise<T | undefined>;

/** Gives nothing for a text that takes too long. A syntax error costs only the definitions that it touches. */
export type Parse = (sources: SourceText[]) => Promise<(Symbols | undefined)[]>;

/** Loads tree-sitter, and each grammar, from the folder of wasm files on first use. */
export function createTreeReader(folder: string): ReadTree {
  let runtime: Promise<void> | undefined;
  const loaded = new Map<Language, { parser: Parser; query: Query }>();

  async function load(language: Language) {
    runtime ??= Parser.init({ locateFile: (file: string) => join(folder, file) });
    await runtime;
    const grammar = await Grammar.load(join(folder, `tree-sitter-${language.grammar}.wasm`));
    const tools = { parser: new Parser().setLanguage(grammar), query: new Query(grammar, language.query) };
    loaded.set(language, tools);
    return tools;
  }

  return async ({ path, text }, read) => {
    const language = languageOf(path);
    if (!language) return undefined;
    const { parser, query } = loaded.get(language) ?? (await load(language));
    const deadline = performance.now() + PARSE_TIMEOUT_MS;
    const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
    if (!tree) {
      // Or the next parse would continue this one.
      parser.reset();
      return undefined;
    }
    try {
      return read(tree, query);
    } finally {
      tree.delete();
    }
  };
}

export function createParser(readTree: ReadTree): Parse {
  return async (sources) => {
    const parsed = [];
    for (const source of sources) {
      parsed.push(await readTree(source, (tree, query) => extractSymbols(query.matches(tree.rootNode), source.text)));
    }
    return parsed;
  };
}
