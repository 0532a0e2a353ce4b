import { activeStatuses, endedStatuses, heldStatuses, type Usage } from "@candyland/contracts";
import { and, desc, eq, gte, inArray, isNotNull, isNull, lt, notInArray, or, type Placeholder, sql } from "drizzle-orm";
import type { StoredEnv } from "../../config/environment/stored-environment.ts";
import type { SidecarRedactor } from "../../config/secrets/sidecar-redactor.ts";
import { WorkSpec } from "../../config/settings/spec.ts";
import { type Lineage, payersOf } from "../../lineage.ts";
import type { Database } from "../db/database.ts";
import { givenWorkId, prepared, preparedByWork } from "../db/prepared.ts";
import { plusUsage } from "../schema/columns.ts";
import { inputs, work } from "../schema/work.ts";
import { indexIntent } from "./intent-index.ts";

export type WorkRow = typeof work.$inferSelect;

export interface WorkInput {
  intent: string;
  spec: WorkSpec;
  env: StoredEnv;
}

/** Makes a step's key unique across the generations of a work's journal, for rows that outlive the journal. */
export const generationKey = ({ generation }: Pick<WorkRow, "generation">, key: string): string =>
  `${generation}/${key}`;

/** Whether the work itself waits for approval, rather than showing that a child does. */
export const awaitsApproval = ({ status, isDerivedStatus }: WorkRow): boolean =>
  status === "needs-approval" && !isDerivedStatus;

/** Selects the rows of this work and of the work under it. */
export const isAtOrUnder = (id: string | Placeholder) =>
  or(eq(work.id, id), eq(work.questId, id), eq(work.campaignId, id));

/** No flow has this version. */
const NO_FLOW_VERSION = 0;

export const isJournalOutdated = ({ flowVersion }: WorkRow): boolean => flowVersion === NO_FLOW_VERSION;

export class WorkRows {
  constructor(
    private readonly db: Database,
    private readonly redactor: SidecarRedactor,
  ) {}

  insert(row: typeof work.$inferInsert, input: WorkInput): WorkRow {
    const inserted = this.db.insert(work).values(row).returning().get();
    const redacted = this.#redacted(inserted, input.intent, input.spec);
    this.db
      .insert(inputs)
      .values({ workId: row.id, ...input, redacted })
      .run();
    indexIntent(this.db, inserted.position, input.intent);
    return inserted;
  }

  /** Replaces the spec that `input` gives. That of the launch stays stored. */
  reviseSpec(id: string, spec: WorkSpec): void {
    const redacted = this.#redacted(this.get(id), this.input(id).intent, spec);
    this.db.update(inputs).set({ revisedSpec: spec, redacted }).where(eq(inputs.workId, id)).run();
  }

