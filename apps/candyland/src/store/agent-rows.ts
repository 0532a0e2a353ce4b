import type { Usage } from "@candyland/contracts";
import { and, eq, getTableColumns } from "drizzle-orm";
import type { Database } from "./database.ts";
import { givenWorkId, preparedByWork } from "./prepared.ts";
import { agents } from "./schema/agents.ts";
import { plusUsage } from "./schema/columns.ts";

export type AgentRow = typeof agents.$inferSelect;

const { brief: _brief, outcome: _outcome, conversation: _conversation, ...lightColumns } = getTableColumns(agents);

export class AgentRows {
  constructor(private readonly db: Database) {}

  insert(row: typeof agents.$inferInsert): AgentRow {
    return this.db.insert(agents).values(row).returning().get();
  }

  find(id: string): AgentRow | undefined {
    return this.db.select().from(agents).where(eq(agents.id, id)).get();
  }

  get(id: string): AgentRow {
    const row = this.find(id);
    if (!row) throw new Error(`there is no agent ${id}`);
    return row;
  }

  ofStep(workId: string, key: string): AgentRow | undefined {
    return this.db
      .select()
      .from(agents)
      .where(and(eq(agents.workId, workId), eq(agents.key, key)))
      .get();
  }

  /** Without their briefs and reports. */
  ofWork(workId: string, state?: string) {
    return this.#ofWork(workId).filter((agent) => state === undefined || agent.state === state);
  }

  readonly #ofWork = preparedByWork<Omit<AgentRow, "brief" | "outcome" | "conversation">>(() =>
    this.db.select(lightColumns).from(agents).where(eq(agents.workId, givenWorkId)).orderBy(agents.position),
  );

  update(id: string, changes: Partial<AgentRow>): void {
    this.db.update(agents).set(changes).where(eq(agents.id, id)).run();
  }

  charge(id: string, usage: Usage): void {
    this.db.update(agents).set(plusUsage(agents, usage)).where(eq(agents.id, id)).run();
  }

  /** At boot no agent is running, whatever the rows say. */
  interruptAll(): void {
    this.db.update(agents).set({ state: "interrupted" }).where(eq(agents.state, "running")).run();
  }
}
