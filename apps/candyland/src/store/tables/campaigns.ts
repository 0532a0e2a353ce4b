import { CampaignPlan, IntentBrief } from "@candyland/contracts";
import { desc, eq } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { campaigns, children, drafts, intentReviews } from "../schema/campaign.ts";

export type ChildRow = typeof children.$inferSelect;

export class CampaignRows {
  constructor(private readonly db: Database) {}

  /** There is none before the campaign has begun. */
  find(workId: string) {
    return this.db.select().from(campaigns).where(eq(campaigns.workId, workId)).get();
  }

  save(workId: string, changes: Partial<typeof campaigns.$inferSelect>): void {
    this.db
      .insert(campaigns)
      .values({ ...changes, workId })
      .onConflictDoUpdate({ target: campaigns.workId, set: changes })
      .run();
  }

  addDraft(row: typeof drafts.$inferInsert): void {
    this.db.insert(drafts).values(row).run();
  }

  drafts(workId: string) {
    return this.db.select().from(drafts).where(eq(drafts.workId, workId)).orderBy(drafts.position).all();
  }

  /** The newest version that passed its gate. */
  brief(workId: string) {
    const draft = this.drafts(workId).findLast(({ gate, passed }) => gate === "brief" && passed);
    return draft && { ...IntentBrief.parse(draft.content), version: draft.version };
  }

  /** The newest plan that passed its gate. */
  plan(workId: string) {
    const draft = this.drafts(workId).findLast(({ gate, passed }) => gate === "plan" && passed);
    return draft && { ...CampaignPlan.parse(draft.content), round: draft.version };
  }

  addChild(row: typeof children.$inferInsert): void {
    this.db.insert(children).values(row).run();
  }

  updateChild(id: number, changes: Partial<ChildRow>): void {
    this.db.update(children).set(changes).where(eq(children.id, id)).run();
  }

  children(workId: string): ChildRow[] {
    return this.db.select().from(children).where(eq(children.workId, workId)).orderBy(children.id).all();
  }

  addReview(row: typeof intentReviews.$inferInsert): void {
    this.db.insert(intentReviews).values(row).run();
  }

  outdateReviews(workId: string): void {
    this.db.update(intentReviews).set({ isOutdated: true }).where(eq(intentReviews.workId, workId)).run();
  }

  /** Newest first. */
  reviews(workId: string) {
    return this.db
      .select()
      .from(intentReviews)
      .where(eq(intentReviews.workId, workId))
      .orderBy(desc(intentReviews.id))
      .all();
  }
}
