import type { ClonedRepo } from "../../../workspace/clone/cloned-repo.ts";
import { commitsMissing, packOf, tipsOf } from "../../../workspace/transfer/packs.ts";
import { receivePack } from "../../../workspace/transfer/receive-pack.ts";
import type { WorkerClient } from "./worker-client.ts";

/** Gives the worker those of `commits` that it lacks. */
export async function sendCommits(client: WorkerClient, repo: ClonedRepo, commits: string[]): Promise<void> {
  const wanted = { runId: repo.context.workId, repo: repo.name, wants: [...new Set(commits)] };
  const { missing, tips } = await client.call("compare", wanted);
  const wants = wanted.wants.filter((commit) => missing.includes(commit));
  if (wants.length > 0) await client.sendPack({ ...wanted, wants }, await packOf(repo.clone, { wants, haves: tips }));
}

/** Fetches those of `commits` that the clone lacks. `bases` are commits that they are likely to build on. */
export async function fetchCommits(
  client: WorkerClient,
  repo: ClonedRepo,
  commits: string[],
  bases: string[],
): Promise<void> {
  const { clone, name, context } = repo;
  const wants = await commitsMissing(clone, commits);
  if (wants.length === 0) return;
  const haves = [...bases, ...(await tipsOf(clone, context.workId))];
  const pack = await client.fetchPack({ runId: context.workId, repo: name, wants, haves });
  await receivePack(clone, pack, { workId: context.workId, wants });
}
