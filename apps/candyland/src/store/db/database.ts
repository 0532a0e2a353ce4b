import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Env } from "@candyland/process";
import Sqlite from "better-sqlite3";
import { DrizzleError } from "drizzle-orm";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { LAST_FORMAT_WITH_VALUES, purgeEnvironments } from "./purge-environments.ts";

export const STORE_FILE = "candyland.db";
/** "CNDY", in the file's header. */
export const APPLICATION_ID = 0x434e4459;

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

/** The store's format is the number of migrations applied to it. */
function formatOf(sqlite: Sqlite.Database): number {
  const hasTable = sqlite.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get();
  return hasTable ? Number(sqlite.prepare("select count(*) from __drizzle_migrations").pluck().get()) : 0;
}

const newestFormat = (migrationsFolder: string) => readMigrationFiles({ migrationsFolder }).length;

/** Throws unless `file` is empty, or a store that this version can read. It writes nothing. */
export function requireReadable(file: string, migrationsFolder: string): void {
  // A writer would fold a write-ahead log into the file as it closes; a reader would leave an empty one behind.
  const sqlite = new Sqlite(file, { readonly: existsSync(`${file}-wal`) });
  try {
    const isEmpty = !sqlite.prepare("select 1 from sqlite_master").get();
    if (!isEmpty && sqlite.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
      throw new Error(`${file} is not a Candyland store. Move it away, or name another folder with --dataPath.`);
    }
    const format = Math.max(formatOf(sqlite), Number(sqlite.pragma("user_version", { simple: true })));
    const newest = newestFormat(migrationsFolder);
    if (format > newest) {
      throw new Error(
        `${file} was written by a newer Candyland (format ${format}; this one reads up to ${newest}). ` +
          "It was left untouched. Update Detritus.",
      );
    }
  } finally {
    sqlite.close();
  }
}

/**
 * Commits `writes` without waiting for the disk. They outlive a kill, and the next ordinary commit takes them to the
 * disk; only a power cut before that can undo them.
 */
export function withoutSync<T>({ $client }: Database, writes: () => T): T {
  $client.exec("pragma synchronous = NORMAL");
  try {
    return writes();
  } finally {
    $client.exec("pragma synchronous = FULL");
  }
}

/**
 * Opens the store in `folder`, creating it, or migrating it after a backup. `purgedEnvironments` receives the
 * environment values that an older store held, by the id of their work.
 */
export function openDatabase(
  folder: string,
  migrationsFolder: string,
  purgedEnvironments = new Map<string, Env>(),
): Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, STORE_FILE);
  let db: Database | undefined;
  try {
    if (existsSync(file)) requireReadable(file, migrationsFolder);
    db = drizzle({ client: new Sqlite(file), casing: "snake_case" });
    // Set before the write-ahead log begins, so that the file's own header has the id from the start.
    if (formatOf(db.$client) === 0) db.$client.pragma(`application_id = ${APPLICATION_ID}`);
    db.$client.pragma("journal_mode = WAL");
    db.$client.pragma("synchronous = FULL");
    upgrade(db, migrationsFolder, purgedEnvironments);
    return db;
  } catch (error) {
    db?.$client.close();
    const cause = error instanceof DrizzleError ? error.cause : error;
    throw cause instanceof Sqlite.SqliteError ? new Error(`${file}: ${cause.message}`, { cause }) : error;
  }
}

function upgrade(db: Database, migrationsFolder: string, purgedEnvironments: Map<string, Env>): void {
  const sqlite = db.$client;
  const format = formatOf(sqlite);
  const newest = newestFormat(migrationsFolder);
  if (format === newest) return;
  // Before the backup, which would keep them, and before the format changes, so that a crash cannot skip it.
  if (format > 0 && format <= LAST_FORMAT_WITH_VALUES) {
    cleanBackups(sqlite.name);
    for (const [id, env] of purgeEnvironments(sqlite)) purgedEnvironments.set(id, env);
  }
  if (format > 0) copyAtomically(sqlite, `${sqlite.name}.format-${format}.bak`);
  // A migration that rebuilds a table drops it first, and cannot lift the constraints from inside its transaction.
  sqlite.pragma("foreign_keys = OFF");
  // Otherwise SQLite refuses to rename the rebuilt table, since a trigger names the one that has just been dropped.
  sqlite.pragma("legacy_alter_table = ON");
  migrate(db, { migrationsFolder });
  sqlite.pragma("legacy_alter_table = OFF");
  sqlite.pragma("foreign_keys = ON");
  sqlite.pragma(`user_version = ${newest}`);
}

function cleanBackups(file: string): void {
  const backups = readdirSync(dirname(file)).filter((name) => name.startsWith(`${basename(file)}.format-`));
  for (const backup of backups.map((name) => join(dirname(file), name))) {
    if (backup.endsWith(".bak.new")) rmSync(backup, { force: true });
    if (!backup.endsWith(".bak")) continue;
    const sqlite = new Sqlite(backup);
    try {
      purgeEnvironments(sqlite);
    } catch (cause) {
      const why = cause instanceof Error ? cause.message : String(cause);
      throw new Error(`${backup} may hold secrets, and they cannot be removed (${why}). Delete it or move it away.`, {
        cause,
      });
    } finally {
      sqlite.close();
    }
  }
}

/** The copy gets its name only once it is complete. */
export function copyAtomically(sqlite: Sqlite.Database, target: string): void {
  const draft = `${target}.new`;
  try {
    rmSync(draft, { force: true });
    sqlite.prepare("vacuum into ?").run(draft);
    renameSync(draft, target);
  } finally {
    rmSync(draft, { force: true });
  }
}
