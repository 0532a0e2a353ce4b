import type {
  Agent,
  CampaignPlan,
  Charter,
  CheckpointAction,
  CheckResult,
  ChildState,
  Compliance,
  Disposition,
  Domain,
  Escalation,
  EscalationRecord,
  Estimate,
  GateResult,
  IntentBrief,
  Kind,
  Level,
  Phase,
  PlannedChild,
  PullRequest,
  Reason,
  ReviewArea,
  ReviewFinding,
  Stage,
  Status,
  TaskState,
  Tick,
  TriageDecision,
  Verdict,
} from "@candyland/contracts";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { PrEvent } from "../settings/spec.ts";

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
    /** Whether the status only shows what the work waits for, so that any change in a child ends it. */
    mirrors: integer({ mode: "boolean" }).notNull().default(false),
    /** A run that the user sits beside, one of a single agent, or one on a pull request's branch. */
    mode: text().$type<"attended" | "solo" | "follow-up">(),
    /** Whether the user has yet to be told of the present status. */
    isNoticeDue: integer({ mode: "boolean" }).notNull().default(false),
    follows: integer({ mode: "boolean" }).notNull().default(false),
    /** Work besides its ancestors whose spend and caps include its own. */
    payers: json<string[]>().notNull().default([]),
    summary: text(),
    estimate: json<Estimate>(),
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
    index("work_by_kind").on(table.kind),
    index("work_by_notice").on(table.isNoticeDue),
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
  /** The intent and the spec without secrets, if they held any. A restart forgets which values those were. */
  redacted: json<{ intent: string; spec: unknown }>(),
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
    index("events_by_agent").on(table.agentId),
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
    kind: text().$type<"change" | "research">().notNull().default("change"),
    checkAt: text().$type<"task" | "integration">().notNull(),
    state: text().$type<TaskState>().notNull().default("pending"),
    attempt: integer().notNull().default(0),
    note: text(),
    start: text(),
    /** The commit that passed, or the one that `savedRef` keeps. */
    commit: text(),
    savedRef: text(),
    /** What its agents left that git ignores, and that so went with the worktree. */
    ignored: json<string[]>().notNull().default([]),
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
    onBase: integer({ mode: "boolean" }).notNull().default(false),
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
    /** The commit that was delivered in it. */
    commit: text(),
    url: text().notNull(),
    number: integer().notNull(),
    draft: integer({ mode: "boolean" }).notNull(),
    state: text().$type<PullRequest["state"]>().notNull(),
    checks: text().$type<NonNullable<PullRequest["checks"]>>(),
    review: text().$type<NonNullable<PullRequest["review"]>>(),
    followStopped: text(),
  },
  (table) => [primaryKey({ columns: [table.workId, table.repo] }), index("prs_by_state").on(table.state)],
);

/** At most one row: the usage limit or outage that holds all new agents. */
export const gate = sqliteTable("gate", {
  id: integer().primaryKey(),
  until: integer().notNull(),
  reason: json<Reason>().notNull(),
  /** How many times in a row it has closed, which sets the back-off. */
  closings: integer().notNull(),
});

/** A question from a child's lead to its parent. */
export const escalations = sqliteTable(
  "escalations",
  {
    id: serial(),
    workId: workId(),
    from: text().notNull(),
    /** The step of the child that asked. */
    key: text().notNull(),
    kind: text().$type<Escalation["kind"]>().notNull(),
    question: text().notNull(),
    /** What each action of an answer does in the child. */
    actions: json<Record<string, string>>().notNull(),
    answer: json<NonNullable<EscalationRecord["answer"]>>(),
  },
  (table) => [
    index("escalations_by_work").on(table.workId),
    uniqueIndex("escalations_by_step").on(table.from, table.key),
  ],
);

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
    /** Why one of the quest's own agents gave no report. */
    fault: text(),
    /** Whether a cap ended the quest here, before its lead would have. */
    isCutShort: integer({ mode: "boolean" }).notNull().default(false),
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

export const campaigns = sqliteTable("campaigns", {
  workId: workId().primaryKey(),
  stage: text().$type<Stage>().notNull().default("Understand"),
  /** Null until the campaign has been understood. */
  research: json<{ repo: string; summary: string }[]>(),
  domains: json<Domain[]>().notNull().default([]),
  routing: json<ReviewArea[]>().notNull().default([]),
});

/** Every version of the brief and every plan, with what its gate said. */
export const drafts = sqliteTable(
  "drafts",
  {
    position: serial(),
    workId: workId(),
    gate: text().$type<GateResult["gate"]>().notNull(),
    version: integer().notNull(),
    content: json<IntentBrief | CampaignPlan>().notNull(),
    passed: integer({ mode: "boolean" }).notNull(),
    reasons: json<string[]>().notNull(),
  },
  (table) => [index("drafts_by_work").on(table.workId)],
);

/** What a campaign's plans ask for, and the work that was launched for each. */
export const children = sqliteTable(
  "children",
  {
    id: serial(),
    workId: workId(),
    round: integer().notNull(),
    planned: json<PlannedChild>().notNull(),
    state: text().$type<ChildState>().notNull().default("pending"),
    childId: text(),
  },
  (table) => [index("children_by_work").on(table.workId)],
);

export const intentReviews = sqliteTable(
  "intent_reviews",
  {
    id: serial(),
    workId: workId(),
    briefVersion: integer().notNull(),
    heads: json<Heads>().notNull(),
    verdicts: json<Verdict[]>().notNull(),
  },
  (table) => [index("intent_reviews_by_work").on(table.workId)],
);

/** A failed task of an attended run, and the user's word on it once there is one. */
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

/** One round of following a pull request. An event that is here has been handled. */
export const followUps = sqliteTable(
  "follow_ups",
  {
    url: text().notNull(),
    runId: workId().primaryKey(),
    events: json<Pick<PrEvent, "id" | "kind" | "name">[]>().notNull(),
    isForgiven: integer({ mode: "boolean" }).notNull().default(false),
  },
  (table) => [index("follow_ups_by_url").on(table.url)],
);
