import { together } from "../../engine/execution.ts";
import { fetchRef, forkPoint } from "../../workspace/refs.ts";
import type { Repo } from "../../workspace/repo.ts";
import { freshBase } from "../campaign-branch.ts";
import type { Context } from "../context.ts";
import { Standing } from "../standing.ts";
import type { Sight } from "../view.ts";

/** What the quest would look at now: the fresh base, or the pull request under audit beside the commit that it left. */
export async function freshStanding(quest: Context): Promise<Standing> {
  const footings = quest.repos.map(async (repo) => [
    repo.name,
    { ...(await rangeIn(quest, repo)), checks: repo.spec.checks },
  ]);
  return Object.fromEntries(await together(footings));
}

export const sightNow = async (quest: Context, key: string): Promise<Sight> => ({
  standing: await quest.step(`${key}/sight`, Standing, () => freshStanding(quest)),
});

async function rangeIn(quest: Context, repo: Repo): Promise<{ base: string; head: string }> {
  const { pr } = quest.spec.quest;
  const fetched = await freshBase(quest, repo);
  if (!pr) return { base: fetched, head: fetched };
  const head = pr.isFromFork ? await fetchPull(repo, pr.number) : fetched;
  const target = await repo.clone.fetchBase({ ...repo.spec, base: pr.base });
  return { base: await forkPoint(repo, target, head), head };
}

function fetchPull(repo: Repo, number: number): Promise<string> {
  const ref = `refs/pull/${number}/head`;
  return fetchRef(repo, { remote: repo.spec.remote ?? "", from: ref, to: ref, what: `Pull request ${number}` });
}
