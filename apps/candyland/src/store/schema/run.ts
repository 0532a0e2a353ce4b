import type { CheckpointAction, TaskState } from "@candyland/contracts";
import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { flag, json, serial } from "./columns.ts";
import { workId } from "./work.ts";

export const tasks = sqliteTable(
  "tasks",
  {
    position: serial(),
    workId: workId(),
    id: text().notNull(),
    title: text().notNull(),
    instruction: text().notNull(),
    repo: text().notNull(),
    files: json<string[]>().notNull(),
    deps: json<string[]>().notNull(),
    verify: json<string[]>().notNull(),
    kind: text().$type<"change" | "research">().notNull().default("change"),
    checkAt: text().$type<"task" | "integration">().notNull(),
    state: text().$type<TaskState>().notNull().default("pending"),
    attempt: integer().notNull().default(0),
    note: text(),
    /** What its agents wrote for its part of the published commit. */
    commitMessage: text(),
    start: text(),
    /** The commit that passed. */
    commit: text(),
    savedRef: text(),
    /** What `savedRef` keeps, if that is a change to `start`. It has passed nothing. */
    savedCommit: text(),
    /** The git-ignored files that its agents left, which were deleted with the worktree. */
    ignored: json<string[]>().notNull().default([]),
    /** A later plan took its place. */
    replaced: flag().default(false),
  },
  (table) => [uniqueIndex("tasks_by_work").on(table.workId, table.id)],
);

/** A failed task of an attended run, and the user's decision once there is one. */
export const checkpoints = sqliteTable(
  "checkpoints",
  {
    id: serial(),
    workId: workId(),
    /** The step that waits for it. */
    key: text().notNull(),
    taskId: text().notNull(),
    title: text().notNull(),
    goal: text().notNull(),
    failure: text().notNull(),
    worktree: text().notNull(),
    action: text().$type<CheckpointAction>(),
    newGoal: text(),
  },
  (table) => [uniqueIndex("checkpoints_by_step").on(table.workId, table.key)],
);
