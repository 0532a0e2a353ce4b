import { statSync } from "node:fs";
import type { Database } from "./database.ts";

/** The size of the store's file with its write-ahead log. */
export const bytesOf = ({ $client: { name } }: Database): number =>
  ["", "-wal", "-shm"].reduce(
    (sum, suffix) => sum + (statSync(name + suffix, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );

/**
 * Rewrites the store without the space of deleted rows, which SQLite otherwise keeps for itself. It is one transaction,
 * needs room for what remains, and holds up the sidecar meanwhile.
 */
export function vacuum({ $client }: Database): void {
  try {
    $client.exec("vacuum");
  } finally {
    $client.pragma("wal_checkpoint(truncate)");
  }
}
