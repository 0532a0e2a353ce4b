import { counted, type Diagnosis, NO_WORKERS, type WorkerIdentity } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import type { Home } from "../../config/home.ts";
import { messageOf } from "../../errors.ts";
import { loadAdapter } from "../remote/adapter.ts";
import { protocolVersion } from "../remote/version.ts";

interface Installation {
  home: Home;
  assets: string;
  version: string;
}

/** Only a worker needs a server. Elsewhere a problem is a warning, and there is nothing to say unless one is named. */
export async function diagnoseTemporal(
  { home, assets, version }: Installation,
  env: Env,
  { isWorker = false } = {},
): Promise<Diagnosis[]> {
  const server = env.CANDYLAND_TEMPORAL;
  const name = "temporal";
  const remedy = "Run `detritus setup --temporal`, and set CANDYLAND_TEMPORAL to the server's host:port.";
  if (!server) return isWorker ? [{ name, state: "error", detail: "no server is named", remedy }] : [];
  try {
    const queue = (await loadAdapter(home, assets)).openQueue(env);
    const workers = await queue.workers().finally(() => queue.close());
    return [{ name, ...describeWorkers(server, workers, protocolVersion(version)) }];
  } catch (error) {
    return [{ name, state: isWorker ? "error" : "warning", detail: messageOf(error) }];
  }
}

function describeWorkers(server: string, workers: WorkerIdentity[], wanted: string): Omit<Diagnosis, "name"> {
  const detail = `${server}, with ${counted(workers.length, "worker")}`;
  if (workers.length === 0) return { state: "warning", detail, remedy: NO_WORKERS };
  const others = workers.filter(({ version }) => version !== wanted).length;
  if (others === 0) return { state: "ok", detail };
  const remedy = `Give them all version ${wanted}; \`detritus workers\` shows each one's.`;
  return { state: "warning", detail: `${detail}, ${others} of another version`, remedy };
}
