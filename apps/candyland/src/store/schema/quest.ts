import type { Charter, Compliance, Disposition, Tick, TriageDecision } from "@candyland/contracts";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Heads } from "../../config/settings/spec.ts";
import { flag, json, serial } from "./columns.ts";
import { workId } from "./work.ts";

export const quests = sqliteTable("quests", {
  workId: workId().primaryKey(),
  charter: json<Charter>().notNull(),
  compliance: json<Compliance[]>().notNull().default([]),
});

export const ticks = sqliteTable(
  "ticks",
  {
    workId: workId(),
    number: integer().notNull(),
    startedAt: text().notNull(),
    endedAt: text(),
    /** The commits that it looked at. */
    heads: json<Heads>().notNull(),
    summary: text().notNull().default(""),
    decisions: json<TriageDecision[]>().notNull().default([]),
    runs: json<string[]>().notNull().default([]),
    blockers: json<string[]>().notNull().default([]),
    /** How many of the user's later messages there were when it started. */
    heard: integer().notNull().default(0),
    /** Why one of the quest's own agents gave no report. */
    fault: text(),
    /** Whether a cap ended the quest here, before its lead would have. */
    isCutShort: flag().default(false),
    /** How many ticks in a row, up to this one, brought nothing new. */
    emptyStreak: integer().notNull().default(0),
    next: text().$type<NonNullable<Tick["next"]>>(),
    nextReason: text(),
  },
  (table) => [primaryKey({ columns: [table.workId, table.number] })],
);

/** A quest's ledger: one row for each key. */
export const findings = sqliteTable(
  "findings",
  {
    position: serial(),
    workId: workId(),
    key: text().notNull(),
    /** The key without differences of case and spacing. */
    foldedKey: text().notNull(),
    title: text().notNull(),
    evidence: text().notNull(),
    classification: text().notNull(),
    repo: text().notNull(),
    files: json<string[]>().notNull(),
    tick: integer().notNull(),
    sightings: integer().notNull().default(1),
    decision: text().$type<TriageDecision["decision"]>(),
    reason: text(),
    duplicateOf: text(),
    runId: text(),
    attempts: integer().notNull().default(0),
    disposition: text().$type<Disposition>().notNull().default("new"),
    note: text(),
  },
  (table) => [
    uniqueIndex("findings_by_key").on(table.workId, table.foldedKey),
    index("findings_by_disposition").on(table.workId, table.disposition),
    index("findings_by_work").on(table.workId),
  ],
);
