import type { Usage } from "@candyland/contracts";
import { type AnyColumn, sql } from "drizzle-orm";
import { integer, real, text } from "drizzle-orm/sqlite-core";

/** A commit for each repo, by the repo's name. */
export type Heads = Record<string, string>;

export const json = <T>() => text({ mode: "json" }).$type<T>();
export const serial = () => integer().primaryKey({ autoIncrement: true });
export const flag = () => integer({ mode: "boolean" }).notNull();

export const usage = () => ({
  tokens: integer().notNull().default(0),
  cacheReadTokens: integer().notNull().default(0),
  costUsd: real().notNull().default(0),
});

/** The changes that add to a table's `usage` columns, for a prepared statement that is given a `Usage`. */
export const plusUsage = (table: Record<keyof Usage, AnyColumn>) => ({
  tokens: sql`${table.tokens} + ${sql.placeholder("tokens")}`,
  cacheReadTokens: sql`${table.cacheReadTokens} + ${sql.placeholder("cacheReadTokens")}`,
  costUsd: sql`${table.costUsd} + ${sql.placeholder("costUsd")}`,
});
