import { mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import type { QueueAdapter, WorkerIdentity } from "@candyland/contracts";
import { superviseProcesses } from "@candyland/process";
import { type Address, addressText } from "./config/address.ts";
import { LOOPBACK } from "./config/settings/settings.ts";
import { ConcurrencyLimit } from "./engine/concurrency.ts";
import { listen } from "./http/listen.ts";
import { serveAgents } from "./http/server.ts";
import { SshProxy } from "./sandbox/ssh/proxy.ts";
import { loadKeyPair } from "./services/remote/keys.ts";
import { listenForSidecars } from "./services/worker/listen.ts";
import { createSidecarServer } from "./services/worker/server.ts";
import { Slots } from "./services/worker/slots.ts";
import type { WorkerParts } from "./services/worker/tenant-parts.ts";
import { Tenants } from "./services/worker/tenants.ts";

const DAY_MS = 86_400_000;

interface WorkerOptions extends Omit<WorkerParts, "url" | "ssh" | "concurrency" | "slots"> {
  adapter: QueueAdapter;
  temporal: string;
  name: string;
  slots: number;
  listen?: Address;
  advertise?: Address;
  redact(text: string): string;
}

/** Wires a worker together and starts it. The caller holds the lock on its home. */
export async function startWorker(options: WorkerOptions) {
  const { home, settings, env, assets, version, log, say, redact, name, slots } = options;
  await superviseProcesses(home.processes);
  rmSync(home.agents, { recursive: true, force: true });
  mkdirSync(home.store, { recursive: true, mode: 0o700 });

  const forAgents = createServer();
  const url = `http://${LOOPBACK}:${await listen(forAgents, 0)}`;
  const ssh = new SshProxy(url, join(assets, "sandbox-ssh.js"));
  const concurrency = new ConcurrencyLimit(settings.concurrency);
  const tenants = new Tenants({ ...options, url, ssh, concurrency, slots: new Slots(slots) });
  const copies = () => tenants.all.flatMap((tenant) => tenant.copies);
  const toolsOf = (agentId: string) => copies().flatMap((copy) => copy.agentTools.of(agentId) ?? [])[0];
  serveAgents(forAgents, { agentTools: { of: toolsOf }, sshProxy: ssh, version, log, redact });
  for (const tenant of tenants.all) await tenant.reopen();

  const keys = loadKeyPair(home.key);
  const forSidecars = createSidecarServer({ keys, tenantOf: (key) => tenants.find(key), log, redact });
  const address = await listenForSidecars(forSidecars, { ...options, portFile: join(home.root, "port") });
  const startedAt = new Date().toISOString();
  const identity: WorkerIdentity = { name, key: keys.publicKey, ...address, version, slots, startedAt };

  const dropUnused = () => {
    for (const tenant of tenants.all) tenant.dropUnused().catch((err) => log.warn({ err }, "could not clean up"));
  };
  dropUnused();
  setInterval(dropUnused, DAY_MS).unref();

  const taking = options.adapter.takeRuns(env, {
    identity,
    hold: (run, claim, signal) => tenants.hold(run, claim, signal),
    onConnection: (problem) => say(problem ?? "Temporal can be reached again."),
  });
  let taken: Awaited<typeof taking> | undefined;
  return {
    /** Resolves once it takes runs. Until then it only goes on with those that it has. */
    ready: taking.then((started) => {
      taken = started;
      say(`The worker ${name} is taking runs, up to ${slots} at once. Sidecars reach it at ${addressText(identity)}.`);
    }),
    async stop(): Promise<void> {
      forSidecars.close().closeAllConnections();
      await Promise.all([taken?.stop(), ...copies().map((copy) => copy.close())]);
      forAgents.close();
    },
  };
}
