import { EventEmitter } from "node:events";
import { type EventBody, limits, outputKinds, type WorkEvent } from "@candyland/contracts";
import { and, desc, eq, fillPlaceholders, getTableColumns, gt, lt, max, notInArray, sql } from "drizzle-orm";
import { cleanJson } from "../../config/secrets/redactor.ts";
import type { SidecarRedactor } from "../../config/secrets/sidecar-redactor.ts";
import { idsOf, type Lineage } from "../../lineage.ts";
import { excerpt } from "../../text/strings.ts";
import type { Database } from "../db/database.ts";
import { prepared } from "../db/prepared.ts";
import type { Transactions } from "../db/transactions.ts";
import { agents } from "../schema/agents.ts";
import { events } from "../schema/work.ts";

/** Who an event is about, within its work. */
export interface Subject {
  taskId?: string | null;
  agentId?: string;
}

interface Page {
  after: number;
  limit: number;
}

interface EventFilter {
  before?: number;
  order?: "oldest" | "newest";
  output: boolean;
  /** This work and its descendants. */
  work?: Lineage;
  agentId?: string;
  taskId?: string;
}

const ownerColumn = { run: events.runId, quest: events.questId, campaign: events.campaignId };

const fields = Object.entries(getTableColumns(events)).map(
  ([name, column]) => sql`${sql.raw(`'${name}'`)}, ${column === events.data ? sql`json(${column})` : column}`,
);
/** SQLite writes an event out several times faster than its row can be read, parsed and written again. */
const eventJson = sql<string>`json_object(${sql.join(fields, sql`, `)})`;

/** A tech lead that builds gets its task only once it has ended, so its events name none. */
const isOfTask = (taskId: string) =>
  sql`coalesce(${events.taskId}, (select ${agents.taskId} from ${agents} where ${agents.id} = ${events.agentId})) = ${taskId}`;

export class EventLog extends EventEmitter<{ appended: [] }> {
  readonly #insert;
  readonly #announce = () => this.emit("appended");

  constructor(
    private readonly db: Database,
    private readonly transactions: Transactions,
    private readonly redactor: SidecarRedactor,
  ) {
    super();
    this.setMaxListeners(0);
    // Drizzle takes longer to fill in a row's values than SQLite does to store them.
    this.#insert = db.$client.prepare(
      `insert into events (at, kind, campaign_id, quest_id, run_id, task_id, agent_id, data)
       values (?, ?, ?, ?, ?, ?, ?, ?)`,
    );
  }

  /** `at` is for an event that happened on a worker. */
  append(work: Lineage, body: EventBody, subject: Subject = {}, at?: string): void {
    this.transactions.run(this.#write(work, body, subject, at));
  }

  /** For what agents print: stored in batches, still in order with every other event. */
  appendSoon(work: Lineage, body: EventBody, subject: Subject): void {
    this.transactions.defer(this.#write(work, body, subject));
  }

  read({ after, limit, ...filter }: EventFilter & Page): WorkEvent[] {
    return this.jsonReader(filter)({ after, limit }).map((json) => JSON.parse(json));
  }

  /** Builds the query once, and returns a function that gives the JSON of each event on a page. */
  jsonReader({ before, order, output, work, agentId, taskId }: EventFilter): (page: Page) => string[] {
    const wanted = and(
      gt(events.seq, sql.placeholder("after")),
      before === undefined ? undefined : lt(events.seq, before),
      work && eq(ownerColumn[work.kind], work.id),
      agentId === undefined ? undefined : eq(events.agentId, agentId),
      taskId === undefined ? undefined : isOfTask(taskId),
      output ? undefined : notInArray(events.kind, [...outputKinds]),
    );
    const direction = order === "newest" ? desc(events.seq) : events.seq;
    const sorted = this.db.select({ eventJson }).from(events).where(wanted).orderBy(direction);
    const query = sorted.limit(sql.placeholder("limit")).toSQL();
    const statement = this.db.$client.prepare<unknown[], string>(query.sql).pluck();
    return (page) => statement.all(fillPlaceholders(query.params, { ...page }));
  }

  lastSeq(): number {
    return this.#newest().get()?.seq ?? 0;
  }

  readonly #newest = prepared(() => this.db.select({ seq: max(events.seq) }).from(events));

  #write(work: Lineage, { kind, data }: EventBody, { taskId = null, agentId }: Subject, at = this.#now()): () => void {
    const { campaignId, questId, runId } = idsOf(work);
    const { redactSuspected } = this.redactor.of(work);
    // Secrets go first: a cut could leave half of one, which nothing would match.
    const json = cleanJson(data, (text) => excerpt(redactSuspected(text), limits.eventTextCharacters));
    return () => {
      this.#insert.run(at, kind, campaignId, questId, runId, taskId, agentId ?? null, json);
      this.transactions.onCommit(this.#announce);
    };
  }

  #clock = { ms: 0, text: "" };

  /** A flood brings dozens of events in a millisecond, and writing out a date is slow. */
  #now(): string {
    const ms = Date.now();
    if (ms !== this.#clock.ms) this.#clock = { ms, text: new Date(ms).toISOString() };
    return this.#clock.text;
  }
}
