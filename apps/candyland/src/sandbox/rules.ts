import { realpathSync, statSync } from "node:fs";
import { isInside } from "../config/paths.ts";
import type { PathRule } from "./sandbox.ts";

/** Undefined if there is nothing at the path, or it cannot be reached. */
export function realPathOf(path: string): string | undefined {
  try {
    // An exception takes far longer than a look, and most paths that are asked for do not exist.
    return statSync(path, { throwIfNoEntry: false }) && realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** A rule for each of the paths that exists. */
export const rulesFor = (access: PathRule["access"], paths: string[]): PathRule[] =>
  paths.flatMap((path) => realPathOf(path) ?? []).map((path) => ({ path, access }));

/** Sorts so that a later entry overrides an earlier one, and keeps only the last entry for each path. */
export const inOrderOfPrecedence = <T extends { path: string }>(entries: T[]): T[] =>
  [...new Map(entries.map((entry) => [entry.path, entry])).values()].sort((a, b) => a.path.length - b.path.length);

export const ruleAt = (path: string, rules: PathRule[]): PathRule =>
  inOrderOfPrecedence(rules).findLast((rule) => isInside(path, rule.path)) ?? { path: "/", access: "read" };
