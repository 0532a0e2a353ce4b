import { randomUUID } from "node:crypto";
import type { Picture } from "@candyland/contracts";
import { and, eq, getTableColumns, gte, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { z } from "zod";
import type { SidecarRedactor } from "../../config/secrets/sidecar-redactor.ts";
import type { Database } from "../db/database.ts";
import { givenWorkId, preparedByWork } from "../db/prepared.ts";
import { pictures } from "../schema/proofs.ts";
import { told } from "../schema/told.ts";
import { approvals, escalations, inputs } from "../schema/work.ts";
import { type copiedTables, type TableName, tableNamed } from "./tables.ts";

export type Row = Record<string, unknown>;
export type RowOf<Name extends TableName> = z.infer<(typeof copiedTables)[Name]["columns"]>;

const rowid = sql<number>`rowid`;
/** SQLite takes an offset only after a limit. */
const ALL = Number.MAX_SAFE_INTEGER;

function columnsOf(name: TableName, wanted: string[]): Record<string, SQLiteColumn> {
  const all = Object.entries(getTableColumns(tableNamed(name).table));
  return Object.fromEntries(all.filter(([column]) => wanted.includes(column)));
}

/** Reads and writes a run's rows in any of the copied tables, in the order in which they were added. */
export class CopiedRows {
  readonly #connection = randomUUID();
  readonly #countWrites;

  constructor(
    private readonly db: Database,
    readonly redactor: SidecarRedactor,
  ) {
    this.#countWrites = db.$client.prepare<[], number>("select total_changes()").pluck();
  }

  /** It stays the same only while nothing at all is written to the store. */
  version(): string {
    return `${this.#connection}/${this.#countWrites.get()}`;
  }

  read<Name extends TableName>(name: Name, workId: string, offset = 0): RowOf<Name>[] {
    const { table, columns } = tableNamed(name);
    const selected = this.db.select(columnsOf(name, Object.keys(columns.shape))).from(table);
    return selected.where(eq(table.workId, workId)).orderBy(rowid).limit(ALL).offset(offset).all() as RowOf<Name>[];
  }

  /** Each row's `rowid`, with its key if the table has one. */
  identities(name: TableName, workId: string): (Row & { rowid: number })[] {
    const { table, key } = tableNamed(name);
    const selected = this.db.select({ ...columnsOf(name, key ? [key] : []), rowid }).from(table);
    return selected.where(eq(table.workId, workId)).orderBy(rowid).all();
  }

  insert(name: TableName, workId: string, row: Row): void {
    this.db
      .insert(tableNamed(name).table)
      .values({ ...row, workId })
      .run();
  }

  update(name: TableName, id: number, row: Row): void {
    this.db.update(tableNamed(name).table).set(row).where(eq(rowid, id)).run();
  }

  /** Deletes the row with this `rowid`, and the work's later ones. */
  deleteFrom(name: TableName, workId: string, id: number): void {
    const { table } = tableNamed(name);
    this.db
      .delete(table)
      .where(and(eq(table.workId, workId), gte(rowid, id)))
      .run();
  }

  /** Up to `limit` of the work's pictures, after the first `offset`. */
  pictures(workId: string, offset: number, limit: number): Picture[] {
    const ofWork = this.db.select().from(pictures).where(eq(pictures.workId, workId)).orderBy(rowid);
    const rows = ofWork.limit(limit).offset(offset).all();
    return rows.map(({ id, mediaType, content }) => ({ id, mediaType, base64: content.toString("base64") }));
  }

  /** What this child has asked its parent, oldest first. */
  readonly questionsFrom = preparedByWork<typeof escalations.$inferSelect>(() =>
    this.db.select().from(escalations).where(eq(escalations.from, givenWorkId)).orderBy(escalations.id),
  );

  /** When each rework that is no longer due was asked for. */
  reworksDone(workId: string): string[] {
    const isDone = and(eq(told.workId, workId), eq(told.kind, "rework"), eq(told.isDue, false));
    const rows = this.db.select({ at: told.at }).from(told).where(isDone).all();
    return rows.map(({ at }) => at);
  }

  isSpecRevised(workId: string): boolean {
    const isRevised = and(eq(inputs.workId, workId), sql`${inputs.revisedSpec} is not null`);
    return this.db.select({ rowid }).from(inputs).where(isRevised).get() !== undefined;
  }

  addApproval(row: typeof approvals.$inferInsert): void {
    this.db.insert(approvals).values(row).run();
  }
}
