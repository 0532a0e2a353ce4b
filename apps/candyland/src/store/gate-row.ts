import type { Database } from "./database.ts";
import { gate } from "./schema/agents.ts";

export type Closure = Omit<typeof gate.$inferSelect, "id">;

export class GateRow {
  constructor(private readonly db: Database) {}

  read(): Closure | undefined {
    return this.db.select().from(gate).get();
  }

  write(closure: Closure): void {
    this.db
      .insert(gate)
      .values({ ...closure, id: 1 })
      .onConflictDoUpdate({ target: gate.id, set: closure })
      .run();
  }

  clear(): void {
    this.db.delete(gate).run();
  }
}
