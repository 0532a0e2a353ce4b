import type { Usage } from "@candyland/contracts";
import { type AnyColumn, sql } from "drizzle-orm";
import { integer, real, text } from "drizzle-orm/sqlite-core";

export const json = <T>() => text({ mode: "json" }).$type<T>();
export const serial = () => integer().primaryKey({ autoIncrement: true });
/** `name` is for a column whose name in SQL is not that of its property. */
export const flag = (name = "") => integer(name, { mode: "boolean" }).notNull();

export const usage = () => ({
  tokens: integer().notNull().default(0),
  cacheReadTokens: integer().notNull().default(0),
  costUsd: real().notNull().default(0),
  unpricedTokens: integer().notNull().default(0),
});

/** The changes that add to a table's `usage` columns, for a prepared statement that is given a `Usage`. */
export const plusUsage = (table: Record<keyof Usage, AnyColumn>) => ({
  tokens: sql`${table.tokens} + ${sql.placeholder("tokens")}`,
  cacheReadTokens: sql`${table.cacheReadTokens} + ${sql.placeholder("cacheReadTokens")}`,
  costUsd: sql`${table.costUsd} + ${sql.placeholder("costUsd")}`,
  unpricedTokens: sql`${table.unpricedTokens} + ${sql.placeholder("unpricedTokens")}`,
});
