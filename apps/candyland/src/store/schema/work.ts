import type {
  Approver,
  Escalation,
  EscalationRecord,
  Estimate,
  Kind,
  Level,
  Phase,
  Reason,
  Status,
} from "@candyland/contracts";
import { isNotNull, sql } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { StoredEnv } from "../../config/environment/stored-environment.ts";
import { flag, json, serial, usage } from "./columns.ts";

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
    isDerivedStatus: flag("mirrors").default(false),
    /** Whether a run is attended by the user, has a single agent or only verifies, or works on a pull request's branch. */
    mode: text().$type<"attended" | "solo" | "follow-up">(),
    /** Whether the user has yet to be told of the present status. */
    isNoticeDue: flag().default(false),
    follows: flag().default(false),
    /** Work besides its ancestors whose spend and caps include its own. */
    payers: json<string[]>().notNull().default([]),
    summary: text(),
    estimate: json<Estimate>(),
    notices: json<string[]>().notNull(),
    sandboxed: flag().default(false),
    /** The name of the worker that last had this run. */
    worker: text(),
    tokenCap: integer().notNull(),
    costCap: real(),
    startAt: text(),
    windDownAt: text(),
    until: text(),
    ...usage(),
    /**
     * The version of the flow that wrote the journal. Each change of version starts a new generation of the journal.
     */
    flowVersion: integer(),
    generation: integer("round").notNull().default(1),
    /** When a resume last changed settings on which results depend. An approval from before then does not count. */
    settingsChangedAt: text(),
    /** Whether ended work has released its worktrees. */
    released: flag().default(false),
    createdAt: text().notNull(),
    updatedAt: text().notNull(),
    endedAt: text(),
    /** When `gc` was asked to drop these. Each is set before anything is deleted. */
    transcriptsDroppedAt: text(),
    refsDroppedAt: text(),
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

/** The column that ties a row to its work. */
export const workId = () =>
  text()
    .notNull()
    .references(() => work.id);

/** What a launch gave. A trigger keeps `intent` and `spec` from ever changing. */
export const inputs = sqliteTable(
  "inputs",
  {
    workId: workId().primaryKey(),
    intent: text().notNull(),
    spec: json<unknown>().notNull(),
    /** The spec with the settings that a resume has read since, or with commands that an agent proposed. */
    revisedSpec: json<unknown>(),
    env: json<StoredEnv>().notNull(),
    /** The intent and the spec without secrets, if they held any. It tells a later sidecar which those were. */
    redacted: json<{ intent: string; spec: unknown }>(),
  },
  (table) => [
    index("inputs_with_secrets").on(table.workId).where(isNotNull(table.redacted)),
    index("inputs_by_earlier_work").on(sql`${table.spec} ->> 'from'`),
  ],
);

/** The journal. A row with no result is a step that was started and has not finished. */
export const steps = sqliteTable(
  "steps",
  { workId: workId(), key: text().notNull(), starts: integer().notNull(), result: text() },
  (table) => [primaryKey({ columns: [table.workId, table.key] })],
);

/** Append-only, which triggers enforce. They allow only the output of work with `transcriptsDroppedAt` to be deleted. */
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
    index("events_by_quest").on(table.questId).where(isNotNull(table.questId)),
    index("events_by_campaign").on(table.campaignId).where(isNotNull(table.campaignId)),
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
    /** How set-up and the checks did on a base with this tree, under the settings with this digest. */
    trial: json<{ tree: string; settings: string; checks: string[]; problem: Reason | null }>(),
    head: text(),
    /** The tip of the branch that the work is added to, where that branch has commits already. */
    onto: text(),
    /** The newest commit that was made to be published. Any other head is a private working commit. */
    finalCommit: text(),
    /** The commit for which approval was last requested, and its tree. */
    offered: text(),
    offeredTree: text(),
    /** What the last reviewer wrote for the pull request. */
    writtenPr: json<{ title?: string; description?: string; outdatedNotes?: string[] }>(),
    /** The pull request as it was last shown for approval. */
    prText: json<{ title: string; description: string; body: string }>(),
    /** The planner's subject for a commit that holds several tasks. */
    commitSubject: text(),
    /** The message that agents wrote for `finalCommit`, before it was fitted to the repo's style. */
    commitMessage: text(),
    branch: text(),
    delivered: text(),
    /**
     * The newest commit of the user's take-over branch that holds nothing new to the work. `head` is the work's own
     * commit when `checkout` wrote that one, and null if the user did. `runId` is set if the branch is that of a run
     * which this one goes on from. `taken` is the last commit of the user's own that was taken in.
     */
    takeover: json<{ commit: string; head: string | null; runId?: string; taken?: string }>(),
    /** The files that the user's own commits have changed. */
    editedByUser: json<string[]>(),
  },
  (table) => [primaryKey({ columns: [table.workId, table.name] })],
);

/** What a person has allowed to be delivered. Triggers keep a row from ever changing. */
export const approvals = sqliteTable(
  "approvals",
  {
    id: serial(),
    workId: workId(),
    repo: text().notNull(),
    commit: text().notNull(),
    /** Null if the request for approval was stored without it. It is then the tree of `commit`. */
    tree: text(),
    /** Null if the approval was recovered from events that name nobody. */
    approver: json<Approver>(),
    at: text().notNull(),
  },
  (table) => [index("approvals_by_work").on(table.workId)],
);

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
