import type { Discovery, Disposition } from "@candyland/contracts";
import { and, count, desc, eq, gt, inArray, ne, type SQL, sql } from "drizzle-orm";
import { normalizeKey } from "../../text/strings.ts";
import type { Database } from "../db/database.ts";
import { findings } from "../schema/quest.ts";

export type FindingRow = typeof findings.$inferSelect;

/** What a quest has found, with one row for each key. */
export class FindingRows {
  constructor(private readonly db: Database) {}

  /** Adds a new key. A known one only counts another sighting. */
  add(workId: string, tick: number, found: Discovery & { repo: string }): void {
    this.db
      .insert(findings)
      .values({ ...found, workId, tick, foldedKey: normalizeKey(found.key) })
      .onConflictDoUpdate({
        target: [findings.workId, findings.foldedKey],
        set: { sightings: sql`${findings.sightings} + 1` },
      })
      .run();
  }

  insert(row: typeof findings.$inferInsert): void {
    this.db.insert(findings).values(row).run();
  }

  update(workId: string, key: string, changes: Partial<FindingRow>): FindingRow {
    const row = and(eq(findings.workId, workId), eq(findings.foldedKey, normalizeKey(key)));
    return this.db.update(findings).set(changes).where(row).returning().get();
  }

  /** What a run delivered has been turned down. Its keys stay, so they are never launched again. */
  closeRun(workId: string, runId: string, note: string): void {
    this.db
      .update(findings)
      .set({ disposition: "stopped", note })
      .where(and(eq(findings.workId, workId), eq(findings.runId, runId)))
      .run();
  }

  find(workId: string, key: string): FindingRow | undefined {
    return this.#where(workId, eq(findings.foldedKey, normalizeKey(key))).get();
  }

  /** Frees a key for a problem that has come back. Its row stays, under the key and the tick that first found it. */
  freeKey(workId: string, key: string): void {
    const row = this.find(workId, key);
    if (!row) return;
    const freed = `${row.key} (tick ${row.tick})`;
    this.update(workId, key, { key: freed, foldedKey: normalizeKey(freed) });
  }

  /** Oldest first. */
  withDisposition(workId: string, dispositions: Disposition[], limit = -1): FindingRow[] {
    return this.#where(workId, inArray(findings.disposition, dispositions))
      .orderBy(findings.position)
      .limit(limit)
      .all();
  }

  /** Newest first. */
  latest(workId: string, limit: number): FindingRow[] {
    return this.#where(workId).orderBy(desc(findings.position)).limit(limit).all();
  }

  /** The newest triaged rows that name one of these files. */
  onFiles(workId: string, files: string[], limit: number): FindingRow[] {
    const wanted = sql`select value from json_each(${JSON.stringify(files)})`;
    const sharesFile = sql`exists (select 1 from json_each(${findings.files}) where value in (${wanted}))`;
    return this.#where(workId, and(ne(findings.disposition, "new"), sharesFile))
      .orderBy(desc(findings.position))
      .limit(limit)
      .all();
  }

  after(workId: string, position: number, limit = -1): FindingRow[] {
    return this.#where(workId, gt(findings.position, position)).orderBy(findings.position).limit(limit).all();
  }

  counts(workId: string): Partial<Record<Disposition, number>> {
    const rows = this.db.select({ disposition: findings.disposition, total: count() }).from(findings);
    const counted = rows.where(eq(findings.workId, workId)).groupBy(findings.disposition).all();
    return Object.fromEntries(counted.map(({ disposition, total }) => [disposition, total]));
  }

  #where(workId: string, condition?: SQL) {
    return this.db
      .select()
      .from(findings)
      .where(and(eq(findings.workId, workId), condition));
  }
}
