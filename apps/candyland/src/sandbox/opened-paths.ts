import { mkdirSync } from "node:fs";
import { isInside } from "../config/environment/environment.ts";
import type { OpenedPaths } from "../config/settings/repo-settings.ts";
import { listOf } from "../text/strings.ts";
import { realPathOf, rulesFor } from "./rules.ts";
import type { PathRule } from "./sandbox.ts";

export const isClosed = (path: string, closed: string[]): boolean =>
  closed.some((folder) => isInside(realPathOf(path) ?? path, realPathOf(folder) ?? folder));

/** Only a slash at its end shows that a missing path is meant to be a folder. */
const isFolderToMake = (path: string) => path.endsWith("/") && !realPathOf(path);

/** The rules for the paths that the user has opened. A missing folder is made, since a sandbox could not make it. */
export function openedRules({ write, read }: OpenedPaths, closed: string[]): PathRule[] {
  const isAllowed = (path: string) => !isClosed(path, closed);
  // Below a writable path, an agent could put a link to any other in its place.
  const staysInside = (path: string) =>
    write.every((outer) => !isInside(path, outer) || isInside(realPathOf(path) ?? path, realPathOf(outer) ?? outer));
  for (const path of write.filter(isAllowed).filter(isFolderToMake)) {
    try {
      mkdirSync(path, { recursive: true });
    } catch {
      // A command that needs it then fails, and names it.
    }
  }
  const usable = (paths: string[]) => paths.filter(isAllowed).filter(staysInside);
  return [...rulesFor("read", usable(read)), ...rulesFor("write", usable(write))];
}

/** What a launch says about these paths. */
export function openedNotices(all: OpenedPaths[]): string[] {
  const [write = [], read = []] = (["write", "read"] as const).map((access) => [
    ...new Set(all.flatMap((paths) => paths[access])),
  ]);
  const missing = write.filter((path) => !realPathOf(path) && !isFolderToMake(path));
  return [
    write.length > 0 && `The sandbox also lets agents write to ${listOf(write, 30)}.`,
    read.length > 0 && `The sandbox also lets agents read ${listOf(read, 30)}.`,
    missing.length > 0 &&
      `What does not exist cannot be opened: ${listOf(missing)}. Create it, or end a folder's name with a slash.`,
  ].filter((notice) => notice !== false);
}
