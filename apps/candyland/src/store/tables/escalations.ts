import { and, desc, eq, inArray, isNull } from "drizzle-orm";
import type { Database } from "../db/database.ts";
import { escalations } from "../schema/work.ts";

type EscalationRow = typeof escalations.$inferSelect;

export class EscalationRows {
  constructor(private readonly db: Database) {}

  raise(row: typeof escalations.$inferInsert): void {
    this.db.insert(escalations).values(row).run();
  }

  /** The question that a child asked under this step key. */
  find(from: string, key: string): EscalationRow | undefined {
    return this.db
      .select()
      .from(escalations)
      .where(and(eq(escalations.from, from), eq(escalations.key, key)))
      .get();
  }

  answersTo(from: string): EscalationRow["answer"][] {
    return this.db
      .select()
      .from(escalations)
      .where(eq(escalations.from, from))
      .orderBy(escalations.id)
      .all()
      .map(({ answer }) => answer);
  }

  oldestOpen(workId: string, from: string[]): EscalationRow | undefined {
    const open = and(eq(escalations.workId, workId), inArray(escalations.from, from), isNull(escalations.answer));
    return this.db.select().from(escalations).where(open).orderBy(escalations.id).get();
  }

  answer(id: number, answer: EscalationRow["answer"]): void {
    this.db.update(escalations).set({ answer }).where(eq(escalations.id, id)).run();
  }

  /** Oldest first. */
  latest(workId: string, limit: number) {
    const { from, kind, question, answer } = escalations;
    const rows = this.db
      .select({ from, kind, question, answer })
      .from(escalations)
      .where(eq(escalations.workId, workId));
    return rows.orderBy(desc(escalations.id)).limit(limit).all().reverse();
  }
}
