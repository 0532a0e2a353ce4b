import { lstatSync, readFileSync, realpathSync, type Stats } from "node:fs";
import { dirname, relative } from "node:path";

const MAX_FILE_BYTES = 1024 ** 2;

/**
 * Whether a file may be read. No link is followed, in its name or its folders, since one may lead out of a worktree.
 * `realFolders` remembers the folders that have been found to hold none.
 */
export function inspect(file: string, realFolders: Set<string>): Stats | "deleted" | "refused" {
  try {
    const stats = lstatSync(file, { throwIfNoEntry: false });
    if (!stats) return "deleted";
    if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return "refused";
    const folder = dirname(file);
    if (!realFolders.has(folder) && relative(folder, realpathSync.native(folder)) !== "") return "refused";
    realFolders.add(folder);
    return stats;
  } catch {
    return "refused";
  }
}

/** Gives nothing for a file that is binary or cannot be read. */
export function readText(file: string): string | undefined {
  try {
    const text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}
