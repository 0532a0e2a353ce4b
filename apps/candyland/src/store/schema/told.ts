import type { ReworkFinding, Told } from "@candyland/contracts";
import { index, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { flag, json, serial } from "./columns.ts";
import { workId } from "./work.ts";

/** What the user has said since the launch. No row is ever deleted, so a count of rows tells how much someone has heard. */
export const told = sqliteTable(
  "told",
  {
    id: serial(),
    workId: workId(),
    kind: text().$type<Told["kind"]>().notNull(),
    text: text().notNull(),
    findings: json<ReworkFinding[]>().notNull(),
    at: text().notNull(),
    /** Whether this is a rework that has yet to be given to a coder or a planner. */
    isDue: flag().default(false),
    /** The text and the findings without secrets, if they held any. It tells a later sidecar which those were. */
    redacted: json<unknown>(),
  },
  (table) => [index("told_by_work").on(table.workId)],
);

/** Work that takes no more words, since they could no longer change what it delivers. */
export const closings = sqliteTable("closings", {
  workId: workId().primaryKey(),
  /** A push can fail, and the work then takes words again. Work that is `finished` never does. */
  stage: text().$type<"pushing" | "finished">().notNull(),
});
