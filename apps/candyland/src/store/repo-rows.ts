import type { PullRequest } from "@candyland/contracts";
import { and, eq, sql } from "drizzle-orm";
import type { Database } from "./database.ts";
import { prs, repos } from "./schema.ts";

export type RepoRow = typeof repos.$inferSelect;

export class RepoRows {
  constructor(private readonly db: Database) {}

  insert(row: typeof repos.$inferInsert): void {
    this.db.insert(repos).values(row).run();
  }

  ofWork(workId: string): RepoRow[] {
    return this.db.select().from(repos).where(eq(repos.workId, workId)).orderBy(sql`rowid`).all();
  }

  update(workId: string, name: string, changes: Partial<RepoRow>): void {
    this.db
      .update(repos)
      .set(changes)
      .where(and(eq(repos.workId, workId), eq(repos.name, name)))
      .run();
  }

  savePr(workId: string, pr: PullRequest): void {
    this.db
      .insert(prs)
      .values({ workId, ...pr })
      .onConflictDoUpdate({ target: [prs.workId, prs.repo], set: pr })
      .run();
  }

  prs(workId: string): PullRequest[] {
    const rows = this.db.select().from(prs).where(eq(prs.workId, workId)).all();
    return rows.map(({ workId: _, ...pr }) => pr);
  }
}
