import type { WorkerIdentity } from "@candyland/contracts";
import { index, integer, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { json, serial, usage } from "./columns.ts";
import { workId } from "./work.ts";

/** What a remote run has asked of a worker. */
export const orders = sqliteTable(
  "orders",
  {
    id: serial(),
    workId: workId(),
    generation: integer().notNull(),
    /** The step that waits for it. */
    key: text().notNull(),
    content: json<unknown>().notNull(),
    result: json<unknown>(),
  },
  (table) => [uniqueIndex("orders_by_step").on(table.workId, table.generation, table.key)],
);

/** One order on one worker. Its usage is the running total that the worker has reported, and that has been charged. */
export const placements = sqliteTable(
  "placements",
  {
    id: serial(),
    workId: workId(),
    orderId: integer()
      .notNull()
      .references(() => orders.id),
    worker: json<WorkerIdentity>().notNull(),
    /** Of one that is `superseded`, only the spend still counts. One that is `closed` has reported all of it. */
    state: text().$type<"current" | "superseded" | "closed">().notNull().default("current"),
    /** The `seq`, in the worker's copy of the run, of the last event that the record holds. */
    lastEvent: integer().notNull().default(0),
    ...usage(),
    /** The totals up to which the worker may spend. */
    grantedTokens: integer().notNull().default(0),
    /** Null if there is no dollar cap. */
    grantedUsd: real(),
    startedAt: text().notNull(),
  },
  (table) => [index("placements_by_work").on(table.workId), index("placements_by_state").on(table.state)],
);

/** In a worker's copy of a run: the grant that it holds, and the running totals of what it has spent. */
export const grants = sqliteTable("grants", {
  workId: workId().primaryKey(),
  content: json<unknown>().notNull(),
  ...usage(),
});
