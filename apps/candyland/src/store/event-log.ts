import { EventEmitter } from "node:events";
import { type EventBody, limits, outputKinds, type WorkEvent } from "@candyland/contracts";
import { and, desc, eq, gt, lt, max, notInArray, sql } from "drizzle-orm";
import { cleanJson, type Redactor } from "../secrets.ts";
import { excerpt } from "../text.ts";
import type { Database } from "./database.ts";
import { events } from "./schema/work.ts";
import type { Transactions } from "./transactions.ts";
import { idsOf, type Lineage } from "./work-rows.ts";

/** Who an event is about, within its work. */
export interface Subject {
  taskId?: string | null;
  agentId?: string;
}

interface EventFilter {
  after: number;
  before?: number;
  order?: "oldest" | "newest";
  limit: number;
  output: boolean;
  /** This work and its descendants. */
  work?: Lineage;
  agentId?: string;
  taskId?: string;
}

const ownerColumn = { run: events.runId, quest: events.questId, campaign: events.campaignId };

export class EventLog extends EventEmitter<{ appended: [] }> {
  readonly #insert;
  readonly #announce = () => this.emit("appended");

  constructor(
    private readonly db: Database,
    private readonly transactions: Transactions,
    private readonly redactor: Redactor,
  ) {
    super();
    this.setMaxListeners(0);
    const value = sql.placeholder;
    this.#insert = db
      .insert(events)
      .values({
        at: value("at"),
        kind: value("kind"),
        campaignId: value("campaignId"),
        questId: value("questId"),
        runId: value("runId"),
        taskId: value("taskId"),
        agentId: value("agentId"),
        data: value("data"),
      })
      .prepare();
  }

  append(work: Lineage, body: EventBody, subject: Subject = {}): void {
    this.transactions.run(this.#write(work, body, subject));
  }

  /** For what agents print: stored in batches, still in order with every other event. */
  appendSoon(work: Lineage, body: EventBody, subject: Subject): void {
    this.transactions.defer(this.#write(work, body, subject));
  }

  read({ after, before, order, limit, output, work, agentId, taskId }: EventFilter): WorkEvent[] {
    const wanted = and(
      gt(events.seq, after),
      before === undefined ? undefined : lt(events.seq, before),
      work && eq(ownerColumn[work.kind], work.id),
      agentId === undefined ? undefined : eq(events.agentId, agentId),
      taskId === undefined ? undefined : eq(events.taskId, taskId),
      output ? undefined : notInArray(events.kind, [...outputKinds]),
    );
    const direction = order === "newest" ? desc(events.seq) : events.seq;
    const rows = this.db.select().from(events).where(wanted).orderBy(direction).limit(limit).all();
    return rows.map((row) => ({ ...row, data: JSON.parse(row.data) }) as WorkEvent);
  }

  lastSeq(): number {
    const newest = this.db.select({ seq: max(events.seq) }).from(events);
    return newest.get()?.seq ?? 0;
  }

  #write(work: Lineage, { kind, data }: EventBody, { taskId, agentId }: Subject): () => void {
    const row = {
      ...idsOf(work),
      at: new Date().toISOString(),
      kind,
      taskId: taskId ?? null,
      agentId: agentId ?? null,
      // Secrets go first: a cut could leave half of one, which nothing would match.
      data: cleanJson(data, (text) => excerpt(this.redactor.likely(text), limits.eventTextCharacters)),
    };
    return () => {
      this.#insert.run(row);
      this.transactions.onCommit(this.#announce);
    };
  }
}
