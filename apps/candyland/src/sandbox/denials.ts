import { statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve, sep } from "node:path";
import { isInside } from "../config/environment/environment.ts";
import { REPO_SETTINGS_FILE } from "../config/settings/repo-settings.ts";
import { type FileError, fileErrorsIn } from "./file-errors.ts";
import { realPathOf, ruleAt } from "./rules.ts";
import type { PathRule } from "./sandbox.ts";

const MOST_DENIALS = 3;

interface Place {
  cwd: string;
  home: string | undefined;
  rules: PathRule[];
  checkouts: string[];
  /** Candyland's own folders, which no setting opens. */
  closed: string[];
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

const advice = (step: string, setting: string) =>
  `If you trust agents with it, ${step} to sandbox.${setting} in your checkout's ${REPO_SETTINGS_FILE}.`;

function deniedRead(error: FileError, place: Place): Denial | undefined {
  const path = located(error.path, place);
  if (ruleAt(path, place.rules).access !== "hidden" || !realPathOf(path)) return undefined;
  return denial("reading", path, advice(`add ${JSON.stringify(shown(path, place))}`, "read"), place);
}

function deniedWrite(error: FileError, place: Place): Denial | undefined {
  const path = located(error.path, place);
  const isOpenFile = statSync(realPathOf(path) ?? "", { throwIfNoEntry: false })?.isFile() === true;
  const rule = ruleAt(path, place.rules);
  if (rule.access !== "write")
    return denial("writing to", path, advice(stepToOpen(path, error.kind, place), "write"), place);
  if (rule.path === path && isOpenFile) {
    // The tool writes a lock or a new version beside the file.
    const step = `add its folder ${JSON.stringify(shown(dirname(path), place))}`;
    return denial("replacing", path, advice(step, "write"), place);
  }
  if (isAbsolute(error.path)) return undefined;
  // The command has changed its folder, and does not say to which.
  return {
    action: `writing to ${error.path}`,
    remedy: advice("add the folder that this is in", "write"),
    canBeAllowed: true,
  };
}

/** Tools write several files to a folder, so that is what to open, unless it holds much else. */
function stepToOpen(path: string, kind: FileError["kind"], place: Place): string {
  const add = (path: string, suffix = "") => `add ${JSON.stringify(shown(path, place) + suffix)}`;
  const parent = dirname(path);
  if (!realPathOf(parent)) return stepToOpen(parent, "folder", place);
  if (kind === "temporary") return add(parent);
  const stats = statSync(realPathOf(path) ?? "", { throwIfNoEntry: false });
  if (stats?.isDirectory()) return add(path);
  if (kind === "folder" && !stats) return add(path, "/");
  const holdsMuch =
    [
      sep,
      place.home,
      ...[".config", ".local/share", ".local/bin"].map((name) => join(place.home ?? "", name)),
    ].includes(parent) || place.checkouts.some((checkout) => isInside(parent, checkout));
  if (!holdsMuch) return add(parent);
  return stats ? add(path) : `create that file, and ${add(path)}`;
}

function denial(verb: string, path: string, remedy: string, place: Place): Denial {
  const isSettings = place.checkouts.some((checkout) => path === join(checkout, REPO_SETTINGS_FILE));
  const canBeAllowed = !isSettings && !place.closed.some((folder) => isInside(path, folder));
  return {
    action: `${verb} ${shown(path, place)}`,
    remedy: canBeAllowed ? remedy : "That is Candyland's own, and no setting opens it.",
    canBeAllowed,
  };
}
