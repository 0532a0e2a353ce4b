import { and, desc, eq, gt } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, preparedByWork } from "../db/prepared.ts";
import { checks, reviews } from "../schema/checks-and-reviews.ts";

export type CheckRow = typeof checks.$inferSelect;
export type ReviewRow = typeof reviews.$inferSelect;

/** The results of checks and of reviews. */
export class CheckAndReviewRows {
  constructor(private readonly db: Database) {}

  addCheck(row: typeof checks.$inferInsert): void {
    this.db.insert(checks).values(row).run();
  }

  /** Newest first. */
  checksOfTree(workId: string, repo: string, tree: string) {
    const wanted = and(eq(checks.workId, workId), eq(checks.tree, tree), eq(checks.repo, repo));
    return this.db.select().from(checks).where(wanted).orderBy(desc(checks.id)).all();
  }

  checksAfter(workId: string, id: number, limit: number): CheckRow[] {
    const wanted = and(eq(checks.workId, workId), gt(checks.id, id));
    return this.db.select().from(checks).where(wanted).orderBy(checks.id).limit(limit).all();
  }

  addReview(row: typeof reviews.$inferInsert): void {
    this.db
      .insert(reviews)
      .values(row)
      .onConflictDoUpdate({ target: [reviews.workId, reviews.round], set: row })
      .run();
  }

  outdateReviews(workId: string): void {
    this.db.update(reviews).set({ isOutdated: true }).where(eq(reviews.workId, workId)).run();
  }

  readonly reviews = preparedByWork<ReviewRow>(() =>
    this.db.select().from(reviews).where(eq(reviews.workId, givenWorkId)).orderBy(reviews.round),
  );
}
