import type { PullRequest } from "@candyland/contracts";
import { and, eq, getTableColumns, isNotNull, sql } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, prepared, preparedByWork } from "../db/prepared.ts";
import { followUps, prs } from "../schema/pull-requests.ts";
import { repos, work } from "../schema/work.ts";

export type TrackedPr = ReturnType<PrRows["open"]>[number];

const { workId: _workId, commit: _commit, ...prColumns } = getTableColumns(prs);

/** Pull requests, with their state and their follow-ups. */
export class PrRows {
  constructor(private readonly db: Database) {}

  save(workId: string, pr: PullRequest & { commit?: string }): void {
    this.db
      .insert(prs)
      .values({ workId, ...pr })
      .onConflictDoUpdate({ target: [prs.workId, prs.repo], set: pr })
      .run();
  }

  /** The first work that pushed to the pull request at this URL, and its name for that repo. */
  firstPusherTo(url: string): { workId: string; repo: string } | undefined {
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

  inRepo(workId: string, repo: string) {
    return this.db
      .select()
      .from(prs)
      .where(and(eq(prs.workId, workId), eq(prs.repo, repo)))
      .get();
  }

  readonly ofWork = preparedByWork<PullRequest>(() =>
    this.db.select(prColumns).from(prs).where(eq(prs.workId, givenWorkId)),
  );

  /** The pull requests that the children of this work opened, oldest first. */
  ofChildren(parentId: string, state?: PullRequest["state"]) {
    const wanted = and(eq(work.parentId, parentId), state && eq(prs.state, state));
    const joined = this.db
      .select({ runId: prs.workId, pr: prColumns })
      .from(prs)
      .innerJoin(work, eq(work.id, prs.workId));
    return joined.where(wanted).orderBy(work.position).all();
  }

  /** Oldest first. One that several runs have pushed to has a row for each. */
  open() {
    return this.#open().all();
  }

  readonly #open = prepared(() => this.#inState("open"));

  /** Those that were closed without a merge. */
  closed() {
    return this.#inState("closed").all();
  }

  #inState(state: PullRequest["state"]) {
    const joined = this.db.select({ pr: prs, work }).from(prs).innerJoin(work, eq(work.id, prs.workId));
    return joined.where(eq(prs.state, state)).orderBy(work.position);
  }

  update(url: string, changes: Partial<PullRequest>): void {
    this.db.update(prs).set(changes).where(eq(prs.url, url)).run();
  }

  /** Oldest first. */
  followUpsOf(url: string) {
    return this.db.select().from(followUps).where(eq(followUps.url, url)).orderBy(sql`rowid`).all();
  }

  addFollowUp(followUp: typeof followUps.$inferInsert): void {
    this.db.insert(followUps).values(followUp).run();
  }

  /** Follows the pull request again. Earlier follow-ups no longer count toward the limit on those without progress. */
  resetStallCount(url: string): void {
    this.update(url, { followStopped: null });
    this.db.update(followUps).set({ isStallReset: true }).where(eq(followUps.url, url)).run();
  }
}
