import { readdir } from "node:fs/promises";
import { isAbsolute, join } from "node:path";

/**
 * The paths under `folder`, down to `depth` levels, by the id that `idIn` finds in their names. No link is followed,
 * since agents can write there.
 */
export async function pathsById(
  folder: string,
  depth: number,
  idIn: (name: string) => string | undefined,
  found = new Map<string, string[]>(),
): Promise<Map<string, string[]>> {
  // The folder is relative if the work's environment names no home.
  const entries = isAbsolute(folder) ? await readdir(folder, { withFileTypes: true }).catch(() => []) : [];
  for (const entry of entries) {
    const [id, path] = [idIn(entry.name), join(folder, entry.name)];
    if (id) found.set(id, [...(found.get(id) ?? []), path]);
    else if (depth > 1 && entry.isDirectory()) await pathsById(path, depth - 1, idIn, found);
  }
  return found;
}
