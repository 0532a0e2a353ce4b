import { and, eq, isNull, sql } from "drizzle-orm";
import type { Database } from "./database.ts";
import { steps } from "./schema/work.ts";

const at = (workId: string, key: string) => and(eq(steps.workId, workId), eq(steps.key, key));

export class StepRows {
  constructor(private readonly db: Database) {}

  find(workId: string, key: string) {
    return this.db.select().from(steps).where(at(workId, key)).get();
  }

  start(workId: string, key: string): void {
    this.db
      .insert(steps)
      .values({ workId, key, starts: 1 })
      .onConflictDoUpdate({ target: [steps.workId, steps.key], set: { starts: sql`${steps.starts} + 1` } })
      .run();
  }

  finish(workId: string, key: string, result: string): void {
    this.db.update(steps).set({ result }).where(at(workId, key)).run();
  }

  /** Forgets the steps that were started and did not finish, so that they do not count as crashes. */
  dropUnfinished(workId: string): void {
    this.db
      .delete(steps)
      .where(and(eq(steps.workId, workId), isNull(steps.result)))
      .run();
  }

  /** Forgets every step whose key starts with `prefix`. */
  drop(workId: string, prefix = ""): void {
    this.db
      .delete(steps)
      .where(and(eq(steps.workId, workId), sql`instr(${steps.key} || '/', ${prefix}) = 1`))
      .run();
  }
}
