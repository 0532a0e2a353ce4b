import { isDelivered } from "@candyland/contracts";
import type { Store } from "../store.ts";
import type { WorkRow } from "../tables/work.ts";

/** The ids of all the work that this work goes on from, oldest first. */
export function earlierWorkIds({ work }: Store, id: string): string[] {
  const ids: string[] = [];
  for (let from = work.continuedId(id); from; from = work.continuedId(from)) ids.unshift(from);
  return ids;
}

/** What the work that `workId` goes on from left in the repository at `gitDir`. Work that never started is passed over. */
export function continuedWork(store: Store, workId: string, gitDir: string) {
  const { work, repos, prs, tasks } = store;
  for (const id of earlierWorkIds(store, workId).reverse()) {
    const name = work.input(id).spec.repos.find((repo) => repo.gitDir === gitDir)?.name;
    const row = repos.ofWork(id).find((row) => row.name === name);
    if (!row?.start) continue;
    return {
      id,
      row,
      reason: work.get(id).reason,
      tasks: tasks.ofRun(id).filter(({ repo }) => repo === name),
      isMerged: prs.inRepo(id, row.name)?.state === "merged",
      mergedPart: mergedParts(store, id).findLast((part) => part.name === name),
    };
  }
  return undefined;
}

/** The rows of the earlier work that this retry includes, and whose pull requests have been merged since its launch. */
export function mergedParts({ work, repos, prs }: Store, id: string) {
  return (work.input(id).spec.includedPrs ?? []).flatMap((url) => {
    const opener = prs.firstPusherTo(url);
    if (!opener || prs.inRepo(opener.workId, opener.repo)?.state !== "merged") return [];
    return repos.ofWork(opener.workId).filter(({ name }) => name === opener.repo);
  });
}

/** The work that has taken up what this work left: its own retry, or that of the quest for which it delivered nothing. */
export function successorOf(store: Store, row: WorkRow): WorkRow | undefined {
  const { id, questId, status } = row;
  const ofQuest =
    questId && !isDelivered(status) && !wasRejectedAlone(store, row) ? store.work.continuing(questId) : [];
  return store.work.continuing(id).at(-1) ?? ofQuest.at(-1);
}

/** To reject a whole quest ends it and then its runs, and says nothing of any one of them. */
export function wasRejectedAlone({ work }: Store, { questId, reason, endedAt }: WorkRow): boolean {
  if (reason?.code !== "rejected") return false;
  const quest = questId ? work.get(questId) : undefined;
  return quest?.reason?.code !== "rejected" || (endedAt ?? "") < (quest.endedAt ?? "");
}
