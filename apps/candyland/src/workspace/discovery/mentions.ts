import { escapeRegExp } from "../../text/strings.ts";
import type { Clone } from "../clone/clone.ts";

/**
 * The files that have one of the names in a path or its alias, in quotes or in an import. No manifest shows that a
 * test reads `../backend/schema.json`, or imports a package that its workspace happens to install.
 */
export async function filesMentioning(clone: Clone, commit: string, names: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  // Python and Rust import a package with underscores for its hyphens.
  const spellings = new Set(names.flatMap((name) => [name, name.replaceAll("-", "_")]));
  const pattern = `([/\\"'\`@#~]|(import|from) )(${[...spellings].map(escapeRegExp).join("|")})([^[:alnum:]_-]|$)`;
  const found = await clone.git.readIfAny(["grep", "-lzIE", "-e", pattern, commit, "--", ":(exclude)*.md"]);
  const files = (found?.split("\0").filter(Boolean) ?? []).map((entry) => entry.slice(`${commit}:`.length));
  return [...files, ...(await linksThrough(clone, commit, names))];
}

/** `git grep` does not search the targets of symbolic links. */
async function linksThrough(clone: Clone, commit: string, names: string[]): Promise<string[]> {
  const entries = await clone.git.list(["ls-tree", "-r", "-z", commit]);
  const root = await clone.rootAt(commit);
  const found: string[] = [];
  for (const link of entries.flatMap((entry) => entry.match(/^120000 [^\t]+\t(.+)$/s)?.[1] ?? [])) {
    const target = (await root.read(link)) ?? "";
    if (target.split("/").some((name) => names.includes(name))) found.push(link);
  }
  return found;
}
