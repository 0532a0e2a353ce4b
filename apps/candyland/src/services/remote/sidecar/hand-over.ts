import type { WorkerIdentity } from "@candyland/contracts";
import { Refusal } from "../../../errors.ts";
import { Order, restOfOrder } from "../../../flows/run/remote-executor.ts";
import { commitsIn } from "../../../store/copies/commits.ts";
import { snapshotOf } from "../../../store/copies/snapshot.ts";
import type { OrderRow, PlacementRow } from "../../../store/tables/remote.ts";
import { together } from "../../../together.ts";
import type { ClonedRepo } from "../../../workspace/clone/cloned-repo.ts";
import { checkoutSettingsOf } from "../../../workspace/mirror/checkout-settings.ts";
import { stateOf } from "../../../workspace/repo-states.ts";
import { openRepos } from "../../open-repos.ts";
import { attachedFilesOf } from "../attachments.ts";
import { requirementsOf } from "../requirements.ts";
import { versionMismatch } from "../version.ts";
import { sendCommits } from "./commits.ts";
import { dueOrder, type RemoteRun, supersede, termsOf, withClient } from "./remote-run.ts";
import { secretsInWork } from "./secrets-in-work.ts";

/** Gives a worker that has claimed the run all that it needs. The record changes only once the worker has admitted it. */
export async function handOver(run: RemoteRun, order: OrderRow, worker: WorkerIdentity): Promise<void> {
  const { id: runId, deps, version, signal } = run;
  if (worker.version !== version) throw new Refusal("declined", versionMismatch(version, worker.version));
  const { store } = deps;
  const work = store.work.get(runId);
  const { spec, repos } = openRepos(deps, work, signal);
  const whole = Order.parse(order.content);
  const content = store.placements.existFor(order) ? restOfOrder(whole, store.repos.ofWork(runId)) : whole;
  const { states } = content.method === "review" ? content.work : content.start;
  const snapshot = snapshotOf(store, runId);
  const named = commitsIn(snapshot);
  const offerOf = async (repo: ClonedRepo) => ({
    spec: repo.spec,
    checkout: await checkoutSettingsOf(repo, stateOf(states, repo.name).base),
  });
  const offered = await together(repos.map(offerOf));
  const requirements = await requirementsOf(deps, work);
  const knowledge = await deps.knowledge.usersOwn();
  const secrets = await secretsInWork(store, work, repos, states);

  await withClient(run, worker, async (client) => {
    await client.call("offer", { runId, version, repos: offered });
    for (const repo of repos) {
      const { base, head, onto = base } = stateOf(states, repo.name);
      await sendCommits(client, repo, [base, head, onto, ...(named[repo.name] ?? [])]);
    }
    await client.call("admit", { runId, spec: snapshot.spec, requirements, knowledge });
    if (dueOrder(store, runId)?.id !== order.id) return;

    const placement = recordPlacement(run, order, worker);
    await client.call("place", {
      runId,
      placementId: placement.id,
      order: content,
      snapshot: snapshotOf(store, runId, secrets),
      attachments: attachedFilesOf(spec),
      terms: termsOf(deps, placement),
    });
  });
}

function recordPlacement(run: RemoteRun, { id: orderId, workId }: OrderRow, worker: WorkerIdentity): PlacementRow {
  const { store } = run.deps;
  return store.transactions.run(() => {
    const earlier = store.placements.current(workId);
    if (earlier) supersede(run, earlier);
    store.work.update(workId, { worker: worker.name });
    store.events.append(store.work.get(workId), { kind: "run.placed", data: { worker: worker.name } });
    return store.placements.insert({ workId, orderId, worker });
  });
}
