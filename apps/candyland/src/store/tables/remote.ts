import { and, desc, eq, ne } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, preparedByWork } from "../db/prepared.ts";
import { orders, placements } from "../schema/remote.ts";

export type OrderRow = typeof orders.$inferSelect;
export type PlacementRow = typeof placements.$inferSelect;

export class OrderRows {
  constructor(private readonly db: Database) {}

  insert(row: typeof orders.$inferInsert): OrderRow {
    return this.db.insert(orders).values(row).returning().get();
  }

  /** A run has one order at a time. */
  latest(workId: string): OrderRow | undefined {
    return this.#newest(workId)[0];
  }

  readonly #newest = preparedByWork<OrderRow>(() =>
    this.db.select().from(orders).where(eq(orders.workId, givenWorkId)).orderBy(desc(orders.id)).limit(1),
  );

  saveResult(id: number, result: unknown): void {
    this.db.update(orders).set({ result }).where(eq(orders.id, id)).run();
  }
}

export class PlacementRows {
  constructor(private readonly db: Database) {}

  insert(row: Omit<typeof placements.$inferInsert, "startedAt">): PlacementRow {
    const startedAt = new Date().toISOString();
    return this.db
      .insert(placements)
      .values({ ...row, startedAt })
      .returning()
      .get();
  }

  get(id: number): PlacementRow {
    const row = this.db.select().from(placements).where(eq(placements.id, id)).get();
    if (!row) throw new Error(`there is no placement ${id}`);
    return row;
  }

  current(workId: string): PlacementRow | undefined {
    return this.#current(workId)[0];
  }

  readonly #current = preparedByWork<PlacementRow>(() => {
    const wanted = and(eq(placements.workId, givenWorkId), eq(placements.state, "current"));
    return this.db.select().from(placements).where(wanted);
  });

  /** Those that are current or superseded. */
  unclosed(): PlacementRow[] {
    return this.db.select().from(placements).where(ne(placements.state, "closed")).all();
  }

  update(id: number, changes: Partial<PlacementRow>): void {
    this.db.update(placements).set(changes).where(eq(placements.id, id)).run();
  }
}
