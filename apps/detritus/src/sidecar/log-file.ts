import { closeSync, openSync, readSync, renameSync, statSync } from "node:fs";

const MAX_BYTES = 1024 * 1024;
const TAIL_BYTES = 8 * 1024;
const TAIL_LINES = 20;

export const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

/** Keeps one earlier file, so that the two together stay bounded. */
export function rotateIfLarge(file: string): void {
  try {
    if (sizeOf(file) > MAX_BYTES) renameSync(file, `${file}.1`);
  } catch {
    // Another launcher rotated it first, or Windows has it open. The next start tries again.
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
