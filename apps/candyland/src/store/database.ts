import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";

export const STORE_FILE = "candyland.db";
/** "CNDY", in the file's header. */
export const APPLICATION_ID = 0x434e4459;

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

/** The store's format is the number of migrations applied to it. */
function formatOf(sqlite: Sqlite.Database): number {
  const hasTable = sqlite.prepare("select 1 from sqlite_master where name = '__drizzle_migrations'").get();
  return hasTable ? Number(sqlite.prepare("select count(*) from __drizzle_migrations").pluck().get()) : 0;
}

function refuseStranger(sqlite: Sqlite.Database, file: string, newest: number): void {
  const isEmpty = !sqlite.prepare("select 1 from sqlite_master").get();
  if (!isEmpty && sqlite.pragma("application_id", { simple: true }) !== APPLICATION_ID) {
    throw new Error(`${file} is not a Candyland store. Move it away, or name another folder with --dataPath.`);
  }
  const format = Math.max(formatOf(sqlite), Number(sqlite.pragma("user_version", { simple: true })));
  if (format > newest) {
    throw new Error(
      `${file} was written by a newer Candyland (format ${format}; this one reads up to ${newest}). ` +
        "It was left untouched. Update Detritus.",
    );
  }
}

/** Opens the store in `folder`, creating it or migrating it after a backup. */
export function openDatabase(folder: string, migrationsFolder: string): Database {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, STORE_FILE);
  const newest = readMigrationFiles({ migrationsFolder }).length;
  const sqlite = new Sqlite(file);
  try {
    refuseStranger(sqlite, file, newest);
    sqlite.pragma("journal_mode = WAL");
    sqlite.pragma("synchronous = FULL");
    const db = drizzle({ client: sqlite, casing: "snake_case" });
    const format = formatOf(sqlite);
    if (format < newest) {
      if (format > 0) backUp(sqlite, `${file}.format-${format}.bak`);
      sqlite.pragma(`application_id = ${APPLICATION_ID}`);
      migrate(db, { migrationsFolder });
      sqlite.pragma(`user_version = ${newest}`);
    }
    return db;
  } catch (error) {
    sqlite.close();
    throw error instanceof Sqlite.SqliteError ? new Error(`${file}: ${error.message}`, { cause: error }) : error;
  }
}

function backUp(sqlite: Sqlite.Database, file: string): void {
  rmSync(file, { force: true });
  sqlite.prepare("vacuum into ?").run(file);
}
