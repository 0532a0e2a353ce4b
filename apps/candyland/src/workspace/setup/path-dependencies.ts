import { posix } from "node:path";
import picomatch from "picomatch";
import { parse as parseToml } from "smol-toml";
import { parse as parseYaml } from "yaml";

/** The strings anywhere under one of `keys`. */
function stringsUnder(data: unknown, keys: RegExp, isUnderKey = false): string[] {
  if (typeof data === "string") return isUnderKey ? [data] : [];
  if (typeof data !== "object" || data === null) return [];
  return Object.entries(data).flatMap(([key, value]) => stringsUnder(value, keys, isUnderKey || keys.test(key)));
}

const fields = (parse: (text: string) => unknown, keys: RegExp) => (text: string) => stringsUnder(parse(text), keys);

/** For formats in which any path that goes up is a dependency, unless it is in a comment. */
const wordsOutside = (comment: RegExp) => (text: string) =>
  text.replace(comment, "").match(/"[^"\n]*"|'[^'\n]*'|[^\s"'()<>=,[\]]+/g) ?? [];

/** How to find the paths in each kind of manifest, by its file name. */
const readers: Record<string, (text: string) => string[]> = {
  "package.json": fields(JSON.parse, /^(\w*[dD]ependencies|resolutions|overrides|workspaces)$/),
  "pnpm-workspace.yaml": fields(parseYaml, /^(packages|overrides)$/),
  "Cargo.toml": fields(parseToml, /^(path|members)$/),
  "pyproject.toml": fields(parseToml, /^(path|members)$/),
  Pipfile: fields(parseToml, /^(path|file)$/),
  "composer.json": fields(JSON.parse, /^repositories$/),
  "go.mod": wordsOutside(/\/\/.*/g),
  "go.work": wordsOutside(/\/\/.*/g),
  "requirements*.txt": wordsOutside(/#.*/g),
  Gemfile: wordsOutside(/#.*/g),
  "settings.gradle*": wordsOutside(/(^|\s)\/\/.*|\/\*[\s\S]*?\*\//g),
  "*.csproj": wordsOutside(/<!--[\s\S]*?-->/g),
};

export const MANIFEST_NAMES = Object.keys(readers);

const readerFor = (manifest: string) =>
  Object.entries(readers).find(([name]) => picomatch.isMatch(posix.basename(manifest), name))?.[1];

export const isManifest = (file: string): boolean => readerFor(file) !== undefined;

/**
 * The paths above its own folder on which a manifest depends, such as `../shared` for `file:../shared`. A manifest that
 * does not parse has none, since fixing it may be the work.
 */
export function pathDependenciesIn(manifest: string, text: string): string[] {
  try {
    const words = readerFor(manifest)?.(text.replace(/^\uFEFF/, "")) ?? [];
    return words.map(asPath).filter((path) => /^\.\.(\/|$)/.test(path));
  } catch {
    return [];
  }
}

/** Without quotes, a protocol, and whatever follows a wildcard. */
const asPath = (word: string) =>
  posix.normalize(
    word
      .replace(/^["']|["']$/g, "")
      .replace(/^(file|link|portal):/, "")
      .replaceAll("\\", "/")
      .replace(/\/[^/]*\*.*/, ""),
  );
