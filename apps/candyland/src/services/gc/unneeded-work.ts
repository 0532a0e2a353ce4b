import { type GcReport, isEnded } from "@candyland/contracts";
import { outermostIdOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";

export type Mark = "transcriptsDroppedAt" | "refsDroppedAt";

/**
 * The work that ended before `cutoff`, with all the work that is tied to it, and that nothing needs any more. `needed`
 * has the rest of what is old enough. Work that has the `mark` is included at any age, since a crash may have left
 * some of its data.
 */
export function findUnneeded(store: Store, mark: Mark, cutoff: string, reopenedPrs = new Map<string, string>()) {
  const openPrs = new Map([...reopenedPrs, ...store.prs.open().map(({ work, pr }) => [work.id, pr.url] as const)]);
  const isOld = ({ endedAt }: WorkRow) => endedAt !== null && endedAt <= cutoff;

  function whyNeeded(work: WorkRow): string | undefined {
    const { id, status, released } = work;
    if (!isEnded(status)) return `${id} is ${status}`;
    if (openPrs.has(id)) return `${openPrs.get(id)} is open`;
    if (!released || store.placements.current(id)) return `${id} has not given up its worktrees`;
    return isOld(work) ? undefined : `${id} ended more recently`;
  }

  const unneeded: WorkRow[] = [];
  const needed: GcReport["needed"] = [];
  for (const group of store.workGroups()) {
    const why = group.map(whyNeeded).find(Boolean);
    for (const work of group) if (!why || work[mark]) unneeded.push(work);
    const oldest = group.find((work) => isOld(work) && !work[mark]);
    if (why && oldest) needed.push({ id: outermostIdOf(oldest), why });
  }
  return { unneeded, needed };
}

/**
 * Readers go by the mark, so it is stored before anything is deleted. Call this in the same turn as `findUnneeded`: a
 * retry then either exists already, and keeps the work, or finds the mark.
 */
export function markDropped(store: Store, unneeded: WorkRow[], mark: Mark): void {
  const at = new Date().toISOString();
  store.transactions.run(() => {
    for (const work of unneeded.filter((work) => !work[mark])) {
      store.work.markDropped(work.id, { [mark]: at });
      const what = mark === "refsDroppedAt" ? "saved-refs" : "transcripts";
      store.events.append(work, { kind: "work.dropped", data: { what } });
    }
  });
}
