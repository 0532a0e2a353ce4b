import { EventEmitter } from "node:events";
import type { Usage } from "@candyland/contracts";
import { and, desc, eq, inArray, ne, sql } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, prepared, preparedByWork } from "../db/prepared.ts";
import type { Transactions } from "../db/transactions.ts";
import { plusUsage } from "../schema/columns.ts";
import { grants, orders, placements } from "../schema/remote.ts";
import { work } from "../schema/work.ts";
import { isAtOrUnder } from "./work.ts";

export type OrderRow = typeof orders.$inferSelect;
export type PlacementRow = typeof placements.$inferSelect;
export type OpenGrant = Pick<PlacementRow, "id" | "state" | "tokens" | "costUsd" | "grantedTokens" | "grantedUsd">;

/** `added` fires once an order is on disk. */
export class OrderRows extends EventEmitter<{ added: [workId: string] }> {
  constructor(
    private readonly db: Database,
    private readonly transactions: Transactions,
  ) {
    super();
  }

  insert(row: typeof orders.$inferInsert): void {
    this.transactions.run(() => {
      this.db.insert(orders).values(row).run();
      this.transactions.onCommit(() => this.emit("added", row.workId));
    });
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
    const row = this.#withId().get({ id });
    if (!row) throw new Error(`there is no placement ${id}`);
    return row;
  }

  readonly #withId = prepared(() =>
    this.db
      .select()
      .from(placements)
      .where(eq(placements.id, sql.placeholder("id"))),
  );

  current(workId: string): PlacementRow | undefined {
    return this.#current(workId)[0];
  }

  readonly #current = preparedByWork<PlacementRow>(() => {
    const wanted = and(eq(placements.workId, givenWorkId), eq(placements.state, "current"));
    return this.db.select().from(placements).where(wanted);
  });

  /** Whether any worker has been given this order. */
  existFor({ id, workId }: OrderRow): boolean {
    const wanted = and(eq(placements.workId, workId), eq(placements.orderId, id));
    return this.db.select({ id: placements.id }).from(placements).where(wanted).get() !== undefined;
  }

  /** Those that are current or superseded. */
  unclosed(): PlacementRow[] {
    return this.db.select().from(placements).where(ne(placements.state, "closed")).all();
  }

  /** The grants of the unclosed placements of this work and its descendants. */
  readonly grantsUnder = preparedByWork<OpenGrant>(() => {
    const { id, state, tokens, costUsd, grantedTokens, grantedUsd } = placements;
    // A cross join makes SQLite start from the few unclosed placements, and not from all the work under a quest.
    return this.db
      .select({ id, state, tokens, costUsd, grantedTokens, grantedUsd })
      .from(placements)
      .crossJoin(work)
      .where(and(inArray(state, ["current", "superseded"]), eq(work.id, placements.workId), isAtOrUnder(givenWorkId)));
  });

  update(id: number, changes: Partial<PlacementRow>): void {
    this.db.update(placements).set(changes).where(eq(placements.id, id)).run();
  }
}

export class GrantRows {
  constructor(private readonly db: Database) {}

  all(): (typeof grants.$inferSelect)[] {
    return this.db.select().from(grants).all();
  }

  save(workId: string, content: unknown): void {
    const onConflict = { target: grants.workId, set: { content } };
    this.db.insert(grants).values({ workId, content }).onConflictDoUpdate(onConflict).run();
  }

  spent(workId: string): Usage | undefined {
    return this.#spent(workId)[0];
  }

  readonly #spent = preparedByWork<Usage>(() => {
    const { tokens, cacheReadTokens, costUsd, unpricedTokens } = grants;
    const columns = { tokens, cacheReadTokens, costUsd, unpricedTokens };
    return this.db.select(columns).from(grants).where(eq(grants.workId, givenWorkId));
  });

  charge(workId: string, usage: Usage): void {
    this.#charge().run({ workId, ...usage });
  }

  readonly #charge = prepared(() =>
    this.db.update(grants).set(plusUsage(grants)).where(eq(grants.workId, givenWorkId)),
  );
}
