import type { Approver } from "@candyland/contracts";
import { and, eq } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { approvals, repos } from "../schema/work.ts";

type ApprovalRow = typeof approvals.$inferSelect;

/** The commit for which approval is requested in one repo. */
export interface ApprovalRequest {
  repo: string;
  commit: string;
  tree: string;
}

export class ApprovalRows {
  constructor(private readonly db: Database) {}

  /** Replaces the commits for which the work requests approval. */
  request(workId: string, requests: ApprovalRequest[]): void {
    this.db.update(repos).set({ offered: null, offeredTree: null }).where(eq(repos.workId, workId)).run();
    for (const { repo, commit, tree } of requests) {
      const row = and(eq(repos.workId, workId), eq(repos.name, repo));
      this.db.update(repos).set({ offered: commit, offeredTree: tree }).where(row).run();
    }
  }

  /** Approves the requested commits, and returns the new rows. */
  grant(workId: string, approver: Approver): ApprovalRow[] {
    const at = new Date().toISOString();
    const granted = this.db
      .select({ repo: repos.name, commit: repos.offered, tree: repos.offeredTree })
      .from(repos)
      .where(eq(repos.workId, workId))
      .all()
      .flatMap(({ commit, ...request }) => (commit ? [{ workId, commit, ...request, approver, at }] : []));
    return granted.length === 0 ? [] : this.db.insert(approvals).values(granted).returning().all();
  }

  hasAny(workId: string): boolean {
    return this.db.select({ id: approvals.id }).from(approvals).where(eq(approvals.workId, workId)).get() !== undefined;
  }

  of(workId: string, repo: string): ApprovalRow[] {
    return this.db
      .select()
      .from(approvals)
      .where(and(eq(approvals.workId, workId), eq(approvals.repo, repo)))
      .all();
  }
}
