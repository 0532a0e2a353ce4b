import type { Assessment, CheckResult, ReviewedFinding } from "@candyland/contracts";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Heads } from "../../config/settings/spec.ts";
import { flag, json, serial } from "./columns.ts";
import { workId } from "./work.ts";

export const checks = sqliteTable(
  "checks",
  {
    id: serial(),
    workId: workId(),
    taskId: text(),
    repo: text().notNull(),
    command: text().notNull(),
    commit: text().notNull(),
    tree: text().notNull(),
    status: text().$type<CheckResult["status"]>().notNull(),
    output: text().notNull(),
    baseOutput: text(),
    onBase: flag().default(false),
    /** A digest of all that the result depends on beside the tree. Null unless the check ran as on a fresh clone. */
    conditions: text(),
  },
  (table) => [index("checks_by_tree").on(table.workId, table.tree)],
);

export const reviews = sqliteTable(
  "reviews",
  {
    workId: workId(),
    round: integer().notNull(),
    heads: json<Heads>().notNull(),
    summary: text().notNull(),
    findings: json<ReviewedFinding[]>().notNull(),
    /** Null for a review that 0.1.0 stored. */
    assessment: json<Assessment>(),
    /** How many of the user's later messages the reviewer was shown. */
    heard: integer().notNull().default(0),
    /** Whether the repo's settings have changed since, so that the work must be reviewed again. */
    isOutdated: flag().default(false),
  },
  (table) => [primaryKey({ columns: [table.workId, table.round] })],
);
