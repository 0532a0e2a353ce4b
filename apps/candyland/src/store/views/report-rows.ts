import {
  activeStatuses,
  deliveredStatuses,
  endedStatuses,
  heldStatuses,
  type ReportSection,
} from "@candyland/contracts";
import { and, count, desc, eq, exists, gte, inArray, isNotNull, isNull, ne, not, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../db/database.ts";
import { agents } from "../schema/agents.ts";
import { repos, work } from "../schema/work.ts";

const ITEMS_PER_SECTION = 100;

const parent = alias(work, "parent");

/** The rows that a report is made of. */
export class ReportRows {
  constructor(private readonly db: Database) {}

  section(name: ReportSection, since: string) {
    const wanted = this.#conditions(since)[name];
    const newest = desc(sql`coalesce(${work.endedAt}, ${work.updatedAt})`);
    return {
      total: this.db.select({ total: count() }).from(work).where(wanted).get()?.total ?? 0,
      rows: this.db.select().from(work).where(wanted).orderBy(newest).limit(ITEMS_PER_SECTION).all(),
    };
  }

  /**
   * What agents spent in each of `intervals` equal parts of a period, leaving out those with none. It adds up agents,
   * since the usage of a piece of work also holds that of its descendants.
   */
  spend(since: string, now: string, intervals: number) {
    const sumsBy = (moment: SQL, wanted: SQL | undefined) => {
      const share = sql`(julianday(${moment}) - julianday(${since})) / (julianday(${now}) - julianday(${since}))`;
      const interval = sql<number>`min(cast(${share} * ${intervals} as integer), ${intervals - 1})`.as("interval");
      const sums = {
        tokens: sql<number>`total(${agents.tokens})`,
        cacheReadTokens: sql<number>`total(${agents.cacheReadTokens})`,
        costUsd: sql<number>`total(${agents.costUsd})`,
        unpricedTokens: sql<number>`total(${agents.unpricedTokens})`,
      };
      const inPeriod = and(wanted, sql`${moment} >= ${since}`);
      return this.db
        .select({ interval, ...sums })
        .from(agents)
        .where(inPeriod)
        .groupBy(sql`interval`)
        .all();
    };
    // An agent that was interrupted has no end of its own, so it takes the last change of its work.
    const lastChange = sql`(select coalesce(w.ended_at, w.updated_at) from ${work} w where w.id = agents.work_id)`;
    const lastActive = sql`iif(${agents.state} = 'running', ${now}, ${lastChange})`;
    return [...sumsBy(sql`${agents.endedAt}`, undefined), ...sumsBy(lastActive, isNull(agents.endedAt))];
  }

  #conditions(since: string): Record<ReportSection, SQL | undefined> {
    const hasEnded = and(inArray(work.status, endedStatuses), gte(work.endedAt, since), isNull(work.campaignId));
    const isTopLevel = sql`+${work.parentId} is null`;
    const delivery = and(eq(repos.workId, work.id), isNotNull(repos.delivered));
    const hasDelivered = sql`(${and(
      inArray(work.status, deliveredStatuses),
      exists(this.db.select({ one: sql`1` }).from(repos).where(delivery)),
    )})`;
    const pausedParent = and(eq(parent.id, work.parentId), eq(parent.status, "paused"), not(parent.isDerivedStatus));
    return {
      // A parent that only shows a child's status leaves its place to that child, and a paused one stands for them all.
      needsYou: and(
        inArray(work.status, heldStatuses),
        or(eq(work.kind, "run"), not(work.isDerivedStatus)),
        or(ne(work.status, "paused"), not(exists(this.db.select({ one: sql`1` }).from(parent).where(pausedParent)))),
      ),
      delivered: and(hasEnded, hasDelivered),
      failed: and(hasEnded, eq(work.status, "failed")),
      otherEndings: and(hasEnded, isTopLevel, ne(work.status, "failed"), not(hasDelivered)),
      underWay: and(inArray(work.status, activeStatuses), isTopLevel),
    };
  }
}
