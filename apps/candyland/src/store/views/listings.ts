import {
  endedStatuses,
  heldStatuses,
  type Kind,
  type ListQuery,
  type Status,
  type TaskQuery,
  type TaskState,
} from "@candyland/contracts";
import {
  type AnyColumn,
  and,
  count,
  desc,
  eq,
  exists,
  getTableColumns,
  gte,
  inArray,
  lt,
  lte,
  not,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { prs } from "../schema/pull-requests.ts";
import { tasks } from "../schema/run.ts";
import { inputs, repos, work } from "../schema/work.ts";
import { intentHolds } from "../tables/intent-index.ts";

const ifGiven = <T>(value: T | undefined, condition: (value: T) => SQL | undefined) =>
  value === undefined ? undefined : condition(value);

/** LIKE ignores ASCII case without making a lower-case copy of each row. */
const contains = (column: AnyColumn, text: string) =>
  sql`${column} like ${`%${text.replace(/[%_!]/g, "!$&")}%`} escape '!'`;

/** A date alone means the whole of that day, in UTC. */
const endOf = (moment: string) => new Date(moment.includes("T") ? moment : `${moment}T23:59:59.999Z`).toISOString();

/** A search finds what holds each of its words. The longest comes first, since it rules out the most. */
const eachWord = (text: string, condition: (word: string) => SQL | undefined) =>
  and(...[...new Set(text.match(/\S+/g))].sort((a, b) => b.length - a.length).map(condition));

const hasStatus = (list: string) => inArray(work.status, list.split(",") as Status[]);
const isHeld = inArray(work.status, heldStatuses);
const isEnded = inArray(work.status, endedStatuses);
const parentsOfHeld = (column: AnyColumn) => sql`select ${column} from ${work} where ${isHeld}`;
const hasHeldChild = sql`${work.id} in (${parentsOfHeld(work.questId)} union ${parentsOfHeld(work.campaignId)})`;
const urgency = sql`case when ${isEnded} then 2 when ${isHeld} or ${hasHeldChild} then 0 else 1 end`;

interface Range {
  after?: SQL;
  orderBy: SQL[];
  limit: number;
  offset: number;
}

/** In the order of attention a row moves as its work changes, so there the cursor is a count of rows. */
function page<T extends { position: number }>(
  { order, cursor, limit }: Pick<ListQuery, "order" | "cursor" | "limit">,
  position: AnyColumn,
  read: (range: Range) => T[],
) {
  const byAttention = order === "attention";
  const offset = byAttention ? Number(cursor ?? 0) : 0;
  const rows = read({
    after: byAttention ? undefined : ifGiven(cursor, (last) => lt(position, Number(last))),
    orderBy: byAttention ? [urgency, desc(work.updatedAt), desc(position)] : [desc(position)],
    limit: limit + 1,
    offset,
  });
  const items = rows.slice(0, limit);
  const next = byAttention ? offset + limit : items.at(-1)?.position;
  return { items, nextCursor: rows.length > limit ? `${next}` : null };
}

/** Filtered pages of work and of tasks. */
export class Listings {
  constructor(private readonly db: Database) {}

  work(kind: Kind | undefined, query: ListQuery) {
    const wanted = and(
      this.#sharedFilters(query),
      ifGiven(kind, (kind) => eq(work.kind, kind)),
      ifGiven(query.status, hasStatus),
      ifGiven(query.q, (text) => eachWord(text, (word) => this.#mentions(word))),
    );
    const found = page(query, work.position, ({ after, orderBy, limit, offset }) => {
      const rows = this.db.select().from(work).where(and(wanted, after));
      return rows
        .orderBy(...orderBy)
        .limit(limit)
        .offset(offset)
        .all();
    });
    if (query.order !== "attention") return found;
    const isWhole = query.cursor === undefined && found.nextCursor === null;
    return { ...found, total: isWhole ? found.items.length : this.#count(wanted) };
  }

  tasks(query: TaskQuery) {
    const mentions = (word: string) => or(contains(tasks.title, word), contains(tasks.instruction, word));
    const wanted = and(
      this.#sharedFilters(query),
      eq(tasks.replaced, false),
      ifGiven(query.runId, (id) => eq(tasks.workId, id)),
      ifGiven(query.runStatus, hasStatus),
      ifGiven(query.status, (list) => inArray(tasks.state, list.split(",") as TaskState[])),
      ifGiven(query.q, (text) => eachWord(text, mentions)),
    );
    return page(query, tasks.position, ({ after, orderBy, limit, offset }) => {
      const joined = this.db.select(getTableColumns(tasks)).from(tasks).innerJoin(work, eq(work.id, tasks.workId));
      return joined
        .where(and(wanted, after))
        .orderBy(...orderBy)
        .limit(limit)
        .offset(offset)
        .all();
    });
  }

  #count(wanted: SQL | undefined): number {
    return this.db.select({ total: count() }).from(work).where(wanted).get()?.total ?? 0;
  }

  /** The filters on a piece of work that also select its tasks. */
  #sharedFilters(query: ListQuery) {
    return and(
      // The plus keeps SQLite off the index by parent, in which most work has none.
      query.parent && sql`+${work.parentId} is null`,
      ifGiven(query.mode, (mode) => eq(work.mode, mode)),
      ifGiven(query.campaignId, (id) => eq(work.campaignId, id)),
      ifGiven(query.questId, (id) => eq(work.questId, id)),
      ifGiven(query.repo, (repo) => this.#has(repos, or(eq(repos.name, repo), eq(repos.path, repo)))),
      ifGiven(query.repoContains, (text) => this.#has(repos, or(contains(repos.name, text), eq(repos.path, text)))),
      ifGiven(query.prState, (state) => this.#hasPr(state)),
      ifGiven(query.from, (moment) => gte(work.createdAt, new Date(moment).toISOString())),
      ifGiven(query.to, (moment) => lte(work.createdAt, endOf(moment))),
    );
  }

  #mentions(text: string) {
    const inIntent = intentHolds(text) ?? this.#has(inputs, contains(inputs.intent, text));
    return or(contains(work.id, text), contains(work.title, text), inIntent, this.#hasNamedPr(text));
  }

  /** For a pull request's name as it is shown, `api#1`, or for `#1` in any repo. */
  #hasNamedPr(text: string): SQL | undefined {
    const [, repo = "", number] = /^([^#]*)#(\d+)$/.exec(text) ?? [];
    if (number === undefined) return undefined;
    const isNamed = and(eq(prs.number, Number(number)), contains(prs.repo, repo));
    const owners = this.db.select({ id: prs.workId }).from(prs).where(isNamed);
    return inArray(work.id, owners);
  }

  #hasPr(state: NonNullable<ListQuery["prState"]>): SQL {
    if (state === "none") return not(this.#has(prs, undefined));
    return this.#has(prs, state === "draft" ? and(eq(prs.draft, true), eq(prs.state, "open")) : eq(prs.state, state));
  }

  #has(table: typeof repos | typeof prs | typeof inputs, condition: SQL | undefined): SQL {
    return exists(
      this.db
        .select({ one: sql`1` })
        .from(table)
        .where(and(eq(table.workId, work.id), condition)),
    );
  }
}
