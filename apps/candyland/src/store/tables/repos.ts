import type { PullRequest } from "@candyland/contracts";
import { and, desc, eq, getTableColumns, isNotNull, or, sql } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, preparedByWork } from "../db/prepared.ts";
import { prs } from "../schema/pull-requests.ts";
import { repos, work } from "../schema/work.ts";

export type RepoRow = typeof repos.$inferSelect;

const { workId: _workId, commit: _commit, ...prColumns } = getTableColumns(prs);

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

  savePr(workId: string, pr: PullRequest & { commit?: string }): void {
    this.db
      .insert(prs)
      .values({ workId, ...pr })
      .onConflictDoUpdate({ target: [prs.workId, prs.repo], set: pr })
      .run();
  }

  /** The first work that pushed to the pull request at this URL, and its name for that repo. */
  firstWithPr(url: string): { workId: string; repo: string } | undefined {
    return this.#pushesTo(url).get();
  }

  /** The ids of all work that has pushed to the pull request at this URL, oldest first. */
  pushersTo(url: string): string[] {
    return this.#pushesTo(url)
      .all()
      .map(({ workId }) => workId);
  }

  #pushesTo(url: string) {
    return this.db
      .select({ workId: prs.workId, repo: prs.repo })
      .from(prs)
      .innerJoin(repos, and(eq(repos.workId, prs.workId), eq(repos.name, prs.repo)))
      .where(and(eq(prs.url, url), isNotNull(repos.delivered)))
      .orderBy(sql`${prs}.rowid`);
  }

  prOf(workId: string, repo: string) {
    return this.db
      .select()
      .from(prs)
      .where(and(eq(prs.workId, workId), eq(prs.repo, repo)))
      .get();
  }

  readonly prs = preparedByWork<PullRequest>(() =>
    this.db.select(prColumns).from(prs).where(eq(prs.workId, givenWorkId)),
  );

  /** The pull requests that the children of this work opened, oldest first. */
  prsOfChildren(parentId: string, state?: PullRequest["state"]) {
    const wanted = and(eq(work.parentId, parentId), state && eq(prs.state, state));
    const joined = this.db
      .select({ runId: prs.workId, pr: prColumns })
      .from(prs)
      .innerJoin(work, eq(work.id, prs.workId));
    return joined.where(wanted).orderBy(work.position).all();
  }

  /** The repos of every run under the campaign, at any depth. */
  ofCampaignRuns(campaignId: string): RepoRow[] {
    const joined = this.db.select(getTableColumns(repos)).from(repos).innerJoin(work, eq(work.id, repos.workId));
    return joined.where(and(eq(work.campaignId, campaignId), eq(work.kind, "run"))).all();
  }

  /** The newest trials of a repo's base, by this top-level work and the work under it. */
  trialsUnder(topId: string, name: string): NonNullable<RepoRow["trial"]>[] {
    const isUnder = or(eq(work.id, topId), eq(work.questId, topId), eq(work.campaignId, topId));
    const joined = this.db.select({ trial: repos.trial }).from(repos).innerJoin(work, eq(work.id, repos.workId));
    const tried = joined.where(and(isUnder, eq(repos.name, name), isNotNull(repos.trial)));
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
