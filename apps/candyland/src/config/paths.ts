import { lstatSync } from "node:fs";
import { isAbsolute, relative, sep } from "node:path";

/** Whether an absolute path is `folder` or lies below it. Links are not followed. */
export function isInside(path: string, folder: string): boolean {
  if (!isAbsolute(path)) return false;
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Undefined if there is nothing at the path. */
export const lstatOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });
