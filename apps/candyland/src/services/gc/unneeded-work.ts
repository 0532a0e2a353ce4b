import { type GcReport, isEnded } from "@candyland/contracts";
import { outermostIdOf } from "../../lineage.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";

export type Mark = "transcriptsDroppedAt" | "refsDroppedAt";

/** By the id of their work, why pull requests that are on record as closed must count as open. */
export type ReopenedPrs = Map<string, string>;

/** Work that is tied together, and so is kept or dropped as a whole. */
interface Group {
  works: WorkRow[];
  whyNeeded: string | undefined;
}

export const endedBy = ({ endedAt }: WorkRow, cutoff: string): boolean => endedAt !== null && endedAt <= cutoff;

/** All work in its groups. A group is needed until all of it has ended by `cutoff` and is no longer in use. */
export function readGroups(store: Store, cutoff: string, reopenedPrs: ReopenedPrs): Group[] {
  const openPrs = new Map(reopenedPrs);
  for (const { work, pr } of store.prs.open()) openPrs.set(work.id, `${pr.url} is open`);

  function whyNeeded(work: WorkRow): string | undefined {
    const { id, status, released } = work;
    if (!isEnded(status)) return `${id} is ${status}`;
    if (openPrs.has(id)) return openPrs.get(id);
    if (!released || store.placements.current(id)) return `${id} has not given up its worktrees`;
    return endedBy(work, cutoff) ? undefined : `${id} ended more recently`;
  }

  return store.workGroups().map((works) => ({ works, whyNeeded: works.map(whyNeeded).find(Boolean) }));
}

/** Work that has the `mark` is included whatever its group, since a crash may have left some of its data. */
export const unneededIn = (groups: Group[], mark: Mark): WorkRow[] =>
  groups.flatMap(({ works, whyNeeded }) => works.filter((work) => !whyNeeded || work[mark]));

/** The groups that have work old enough to drop, each with the reason why it stays. */
export const neededIn = (groups: Group[], mark: Mark, cutoff: string): GcReport["needed"] =>
  groups.flatMap(({ works, whyNeeded }) => {
    const oldest = works.find((work) => endedBy(work, cutoff) && !work[mark]);
    return whyNeeded && oldest ? { id: outermostIdOf(oldest), why: whyNeeded } : [];
  });

/**
 * Readers go by the mark, so it is stored before anything is deleted. Call this in the same turn as `readGroups`: a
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