  /** Null if the user typed no secret. */
  #redacted(row: WorkRow, intent: string, spec: WorkSpec) {
    const given = { intent, spec };
    const cleaned = this.redactor.of(row).learnTyped(given);
    return JSON.stringify(cleaned) === JSON.stringify(given) ? null : cleaned;
  }

  /** The next time that the flow starts, it drops its journal and goes on from its rows, as after an upgrade. */
  outdateJournal(id: string): void {
    this.update(id, { flowVersion: NO_FLOW_VERSION });
  }

  find(id: string): WorkRow | undefined {
    return this.#withId(id)[0];
  }

  readonly #withId = preparedByWork<WorkRow>(() => this.db.select().from(work).where(eq(work.id, givenWorkId)));

  get(id: string): WorkRow {
    const row = this.find(id);
    if (!row) throw new Error(`there is no work ${id}`);
    return row;
  }

  /** A few of the rows whose id starts with `prefix`, with or without the letter of its kind. */
  matching(prefix: string): WorkRow[] {
    const starts = ["", "r-", "q-", "c-"].map((kind) => kind + prefix);
    const ranges = starts.map((start) => and(gte(work.id, start), lt(work.id, `${start}\uffff`)));
    return this.db
      .select()
      .from(work)
      .where(or(...ranges))
      .limit(5)
      .all();
  }

  input(id: string): WorkInput {
    const [row] = this.#inputRows(id);
    if (!row) throw new Error(`there is no input for ${id}`);
    return { intent: row.intent, spec: WorkSpec.parse(row.revisedSpec ?? row.spec), env: row.env };
  }

  /**
   * After a restart, teaches the redactor again the secrets that the user typed into a launch, which are still in use.
   */
  recallTypedSecrets(): void {
    for (const { workId, intent, spec, revisedSpec, redacted } of this.db
      .select()
      .from(inputs)
      .where(isNotNull(inputs.redacted))
      .all()) {
      this.redactor.of(this.get(workId)).relearn({ intent, spec: revisedSpec ?? spec }, redacted);
    }
  }

  replaceEnv(id: string, env: StoredEnv): void {
    this.db.update(inputs).set({ env }).where(eq(inputs.workId, id)).run();
  }

  /** Only the lifecycle may pass a status. */
  update(id: string, changes: Partial<WorkRow>): void {
    const updatedAt = new Date().toISOString();
    this.db
      .update(work)
      .set({ ...changes, updatedAt })
      .where(eq(work.id, id))
      .run();
  }

  /** It leaves `updatedAt`, so that old work does not come to the top of lists. */
  markDropped(id: string, marks: Partial<Pick<WorkRow, "transcriptsDroppedAt" | "refsDroppedAt">>): void {
    this.db.update(work).set(marks).where(eq(work.id, id)).run();
  }

  /** Adds to the usage of this work and of each of its ancestors. */
  charge(row: Lineage, usage: Usage): void {
    for (const workId of new Set(payersOf(row))) this.#charge().run({ workId, ...usage });
  }

  readonly #charge = prepared(() => this.db.update(work).set(plusUsage(work)).where(eq(work.id, givenWorkId)));

  active(): WorkRow[] {
    return this.db.select().from(work).where(inArray(work.status, activeStatuses)).all();
  }

  /** The id of the work that this goes on from. It is far quicker than `input`, which checks the whole spec. */
  continuedId(id: string): string | null {
    return this.#continuedIds(id)[0]?.from ?? null;
  }

  readonly #continuedIds = preparedByWork<{ from: string | null }>(() => {
    const from = sql<string | null>`${inputs.spec} ->> 'from'`;
    return this.db.select({ from }).from(inputs).where(eq(inputs.workId, givenWorkId));
  });

  /** The work that goes on from this work, oldest first. */
  continuing(id: string): WorkRow[] {
    const ids = this.db.select({ id: inputs.workId }).from(inputs).where(sql`${inputs.spec} ->> 'from' = ${id}`);
    return this.db.select().from(work).where(inArray(work.id, ids)).orderBy(work.position).all();
  }

  /** The runs under a quest or a campaign, at any depth, oldest first. */
  runsUnder(id: string): WorkRow[] {
    const isUnder = or(eq(work.questId, id), eq(work.campaignId, id));
    return this.db
      .select()
      .from(work)
      .where(and(isUnder, eq(work.kind, "run")))
      .orderBy(work.position)
      .all();
  }

  unended(): WorkRow[] {
    return this.db
      .select()
      .from(work)
      .where(notInArray(work.status, [...endedStatuses]))
      .all();
  }

  awaitingDecision(): WorkRow[] {
    return this.db.select().from(work).where(eq(work.status, "needs-decision")).all();
  }

  withAttachments(): WorkRow[] {
    const hasSome = sql`json_array_length(${inputs.spec}, '$.attachments') > 0`;
    const ids = this.db.select({ id: inputs.workId }).from(inputs).where(hasSome);
    return this.db.select().from(work).where(inArray(work.id, ids)).all();
  }

  /** Ended work that still holds worktrees. */
  unreleased(): WorkRow[] {
    const wanted = and(inArray(work.status, endedStatuses), eq(work.released, false));
    return this.db.select().from(work).where(wanted).all();
  }

  /** The children that have not ended. */
  liveChildren(id: string): WorkRow[] {
    const wanted = and(eq(work.parentId, id), notInArray(work.status, [...endedStatuses]));
    return this.db.select().from(work).where(wanted).orderBy(work.position).all();
  }

  /** Oldest first. */
  latestChildren(id: string, limit: number): WorkRow[] {
    return this.db
      .select()
      .from(work)
      .where(eq(work.parentId, id))
      .orderBy(desc(work.position))
      .limit(limit)
      .all()
      .reverse();
  }

  /** Oldest first. */
  withNoticeDue(limit = -1): WorkRow[] {
    return this.db.select().from(work).where(eq(work.isNoticeDue, true)).orderBy(work.updatedAt).limit(limit).all();
  }

  markNoticed(id: string): void {
    this.db.update(work).set({ isNoticeDue: false }).where(eq(work.id, id)).run();
  }

  liveQuests(): WorkRow[] {
    const wanted = and(
      inArray(work.status, ["created", ...activeStatuses, ...heldStatuses]),
      eq(work.kind, "quest"),
      isNull(work.parentId),
    );
    return this.db.select().from(work).where(wanted).all();
  }

  readonly #inputRows = preparedByWork<typeof inputs.$inferSelect>(() =>
    this.db.select().from(inputs).where(eq(inputs.workId, givenWorkId)),
  );
}
