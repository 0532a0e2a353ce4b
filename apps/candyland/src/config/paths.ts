import { lstatSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/** Whether an absolute path is `folder` or lies below it. Links are not followed. */
export function isInside(path: string, folder: string): boolean {
  if (!isAbsolute(path)) return false;
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Undefined if there is nothing at the path. */
export const lstatOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });

/** Undefined if there is nothing at the path, or it cannot be reached. */
export function realPathOf(path: string): string | undefined {
  try {
    // An exception takes far longer than a look, and most paths that are asked for do not exist.
    return statSync(path, { throwIfNoEntry: false }) && realpathSync.native(path);
  } catch {
    return undefined;
  }
}
