import { outputKinds } from "@candyland/contracts";
import { and, count, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, prepared, preparedByWork } from "../db/prepared.ts";
import { agents } from "../schema/agents.ts";
import { events } from "../schema/work.ts";

/** About what an event's other columns and its indexes take. */
const BYTES_BESIDES_DATA = 130;

const isOfGivenAgent = and(eq(events.agentId, sql.placeholder("agentId")), inArray(events.kind, [...outputKinds]));

type TranscriptOwner = Pick<typeof agents.$inferSelect, "id" | "taskId" | "runtime" | "conversation">;

/** The events in which agents' output is stored. */
export class TranscriptRows {
  constructor(private readonly db: Database) {}

  readonly agentsOf = preparedByWork<TranscriptOwner>(() => {
    const { id, taskId, runtime, conversation } = agents;
    return this.db.select({ id, taskId, runtime, conversation }).from(agents).where(eq(agents.workId, givenWorkId));
  });

  bytesOf(agentId: string): number {
    const { rows = 0, data = 0 } = this.#size().get({ agentId }) ?? {};
    return data + rows * BYTES_BESIDES_DATA;
  }

  readonly #size = prepared(() => {
    const data = sql<number>`total(octet_length(${events.data}))`;
    return this.db.select({ rows: count(), data }).from(events).where(isOfGivenAgent);
  });

  /** Returns how many events there were. A trigger refuses this until the agent's work has `transcriptsDroppedAt`. */
  delete(agentId: string): number {
    return this.#delete().run({ agentId }).changes;
  }

  readonly #delete = prepared(() => this.db.delete(events).where(isOfGivenAgent));
}
