import { refsDropped } from "@candyland/contracts";
import { Refusal } from "../errors.ts";
import type { WorkRow } from "../store/tables/work.ts";

/** Refuses whatever needs the commits of work that `gc` has dropped. `action` follows "Cannot". */
export function requireSavedRefs({ id, refsDroppedAt }: WorkRow, action: string): void {
  if (refsDroppedAt) throw new Refusal("dropped", `Cannot ${action} ${id}: ${refsDropped(refsDroppedAt)}.`);
}
