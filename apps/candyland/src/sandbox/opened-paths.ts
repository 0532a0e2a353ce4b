import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isInside, realPathOf } from "../config/paths.ts";
import { type OpenedPaths, REPO_SETTINGS_FILE } from "../config/settings/repo-settings.ts";
import { listOf } from "../text/strings.ts";
import { ruleAt, rulesFor } from "./rules.ts";
import type { PathRule } from "./sandbox.ts";

export const isClosed = (path: string, closed: string[]): boolean =>
  closed.some((folder) => isInside(realPathOf(path) ?? path, realPathOf(folder) ?? folder));

/** Whether `path` is a checkout or at or below its settings file. In a writable folder, no file can be kept read-only. */
export function exposesSettings(path: string, checkouts: string[]): boolean {
  const real = (path: string) => realPathOf(path) ?? resolve(path);
  return checkouts.some(
    (checkout) => real(checkout) === real(path) || isInside(real(path), real(join(checkout, REPO_SETTINGS_FILE))),
  );
}

const foldersAbove = (path: string): string[] =>
  dirname(path) === path ? [] : [dirname(path), ...foldersAbove(dirname(path))];

/** Only a slash at its end shows that a missing path is meant to be a folder. */
const isFolderToMake = (path: string) => path.endsWith("/") && !realPathOf(path);

/** The rules for the paths that the user has opened. A missing folder is made, since a sandbox could not make it. */
export function openedRules({ write, read }: OpenedPaths, closed: string[], checkouts: string[]): PathRule[] {
  const isAllowed = (path: string) => !isClosed(path, closed);
  // Below a writable path, an agent could put a link to any other in its place.
  const staysInside = (path: string) =>
    write.every((outer) => !isInside(path, outer) || isInside(realPathOf(path) ?? path, realPathOf(outer) ?? outer));
  const writable = write.filter((path) => !exposesSettings(path, checkouts));
  for (const path of writable.filter(isAllowed).filter(isFolderToMake)) {
    try {
      mkdirSync(path, { recursive: true });
    } catch {
      // A command that needs it then fails, and names it.
    }
  }
  const usable = (paths: string[]) => paths.filter(isAllowed).filter(staysInside);
  return [...rulesFor("read", usable(read)), ...rulesFor("write", usable(writable))];
}

/**
 * A folder with a rule of its own cannot be moved. These rules keep an agent from moving a hidden or read-only path out
 * from under its rule, by renaming an opened folder above it.
 */
export function rulesAbove(rules: PathRule[], opened: PathRule[]): PathRule[] {
  const above = rules.filter(({ access }) => access !== "write").flatMap(({ path }) => foldersAbove(path));
  return [...new Set(above)]
    .filter((path) => ruleAt(path, opened).access === "write" && ruleAt(path, rules).access === "write")
    .map((path) => ({ path, access: "write" }));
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
