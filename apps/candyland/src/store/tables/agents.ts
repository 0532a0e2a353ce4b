import type { Usage } from "@candyland/contracts";
import { and, eq, getTableColumns, inArray, min, type SQL, sql } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { givenWorkId, prepared, preparedByWork } from "../db/prepared.ts";
import { agents } from "../schema/agents.ts";
import { plusUsage } from "../schema/columns.ts";
import { work } from "../schema/work.ts";
import { isAtOrUnder } from "./work.ts";

export type AgentRow = typeof agents.$inferSelect;
/** Without the columns that can be long. */
export type LightAgentRow = Omit<AgentRow, "brief" | "outcome" | "conversation">;

/** Whether an agent was given a task to build. A planner has a task only if it built it. */
export const isBuilder = ({ job, taskId }: LightAgentRow): boolean =>
  job === "build" || (job === "plan" && taskId !== null);

const { brief: _brief, outcome: _outcome, conversation: _conversation, ...lightColumns } = getTableColumns(agents);

const hasGivenId = eq(agents.id, sql.placeholder("id"));

export class AgentRows {
  constructor(private readonly db: Database) {}

  insert(row: typeof agents.$inferInsert): AgentRow {
    return this.db.insert(agents).values(row).returning().get();
  }

  find(id: string): AgentRow | undefined {
    return this.#withId().get({ id });
  }

  readonly #withId = prepared(() => this.db.select().from(agents).where(hasGivenId));

  get(id: string): AgentRow {
    const row = this.find(id);
    if (!row) throw new Error(`there is no agent ${id}`);
    return row;
  }

  ofStep(workId: string, key: string): AgentRow | undefined {
    return this.#ofStep().get({ workId, key });
  }

  readonly #ofStep = prepared(() => {
    const isOfStep = and(eq(agents.workId, givenWorkId), eq(agents.key, sql.placeholder("key")));
    return this.db.select().from(agents).where(isOfStep);
  });

  ofWork(workId: string, state?: string): LightAgentRow[] {
    return this.#ofWork(workId).filter((agent) => state === undefined || agent.state === state);
  }

  readonly #ofWork = preparedByWork<LightAgentRow>(() => this.#light(eq(agents.workId, givenWorkId)));

  /** A long quest has had thousands of agents, and its record is read often. */
  readonly runningIn = preparedByWork<LightAgentRow>(() =>
    this.#light(and(eq(agents.workId, givenWorkId), eq(agents.state, "running"))),
  );

  /** Each job of this work and its descendants with the runtimes that did it, in the order of their first use. */
  runtimesUnder(workId: string) {
    return this.#runtimesUnder().all({ workId });
  }

  readonly #runtimesUnder = prepared(() => {
    const { job, runtime, model, earlierRuntimes } = agents;
    const hasReported = sql`max(${agents.state} = 'reported')`.mapWith(Boolean);
    const hasWorked = sql`max(${agents.state} = 'reported' or ${agents.tokens} > 0)`.mapWith(Boolean);
    // The index lacks the task, so only a planner's row is read for it.
    const builtItsPlan = sql<number>`case when ${job} = 'plan' then ${agents.taskId} is not null else 0 end`;
    return this.db
      .select({ job, runtime, model, earlierRuntimes, hasReported, hasWorked, builtItsPlan })
      .from(agents)
      .where(inArray(agents.workId, this.db.select({ id: work.id }).from(work).where(isAtOrUnder(givenWorkId))))
      .groupBy(job, runtime, model, earlierRuntimes, builtItsPlan)
      .orderBy(min(agents.position));
  });

  /** By the agent's id. */
  outcomes(workId: string, jobs: string[]): Map<string, unknown> {
    const wanted = and(eq(agents.workId, workId), inArray(agents.job, jobs));
    const rows = this.db.select({ id: agents.id, outcome: agents.outcome }).from(agents).where(wanted).all();
    return new Map(rows.map(({ id, outcome }) => [id, outcome]));
  }

  #light(condition: SQL | undefined) {
    return this.db.select(lightColumns).from(agents).where(condition).orderBy(agents.position);
  }

  update(id: string, changes: Partial<AgentRow>): void {
    this.db.update(agents).set(changes).where(eq(agents.id, id)).run();
  }

  charge(id: string, usage: Usage): void {
    this.#charge().run({ id, ...usage });
  }

  readonly #charge = prepared(() => this.db.update(agents).set(plusUsage(agents)).where(hasGivenId));

  saveConversation(id: string, conversation: unknown): void {
    this.#saveConversation().run({ id, json: JSON.stringify(conversation) });
  }

  readonly #saveConversation = prepared(() => {
    const conversation = sql`${sql.placeholder("json")}`;
    return this.db.update(agents).set({ conversation }).where(hasGivenId);
  });

  /** At boot no agent is running, whatever the rows say. */
  interruptAll(): void {
    this.db.update(agents).set({ state: "interrupted" }).where(eq(agents.state, "running")).run();
  }
}
