import type {
  Agent,
  CheckResult,
  Kind,
  Level,
  Phase,
  PullRequest,
  Reason,
  ReviewFinding,
  Status,
  TaskState,
} from "@candyland/contracts";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

export interface StoredEnv {
  values: Record<string, string>;
  secretNames: string[];
}

/** A commit for each repo, by the repo's name. */
export type Heads = Record<string, string>;

const json = <T>() => text({ mode: "json" }).$type<T>();
const serial = () => integer().primaryKey({ autoIncrement: true });
const workId = () =>
  text()
    .notNull()
    .references(() => work.id);
const usage = () => ({
  tokens: integer().notNull().default(0),
  cacheReadTokens: integer().notNull().default(0),
  costUsd: real().notNull().default(0),
});

/** Runs, quests and campaigns. Usage includes that of all descendants. */
export const work = sqliteTable(
  "work",
  {
    position: serial(),
    id: text().notNull().unique(),
    kind: text().$type<Kind>().notNull(),
    title: text().notNull(),
    status: text().$type<Status>().notNull(),
    reason: json<Reason>(),
    resumeAt: text(),
    parentId: text(),
    questId: text(),
    campaignId: text(),
    autonomyLevel: text().$type<Level>().notNull(),
    phase: text().$type<Phase>().notNull().default("Build"),
    summary: text(),
    notices: json<string[]>().notNull(),
    tokenCap: integer().notNull(),
    costCap: real(),
    ...usage(),
    /** The version of the flow that wrote the journal, and how many journals there have been. */
    flowVersion: integer(),
    round: integer().notNull().default(1),
    /** Whether ended work has given up its worktrees. */
    released: integer({ mode: "boolean" }).notNull().default(false),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
    endedAt: text(),
  },
  (table) => [
    index("work_by_status").on(table.status, table.released),
    index("work_by_parent").on(table.parentId),
    index("work_by_quest").on(table.questId),
    index("work_by_campaign").on(table.campaignId),
  ],
);

/** What a launch gave. A trigger keeps `intent` and `spec` from ever changing. */
export const inputs = sqliteTable("inputs", {
  workId: workId().primaryKey(),
  intent: text().notNull(),
  spec: json<unknown>().notNull(),
  env: json<StoredEnv>().notNull(),
});

/** The journal. A row with no result is a step that was started and has not finished. */
export const steps = sqliteTable(
  "steps",
  { workId: workId(), key: text().notNull(), starts: integer().notNull(), result: text() },
  (table) => [primaryKey({ columns: [table.workId, table.key] })],
);

/** Append-only, which triggers enforce. */
export const events = sqliteTable(
  "events",
  {
    seq: serial(),
    at: text().notNull(),
    kind: text().notNull(),
    campaignId: text(),
    questId: text(),
    runId: text(),
    taskId: text(),
    agentId: text(),
    data: text().notNull(),
  },
  (table) => [
    index("events_by_run").on(table.runId),
    index("events_by_quest").on(table.questId),
    index("events_by_campaign").on(table.campaignId),
  ],
);

/** How far the work has come in each of its repos. */
export const repos = sqliteTable(
  "repos",
  {
    workId: workId(),
    name: text().notNull(),
    path: text().notNull(),
    /** What the tasks start from: the base, or saved work on top of it. Null until the flow has prepared. */
    start: text(),
    /** The newest commit of the base branch that `head` holds. */
    baseCommit: text().notNull(),
    checks: json<string[]>().notNull(),
    head: text(),
    /** The commit last put up for approval. */
    offered: text(),
    branch: text(),
    delivered: text(),
  },
  (table) => [primaryKey({ columns: [table.workId, table.name] })],
);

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
    checkAt: text().$type<"task" | "integration">().notNull(),
    state: text().$type<TaskState>().notNull().default("pending"),
    attempt: integer().notNull().default(0),
    note: text(),
    start: text(),
    /** The commit that passed, or the one that `savedRef` keeps. */
    commit: text(),
    savedRef: text(),
    /** A later plan took its place. */
    replaced: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [uniqueIndex("tasks_by_work").on(table.workId, table.id)],
);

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
    model: text(),
    worktree: text().notNull(),
    doctrine: json<Agent["doctrine"]>().notNull(),
    ...usage(),
    startedAt: text().notNull(),
    endedAt: text(),
    conversation: json<unknown>(),
    outcome: json<unknown>(),
    /** Without the intent and the instruction, which `inputs` holds. */
    brief: json<unknown>().notNull(),
  },
  (table) => [uniqueIndex("agents_by_step").on(table.workId, table.key)],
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
    delivered: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [index("messages_by_work").on(table.workId)],
);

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
    findings: json<ReviewFinding[]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workId, table.round] })],
);

export const prs = sqliteTable(
  "prs",
  {
    workId: workId(),
    repo: text().notNull(),
    url: text().notNull(),
    number: integer().notNull(),
    draft: integer({ mode: "boolean" }).notNull(),
    state: text().$type<PullRequest["state"]>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.workId, table.repo] })],
);

/** At most one row: the usage limit or outage that holds all new agents. */
export const gate = sqliteTable("gate", {
  id: integer().primaryKey(),
  until: integer().notNull(),
  reason: json<Reason>().notNull(),
  /** How many times in a row it has closed, which sets the back-off. */
  closings: integer().notNull(),
});
