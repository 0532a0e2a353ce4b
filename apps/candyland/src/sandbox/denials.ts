import { statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { isInside, realPathOf } from "../config/paths.ts";
import { REPO_SETTINGS_FILE } from "../config/settings/repo-settings.ts";
import { type FileError, fileErrorsIn } from "./file-errors.ts";
import { exposesSettings } from "./opened-paths.ts";
import { ruleAt } from "./rules.ts";
import type { PathRule } from "./sandbox.ts";

const MOST_DENIALS = 3;

interface Place {
  cwd: string;
  home: string | undefined;
  rules: PathRule[];
  checkouts: string[];
  /** Candyland's own folders, which no setting opens. */
  closed: string[];
  /** A worker opens only what its own settings name, and nothing that a repo's do. */
  isOnWorker: boolean;
}

/** Something that the sandbox kept a command from doing. */
export interface Denial {
  /** As in "the sandbox kept it from …". */
  action: string;
  remedy: string;
  canBeAllowed: boolean;
}

/** The sandbox keeps no log, so denials are read from the errors that a command printed. */
export function denialsIn(output: string, place: Place): Denial[] {
  const found = fileErrorsIn(output).flatMap((error) => (error.isWrite ? deniedWrite : deniedRead)(error, place) ?? []);
  return [...new Map(found.map((denial) => [denial.remedy, denial])).values()].slice(0, MOST_DENIALS);
}

/** Follows the links in that part of a path which exists. */
const withoutLinks = (path: string): string =>
  realPathOf(path) ?? (dirname(path) === path ? path : join(withoutLinks(dirname(path)), basename(path)));

const located = (path: string, { cwd, home = "~" }: Place) =>
  withoutLinks(
    resolve(
      cwd,
      path.replace(/^~(?=\/)/, () => home),
    ),
  );

const shown = (path: string, { home }: Place) => (home && isInside(path, home) ? `~${path.slice(home.length)}` : path);

const statsOf = (path: string) => statSync(realPathOf(path) ?? "", { throwIfNoEntry: false });

const add = (path: string, place: Place) => `add ${JSON.stringify(shown(path, place))}`;

function advice(step: string, access: "read" | "write", { isOnWorker }: Place): string {
  const setting = isOnWorker
    ? `${access === "read" ? "sandboxRead" : "sandboxWrite"} in the worker's config.json, and restart the worker`
    : `sandbox.${access} in your checkout's ${REPO_SETTINGS_FILE}`;
  return `If you trust agents with it, ${step} to ${setting}.`;
}

function deniedRead(error: FileError, place: Place): Denial | undefined {
  const path = located(error.path, place);
  if (ruleAt(path, place.rules).access !== "hidden" || !realPathOf(path)) return undefined;
  return denial("reading", path, advice(add(path, place), "read", place), place);
}

function deniedWrite(error: FileError, place: Place): Denial | undefined {
  const path = located(error.path, place);
  const rule = ruleAt(path, place.rules);
  const isReplacing = rule.access === "write" && rule.path === path && statsOf(path)?.isFile() === true;
  if (rule.access === "write" && !isReplacing) {
    // The command may have changed its folder, and does not say to which.
    const remedy = advice("add the folder that this is in", "write", place);
    return isAbsolute(error.path) ? undefined : { action: `writing to ${error.path}`, remedy, canBeAllowed: true };
  }
  const verb = isReplacing ? "replacing" : "writing to";
  // To replace a file, a tool writes a lock or a new version beside it.
  const { needed, step } = isReplacing
    ? { needed: dirname(path), step: `add its folder ${JSON.stringify(shown(dirname(path), place))}` }
    : whatToOpen(path, error.kind, place);
  if (!exposesSettings(needed, place.checkouts)) return denial(verb, path, advice(step, "write", place), place);
  const remedy = `No setting opens a whole checkout, its .git or its ${REPO_SETTINGS_FILE}.`;
  return { action: `${verb} ${shown(path, place)}`, remedy, canBeAllowed: false };
}

/** Tools write several files to a folder, so that is what to open, unless it holds much else. */
function whatToOpen(path: string, kind: FileError["kind"], place: Place): { needed: string; step: string } {
  const open = (needed: string, suffix = "") => ({ needed, step: add(needed + suffix, place) });
  const parent = dirname(path);
  if (!realPathOf(parent)) return whatToOpen(parent, "folder", place);
  // A lock file that was made in advance would lock the tool out.
  if (kind === "temporary" || path.endsWith(".lock")) return open(parent);
  const stats = statsOf(path);
  if (stats?.isDirectory()) return open(path);
  if (kind === "folder" && !stats) return open(path, "/");
  const holdsMuch =
    [
      sep,
      place.home,
      ...[".config", ".local/share", ".local/bin"].map((name) => join(place.home ?? "", name)),
    ].includes(parent) || place.checkouts.some((checkout) => isInside(parent, checkout));
  if (!holdsMuch) return open(parent);
  return stats ? open(path) : { needed: path, step: `create that file, and ${add(path, place)}` };
}

function denial(verb: string, path: string, remedy: string, place: Place): Denial {
  const canBeAllowed = !place.closed.some((folder) => isInside(path, folder));
  return {
    action: `${verb} ${shown(path, place)}`,
    remedy: canBeAllowed ? remedy : "That is Candyland's own, and no setting opens it.",
    canBeAllowed,
  };
}
