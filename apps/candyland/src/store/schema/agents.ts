import type { Agent, Reason } from "@candyland/contracts";
import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { flag, json, serial, usage } from "./columns.ts";
import { workId } from "./work.ts";

/** One attempt at one job. It may take several processes, when it is interrupted. */
export const agents = sqliteTable(
  "agents",
  {
    position: serial(),
    id: text().notNull().unique(),
    workId: workId(),
    key: text().notNull(),
    role: text().notNull(),
    job: text().notNull(),
    taskId: text(),
    attempt: integer().notNull(),
    state: text().notNull(),
    runtime: text().notNull().default("claude"),
    model: text(),
    earlierRuntimes: json<Agent["earlierRuntimes"]>().notNull().default([]),
    /** The name of the worker that it ran on, if not on this machine. */
    worker: text(),
    worktree: text().notNull(),
    doctrine: json<Agent["doctrine"]>().notNull(),
    ...usage(),
    startedAt: text().notNull(),
    endedAt: text(),
    conversation: json<unknown>(),
    /** A digest of each field of the brief that the conversation holds. Null if it may hold no whole brief. */
    seenFields: json<Record<string, string>>(),
    outcome: json<unknown>(),
    /** Without the intent and the instruction, which `inputs` holds. */
    brief: json<unknown>().notNull(),
  },
  (table) => [
    uniqueIndex("agents_by_step").on(table.workId, table.key),
    index("agents_by_state").on(table.state),
    // Every record says who built and who reviewed, which this gives without reading the briefs.
    index("agents_by_runtime").on(
      table.workId,
      table.job,
      table.runtime,
      table.model,
      table.earlierRuntimes,
      table.state,
      table.tokens,
    ),
    // With the usage in the index, a report adds it up without reading the rows and their briefs.
    index("agents_by_end").on(table.endedAt, table.tokens, table.cacheReadTokens, table.costUsd, table.unpricedTokens),
  ],
);

export const messages = sqliteTable(
  "messages",
  {
    id: serial(),
    workId: workId(),
    from: text().notNull(),
    /** An agent's id, a task's id or a role. */
    to: text().notNull(),
    type: text().notNull(),
    body: text().notNull(),
    delivered: flag().default(false),
  },
  (table) => [index("messages_by_work").on(table.workId)],
);

/** The usage limit or outage that holds the new agents of an account. */
export const rateLimitHolds = sqliteTable("gate", {
  id: integer().primaryKey(),
  account: text().notNull().unique().default(""),
  until: integer().notNull(),
  reason: json<Reason>().notNull(),
  /** How many holds there have been in a row, which sets the back-off. */
  consecutiveHolds: integer("closings").notNull(),
});
