import { and, desc, eq, getTableColumns, isNotNull, sql } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, preparedByWork } from "../db/prepared.ts";
import { repos, work } from "../schema/work.ts";
import { isAtOrUnder } from "./work.ts";

export type RepoRow = typeof repos.$inferSelect;

const RECENT_TRIALS = 50;

export class RepoRows {
  constructor(private readonly db: Database) {}

  insert(row: typeof repos.$inferInsert): void {
    this.db.insert(repos).values(row).run();
  }

  readonly ofWork = preparedByWork<RepoRow>(() =>
    this.db.select().from(repos).where(eq(repos.workId, givenWorkId)).orderBy(sql`rowid`),
  );

  update(workId: string, name: string, changes: Partial<RepoRow>): void {
    this.db
      .update(repos)
      .set(changes)
      .where(and(eq(repos.workId, workId), eq(repos.name, name)))
      .run();
  }

  /** The repos of every run under the campaign, at any depth. */
  ofCampaignRuns(campaignId: string): RepoRow[] {
    const joined = this.db.select(getTableColumns(repos)).from(repos).innerJoin(work, eq(work.id, repos.workId));
    return joined.where(and(eq(work.campaignId, campaignId), eq(work.kind, "run"))).all();
  }

  /** The newest trials of a repo's base, by this top-level work and the work under it. */
  trialsUnder(topId: string, name: string): NonNullable<RepoRow["trial"]>[] {
    const joined = this.db.select({ trial: repos.trial }).from(repos).innerJoin(work, eq(work.id, repos.workId));
    const tried = joined.where(and(isAtOrUnder(topId), eq(repos.name, name), isNotNull(repos.trial)));
    return tried
      .orderBy(desc(work.position))
      .limit(RECENT_TRIALS)
      .all()
      .flatMap(({ trial }) => trial ?? []);
  }

  ofChildren(parentId: string): RepoRow[] {
    const joined = this.db.select(getTableColumns(repos)).from(repos).innerJoin(work, eq(work.id, repos.workId));
    return joined.where(eq(work.parentId, parentId)).orderBy(work.position).all();
  }
}
