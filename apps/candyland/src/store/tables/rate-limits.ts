import type { Database } from "../db/database.ts";
import { rateLimitHolds } from "../schema/agents.ts";

export type RateLimitHold = Omit<typeof rateLimitHolds.$inferSelect, "id" | "account">;

export class RateLimitRow {
  constructor(private readonly db: Database) {}

  read(): RateLimitHold | undefined {
    return this.db.select().from(rateLimitHolds).get();
  }

  write(hold: RateLimitHold): void {
    this.db
      .insert(rateLimitHolds)
      .values({ ...hold, id: 1 })
      .onConflictDoUpdate({ target: rateLimitHolds.id, set: hold })
      .run();
  }

  clear(): void {
    this.db.delete(rateLimitHolds).run();
  }
}
