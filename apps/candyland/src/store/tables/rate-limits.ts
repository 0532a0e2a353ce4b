import { eq } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { rateLimitHolds } from "../schema/agents.ts";

export type RateLimitHold = Omit<typeof rateLimitHolds.$inferSelect, "id">;

export class RateLimitRows {
  constructor(private readonly db: Database) {}

  find(account: string): RateLimitHold | undefined {
    return this.db.select().from(rateLimitHolds).where(eq(rateLimitHolds.account, account)).get();
  }

  write(hold: RateLimitHold): void {
    this.db.insert(rateLimitHolds).values(hold).onConflictDoUpdate({ target: rateLimitHolds.account, set: hold }).run();
  }

  delete(account: string): void {
    this.db.delete(rateLimitHolds).where(eq(rateLimitHolds.account, account)).run();
  }

  deleteAll(): void {
    this.db.delete(rateLimitHolds).run();
  }
}
