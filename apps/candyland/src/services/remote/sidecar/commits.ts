import { setTimeout as sleep } from "node:timers/promises";
import type { ClonedRepo } from "../../../workspace/clone/cloned-repo.ts";
import { fetchLfsFiles } from "../../../workspace/transfer/lfs-files.ts";
import { commitsMissing, packOf, tipsOf } from "../../../workspace/transfer/packs.ts";
import { receivePack } from "../../../workspace/transfer/receive-pack.ts";
import type { Wanted } from "../protocol.ts";
import type { WorkerClient } from "./worker-client.ts";

const ASK_AGAIN_MS = 1000;

/** The packs that are on their way, by worker and clone. */
const underWay = new Map<string, Promise<void>>();

/** Gives the worker those of `commits` that it lacks. */
export async function sendCommits(client: WorkerClient, repo: ClonedRepo, commits: string[]): Promise<void> {
  const wanted = { runId: repo.context.workId, repo: repo.name, wants: [...new Set(commits)] };
  const key = `${client.worker.key} ${repo.clone.path}`;
  for (;;) {
    const { missing, tips } = await client.call("compare", wanted);
    const wants = wanted.wants.filter((commit) => missing.includes(commit));
    if (wants.length === 0) return;
    const other = underWay.get(key);
    if (!other) {
      const sending = sendPack(client, repo, { ...wanted, wants }, tips).finally(() => underWay.delete(key));
      underWay.set(key, sending);
      return sending;
    }
    // The runs of a quest would each send the whole history. Asking again also keeps the worker's claim alive.
    await Promise.race([other.catch(() => {}), sleep(ASK_AGAIN_MS)]);
  }
}

async function sendPack(client: WorkerClient, repo: ClonedRepo, wanted: Wanted, haves: string[]): Promise<void> {
  await fetchLfsFiles(repo, wanted.wants);
  await client.sendPack(wanted, await packOf(repo.clone, { wants: wanted.wants, haves }));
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
  const { workId } = context;
  await client.fetchPack({ runId: workId, repo: name, wants, haves }, (pack) =>
    receivePack(clone, pack, { workId, wants }),
  );
}
