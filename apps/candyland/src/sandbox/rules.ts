import { isInside, realPathOf } from "../config/paths.ts";
import type { PathRule } from "./sandbox.ts";

/** A rule for each of the paths that exists. */
export const rulesFor = (access: PathRule["access"], paths: string[]): PathRule[] =>
  paths.flatMap((path) => realPathOf(path) ?? []).map((path) => ({ path, access }));

/** Sorts so that a later entry overrides an earlier one, and keeps only the last entry for each path. */
export const inOrderOfPrecedence = <T extends { path: string }>(entries: T[]): T[] =>
  [...new Map(entries.map((entry) => [entry.path, entry])).values()].sort((a, b) => a.path.length - b.path.length);

export const ruleAt = (path: string, rules: PathRule[]): PathRule =>
  inOrderOfPrecedence(rules).findLast((rule) => isInside(path, rule.path)) ?? { path: "/", access: "read" };
