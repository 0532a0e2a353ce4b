import { fileRemarks, type PatchedFile, patchedFiles } from "@candyland/contracts";
import { blank, type Line, type LineTone } from "./terminal/layout.ts";

const patchTones: [RegExp, LineTone][] = [
  [/^(diff |index |--- |\+\+\+ )/, "strong"],
  [/^@@/, "active"],
  [/^\+/, "good"],
  [/^-/, "bad"],
];

/** A patch for a terminal, after a list of what happened to each file. */
export const patchLines = (patch: string): Line[] => [
  ...patchedFiles(patch).map(fileLine),
  blank,
  ...patch
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .map((text) => ({ text, tone: patchTones.find(([start]) => start.test(text))?.[1], noWrap: true })),
];

function fileLine(file: PatchedFile): Line {
  const counts = file.hunks ? [`+${file.added} −${file.removed}`] : [];
  return { text: `${file.path}: ${[...fileRemarks(file), ...counts].join(", ")}`, noWrap: true };
}
