import type { Phase } from "@candyland/contracts";
import type { Context } from "../context.ts";

export function enter(run: Context, key: string, phase: Phase): Promise<void> {
  return run.execution.record(`${key}/phase`, () => {
    run.store.work.update(run.id, { phase });
    run.execution.emit({ kind: "run.phase", data: { phase } });
  });
}
