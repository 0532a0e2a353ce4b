import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { readRegularText } from "../../files/regular-file.ts";

/** Object ids by full ref name. Candyland's git folders store refs as files, so reading them needs no process. */
export type Refs = Map<string, string>;

export function packedRefsOf(gitFolder: string): Refs {
  const lines = (readRegularText(join(gitFolder, "packed-refs")) ?? "").matchAll(/^([\da-f]+) (.+)$/gm);
  return new Map([...lines].map(([, object = "", name = ""]) => [name, object]));
}

/**
 * The object that a ref names, read without starting git. Undefined if the files do not show it: the ref is missing or
 * symbolic, the repository uses reftable, or `gitFolder` is the `.git` file of a linked worktree.
 */
export function readRef(gitFolder: string, name: string): string | undefined {
  const file = join(gitFolder, name);
  const loose = readRegularText(file);
  if (loose !== undefined) return loose.trim().match(/^[\da-f]+$/)?.[0];
  return existsSync(file) ? undefined : packedRefsOf(gitFolder).get(name);
}

/** The refs under the prefixes, each of which ends in a slash. Symbolic refs are left out. */
export function refsOf(gitFolder: string, prefixes: string[]): Refs {
  // Loose refs are read first: git writes a ref to the packed file before it deletes the loose one.
  const loose = prefixes.flatMap((prefix) => looseRefs(gitFolder, prefix));
  const packed = [...packedRefsOf(gitFolder)].filter(([name]) => prefixes.some((prefix) => name.startsWith(prefix)));
  return new Map([...packed, ...loose]);
}

function looseRefs(gitFolder: string, prefix: string): [string, string][] {
  return entriesIn(join(gitFolder, prefix)).flatMap((entry) => {
    if (entry.isDirectory()) return looseRefs(gitFolder, `${prefix}${entry.name}/`);
    if (entry.name.endsWith(".lock")) return [];
    const object = readRef(gitFolder, prefix + entry.name);
    return object ? [[prefix + entry.name, object]] : [];
  });
}

/** git deletes a folder along with its last ref, which may be at any moment. */
function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (existsSync(folder)) throw error;
    return [];
  }
}

/** The text of a `packed-refs` file. It has no header, so git treats it as unsorted and sorts it. */
export const asPackedRefs = (refs: Refs): string => [...refs].map(([name, object]) => `${object} ${name}\n`).join("");
