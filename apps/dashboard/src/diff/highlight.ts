import { type HunkData, type HunkTokens, markEdits, tokenize } from "react-diff-view";
import { refractor } from "refractor";
import docker from "refractor/docker";
import toml from "refractor/toml";
import tsx from "refractor/tsx";

for (const grammar of [docker, toml, tsx]) refractor.register(grammar);

/** The extensions and file names that are not themselves a name of their language. */
refractor.alias({
  bash: ["zsh"],
  c: ["h"],
  cpp: ["cc", "cxx", "hpp"],
  javascript: ["cjs", "mjs"],
  markup: ["csproj", "htm", "svelte", "vue"],
  ruby: ["gemfile", "rake"],
  rust: ["rs"],
  typescript: ["cts", "mts"],
});

/** A longer line is generated or minified, and could keep the page busy for seconds. */
const LONGEST_LINE = 1000;

/** The library compares UTF-16 units, and would put a mark between the two of such a character, as of an emoji. */
const TWO_UNITS = /[\u{10000}-\u{10ffff}]/u;

/** The diff library expects a list of nodes, where refractor gives their root. */
const highlighter = { highlight: (text: string, language: string) => refractor.highlight(text, language).children };

/** Syntax colours for the lines, and marks on the words that changed. */
export function tokensOf(hunk: HunkData, path: string): HunkTokens | undefined {
  if (hunk.changes.some(({ content }) => content.length > LONGEST_LINE)) return undefined;
  const language = path.toLowerCase().split(/[./]/).at(-1) ?? "";
  const splitsCharacters = hunk.changes.some(({ type, content }) => type !== "normal" && TWO_UNITS.test(content));
  const enhancers = splitsCharacters ? [] : [markEdits([hunk], { type: "block" })];
  if (!refractor.registered(language)) return tokenize([hunk], { enhancers });
  return tokenize([hunk], {
    highlight: true,
    refractor: highlighter as unknown as typeof refractor,
    language,
    enhancers,
  });
}
