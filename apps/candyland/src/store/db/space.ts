import { statSync } from "node:fs";
import type { Database } from "./database.ts";

/** The size of the store's file with its write-ahead log. */
export const bytesOf = ({ $client: { name } }: Database): number =>
  ["", "-wal", "-shm"].reduce(
    (sum, suffix) => sum + (statSync(name + suffix, { throwIfNoEntry: false })?.size ?? 0),
    0,
  );

/** Moves the write-ahead log into the store's file. */
export const checkpoint = ({ $client }: Database): void => void $client.pragma("wal_checkpoint(truncate)");

/**
 * Rewrites the store without the space of deleted rows, which SQLite otherwise keeps for itself. It is one transaction,
 * needs room for what remains, and holds up the sidecar meanwhile.
 */
export function vacuum(db: Database): void {
  try {
    db.$client.exec("vacuum");
  } finally {
    checkpoint(db);
  }
}
