import type { Kind, ListQuery, Status, TaskQuery, TaskState } from "@candyland/contracts";
import {
  type AnyColumn,
  and,
  desc,
  eq,
  exists,
  gte,
  inArray,
  isNull,
  lt,
  lte,
  not,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import type { Database } from "./database.ts";
import { inputs, prs, repos, tasks, work } from "./schema.ts";

const given = <T>(value: T | undefined, condition: (value: T) => SQL | undefined) =>
  value === undefined ? undefined : condition(value);

const contains = (column: AnyColumn, text: string) => sql`instr(lower(${column}), lower(${text})) > 0`;

/** A date alone means the whole of that day, in UTC. */
const endOf = (moment: string) => new Date(moment.includes("T") ? moment : `${moment}T23:59:59.999Z`).toISOString();

function page<T extends { position: number }>(rows: T[], limit: number) {
  const items = rows.slice(0, limit);
  return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.position) : null };
}

/** Filtered pages of work and of tasks, newest first. */
export class Listings {
  constructor(private readonly db: Database) {}

  work(kind: Kind | undefined, query: ListQuery) {
    const wanted = and(
      this.#placed(query),
      given(kind, (kind) => eq(work.kind, kind)),
      given(query.status, (list) => inArray(work.status, list.split(",") as Status[])),
      given(query.q, (text) =>
        or(contains(work.id, text), contains(work.title, text), this.#has(inputs, contains(inputs.intent, text))),
      ),
      given(query.cursor, (cursor) => lt(work.position, Number(cursor))),
    );
    const rows = this.db.select().from(work).where(wanted).orderBy(desc(work.position));
    return page(rows.limit(query.limit + 1).all(), query.limit);
  }

  tasks(query: TaskQuery) {
    const wanted = and(
      this.#placed(query),
      eq(tasks.replaced, false),
      given(query.runId, (id) => eq(tasks.workId, id)),
      given(query.status, (list) => inArray(tasks.state, list.split(",") as TaskState[])),
      given(query.q, (text) => or(contains(tasks.title, text), contains(tasks.instruction, text))),
      given(query.cursor, (cursor) => lt(tasks.position, Number(cursor))),
    );
    const joined = this.db.select({ task: tasks }).from(tasks).innerJoin(work, eq(work.id, tasks.workId));
    const rows = joined
      .where(wanted)
      .orderBy(desc(tasks.position))
      .limit(query.limit + 1)
      .all();
    return page(
      rows.map(({ task }) => task),
      query.limit,
    );
  }

  /** The filters on a piece of work that also select its tasks. */
  #placed(query: ListQuery) {
    return and(
      query.parent && isNull(work.parentId),
      given(query.campaignId, (id) => eq(work.campaignId, id)),
      given(query.questId, (id) => eq(work.questId, id)),
      given(query.repo, (repo) => this.#has(repos, or(eq(repos.name, repo), eq(repos.path, repo)))),
      given(query.prState, (state) => this.#hasPr(state)),
      given(query.from, (moment) => gte(work.createdAt, new Date(moment).toISOString())),
      given(query.to, (moment) => lte(work.createdAt, endOf(moment))),
    );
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
