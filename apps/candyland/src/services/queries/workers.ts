import type { WorkerIdentity, WorkerSummary, Workers } from "@candyland/contracts";
import { addressText } from "../../config/address.ts";
import { messageOf } from "../../errors.ts";
import type { Needs } from "../dependencies.ts";
import { protocolVersion } from "../remote/version.ts";

type WorkersNeeds = Needs<"store" | "environments" | "queue">;

/** Who is there. A worker that has a run is shown even if Temporal does not list it, as when that is down. */
export async function listWorkers(deps: WorkersNeeds, release: string): Promise<Workers> {
  const { store, environments } = deps;
  const server = environments.sidecar.CANDYLAND_TEMPORAL || null;
  const { listed, problem } = server ? await askQueue(deps) : { listed: [], problem: null };
  const version = protocolVersion(release);
  const placements = store.placements.unclosed().filter(({ state }) => state === "current");
  const byKey = new Map([...placements.map(({ worker }) => worker), ...listed].map((worker) => [worker.key, worker]));

  const summaryOf = (worker: WorkerIdentity): WorkerSummary => ({
    name: worker.name,
    address: addressText(worker),
    version: worker.version,
    hasSameVersion: worker.version === version,
    isListed: listed.includes(worker),
    slots: worker.slots,
    startedAt: worker.startedAt,
    runs: placements
      .filter((placement) => placement.worker.key === worker.key)
      .map(({ workId }) => {
        const { id, kind, title, status } = store.work.get(workId);
        return { id, kind, title, status };
      }),
  });
  const workers = [...byKey.values()].map(summaryOf);
  workers.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return { server, problem, version, workers };
}

async function askQueue(deps: WorkersNeeds): Promise<{ listed: WorkerIdentity[]; problem: string | null }> {
  try {
    return { listed: await (await deps.queue()).workers(), problem: null };
  } catch (error) {
    return { listed: [], problem: messageOf(error) };
  }
}
