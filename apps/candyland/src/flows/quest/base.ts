import { together } from "../../together.ts";
import { RepoStates, stateOf } from "../../workspace/repo-states.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { QuestContext } from "../context.ts";
import { freshBase } from "../shared/prepare.ts";

/** What the quest would look at now: the fresh base, or the pull request under audit beside the commit that it left. */
export async function freshStates(quest: QuestContext): Promise<RepoStates> {
  const states = quest.repos.map(async (repo) => [
    repo.name,
    { ...(await rangeIn(quest, repo)), checks: repo.spec.checks },
  ]);
  return Object.fromEntries(await together(states));
}

export const readFreshStates = (quest: QuestContext): Promise<RepoStates> =>
  quest.step("states", RepoStates, () => freshStates(quest));

async function rangeIn(quest: QuestContext, repo: Repo): Promise<{ base: string; head: string }> {
  const { pr } = quest.spec.quest;
  const fetched = await freshBase(quest, repo);
  // Each fetch of a base that has moved adds files to the clone, and so does each run.
  await repo.packObjects();
  if (!pr) return { base: fetched, head: fetched };
  const { hosted } = repo.spec;
  const forkRef = pr.isFromFork && hosted && quest.forge.dialect(hosted).prRef(pr.number);
  const head = forkRef ? await repo.branches.fetchPull(pr.number, forkRef) : fetched;
  return { base: await repo.commits.forkPoint(await repo.branches.fetch(pr.base), head), head };
}

/**
 * The run that fixed the problem with this key, if its fix is in `states`. A problem that is seen there all the same has
 * come back. Only a watching quest takes that up: each repeat then waits for a person to merge a fix.
 */
export async function mergedFixOf(quest: QuestContext, states: RepoStates, key: string): Promise<string | undefined> {
  const { store, spec } = quest;
  if (!spec.quest.keepWatching) return undefined;
  const row = store.finding(key);
  const original = row?.duplicateOf ? store.finding(row.duplicateOf) : row;
  if (!original?.runId || !["delivered", "partial"].includes(original.disposition)) return undefined;

  const deliveries = store.deliveriesOf(original.runId);
  for (const { repo, commit, prNumber } of deliveries) {
    const { commits, spec } = quest.repo(repo);
    const pr = prNumber && spec.hosted ? await quest.forge.conversations.readPr(spec.hosted, prNumber) : undefined;
    const merged = pr ? pr.mergeCommit : commit;
    // A pull request may be merged while the discoverer reads an older commit, so that commit is what counts.
    if (!merged || !(await commits.containsChangeOf(stateOf(states, repo).head, merged))) return undefined;
  }
  return deliveries.length > 0 ? original.runId : undefined;
}
