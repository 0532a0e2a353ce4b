import type { Git } from "../git/git.ts";

const literally = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/**
 * The files in `folders` that have one of the names in a path, in quotes or in an import. No manifest shows that a test
 * reads `../backend/schema.json`, or imports a package that its workspace happens to install.
 */
export async function filesMentioning(git: Git, commit: string, names: string[], folders: string[]): Promise<string[]> {
  if (names.length === 0) return [];
  // Python and Rust import a package with underscores for its hyphens.
  const spellings = new Set(names.flatMap((name) => [name, name.replaceAll("-", "_")]));
  const pattern = `([/\\"'\`]|(import|from) )(${[...spellings].map(literally).join("|")})([^[:alnum:]_-]|$)`;
  const paths = [...folders.map((folder) => `:(literal)${folder}`), ":(exclude)*.md"];
  const found = await git.readIfAny(["grep", "-l", "-z", "-I", "-E", "-e", pattern, commit, "--", ...paths]);
  const entries = found?.split("\0").filter(Boolean) ?? [];
  return entries.map((entry) => entry.slice(`${commit}:`.length));
}
