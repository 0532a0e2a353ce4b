import type { Context } from "../../context.ts";

/** Keeps on the record a question that is put to no lead, because no decision could change what follows. */
export function skipDecision(context: Context, data: { question: string; why: string }, taskId?: string) {
  return context.record("not-asked", () => context.store.emit({ kind: "decision.skipped", data }, { taskId }));
}
