import { closeSync, mkdirSync, openSync, readSync, renameSync, statSync } from "node:fs";
import { Failure, messageOf } from "../cli/exit.ts";
import { fileIn, type Home } from "./home.ts";

const MAX_BYTES = 1024 * 1024;
const TAIL_BYTES = 8 * 1024;
const TAIL_LINES = 20;

/** Returns the file for a new sidecar's stdout and stderr. */
export function prepareLog(home: Home): string {
  try {
    mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  } catch (cause) {
    throw new Failure(`cannot create the data folder (${messageOf(cause)}); name another with CANDYLAND_HOME`);
  }
  const logFile = fileIn(home, "console");
  rotateIfLarge(logFile);
  return logFile;
}

export const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** Keeps one earlier file, so that the two together stay bounded. */
function rotateIfLarge(file: string): void {
  try {
    if (sizeOf(file) > MAX_BYTES) renameSync(file, `${file}.1`);
  } catch {
    // Another command rotated it first, or Windows has it open. The next start tries again.
  }
}

/** The last lines among those written since the file had `earlierSize` bytes. */
export function tailSince(file: string, earlierSize: number): string {
  const size = sizeOf(file);
  const from = Math.max(size < earlierSize ? 0 : earlierSize, size - TAIL_BYTES);
  if (from === size) return "";
  const tail = Buffer.alloc(size - from);
  const descriptor = openSync(file, "r");
  try {
    readSync(descriptor, tail, { position: from });
  } finally {
    closeSync(descriptor);
  }
  return tail.toString().trim().split("\n").slice(-TAIL_LINES).join("\n");
}
