import { randomBytes } from "node:crypto";
import { mkdirSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { isEnded } from "@candyland/contracts";
import { type Env, superviseProcesses } from "@candyland/process";
import type { Logger } from "pino";
import type { Runtimes } from "./agents/runtime.ts";
import type { Home } from "./config/home.ts";
import type { SidecarRedactor } from "./config/secrets/sidecar-redactor.ts";
import { LOOPBACK, type Settings } from "./config/settings/settings.ts";
import { ConcurrencyLimit } from "./engine/concurrency.ts";
import { Supervisor } from "./engine/supervisor.ts";
import type { ForgeFactory } from "./forge/forge.ts";
import { listen } from "./http/listen.ts";
import { serve } from "./http/server.ts";
import { loadSessionKey } from "./http/sessions.ts";
import { Sandboxes } from "./sandbox/sandboxes.ts";
import { SshProxy } from "./sandbox/ssh/proxy.ts";
import { controlHandlers } from "./services/controls/controls.ts";
import { createDependencies } from "./services/create-dependencies.ts";
import { AgentTools } from "./services/execution/agent-tools.ts";
import { flowOf } from "./services/execution/flows.ts";
import { launchHandlers } from "./services/launch/launcher.ts";
import { Notifier } from "./services/notify/notifier.ts";
import { PrTracker } from "./services/pr-tracker/tracker.ts";
import { listHandlers } from "./services/queries/lists.ts";
import { openEventFeed } from "./services/queries/live-events.ts";
import { readHandlers } from "./services/queries/reads.ts";
import { listWorkers } from "./services/queries/workers.ts";
import { loadKeyPair } from "./services/remote/keys.ts";
import { Dispatcher } from "./services/remote/sidecar/dispatcher.ts";
import { lazyQueue } from "./services/remote/sidecar/queue.ts";
import { protocolVersion } from "./services/remote/version.ts";
import { diagnosePrograms } from "./services/system/doctor.ts";
import { publishEndpoint, removeEndpoint, writeMarkerFiles } from "./services/system/home-files.ts";
import { keepAwake } from "./services/system/keep-awake.ts";
import { trimMemoryWhenIdle } from "./services/system/memory.ts";
import { systemHandlers } from "./services/system/system.ts";
import { takeoverHandlers } from "./services/takeover/handlers.ts";
import { openDatabase } from "./store/db/database.ts";
import { createStore, type Store } from "./store/store.ts";
import { Clones } from "./workspace/clone/clones.ts";
import { Git } from "./workspace/git/git.ts";
import { upgradeWorktrees } from "./workspace/worktrees/upgrade.ts";

interface SidecarOptions {
  home: Home;
  settings: Settings;
  env: Env;
  /** The program that runs agents, and the service that hosts pull requests. */
  runtimes: Runtimes;
  forge: ForgeFactory;
  /** The folder that holds the migrations, the doctrine and the dashboard. */
  assets: string;
  version: string;
  log: Logger;
  redactor: SidecarRedactor;
  /** Called when a client asks the sidecar to go down. */
  shutDown(): void;
}

/** Wires the sidecar together and starts it. The caller holds the locks on the home and the store. */
export async function startSidecar(options: SidecarOptions) {
  const { home, settings, env, assets, version, log, redactor, shutDown } = options;
  const purgedEnvironments = new Map<string, Env>();
  const database = openDatabase(home.store, join(assets, "migrations"), purgedEnvironments);
  const store = createStore(database, redactor, (err) => log.error({ err }, "could not store events"));
  store.work.recallTypedSecrets();
  store.told.recallTypedSecrets();

  const survivors = await superviseProcesses(home.processes);
  if (survivors > 0) log.info({ survivors }, "ended the processes that the last sidecar left");
  rmSync(home.agents, { recursive: true, force: true });
  mkdirSync(home.work, { recursive: true, mode: 0o700 });
  await upgradeWorktrees(new Clones(home.clones, home.worktrees), new Git(home.work, env, settings.gitTimeoutMs));

  const server = createServer();
  const url = `http://${LOOPBACK}:${await listen(server, settings.port)}`;
  const token = randomBytes(32).toString("base64url");
  const sessionKey = loadSessionKey(home.sessionKey, url);
  for (const secret of [token, sessionKey]) redactor.learn(secret);

  const deps = createSidecarDependencies(options, { store, purgedEnvironments, url });
  const { lifecycle, supervisor, dispatcher, environments, sessions } = deps;
  const tracker = new PrTracker(deps, log);
  const notifier = new Notifier(deps, { log, sidecarUrl: url, configFile: home.config });
  const updateMarkerFiles = () => writeMarkerFiles(home, store);

  const stopServing = serve(server, {
    url,
    token,
    sessionKey,
    version,
    log,
    dashboardFolder: join(assets, "dashboard"),
    redact: redactor.redactSuspected,
    agentTools: new AgentTools(deps, sessions),
    sshProxy: deps.sandboxes.ssh,
    openFeed: (query) => openEventFeed(store, query),
    handlers: {
      ...systemHandlers(deps, { version, home, shutDown, diagnose: () => diagnosePrograms(deps, settings, env) }),
      ...launchHandlers(deps, home.config),
      ...listHandlers(deps),
      ...readHandlers(deps),
      workers: () => listWorkers(deps, version),
      ...takeoverHandlers(deps),
      ...controlHandlers(deps, home.config, tracker, updateMarkerFiles),
    },
  });

  const noteActivity = trimMemoryWhenIdle(store, (err) => log.warn({ err }, "could not release memory"));
  store.events.on("appended", noteActivity);
  server.on("request", (_request, response) => response.once("close", noteActivity));

  lifecycle.on("changed", (work) => {
    const { id, status } = work;
    log.info({ id, status }, "status changed");
    updateMarkerFiles();
    tracker.schedule();
    if (work.isNoticeDue) notifier.notify(work);
    // Releasing the work still needs its logins, and so does keeping track of its pull requests.
    if (isEnded(status) && store.prs.ofWork(id).length === 0)
      supervisor.settled(id).then(() => environments.drop(work));
  });
  lifecycle.on("alert", (work, message) => {
    updateMarkerFiles();
    notifier.notify(work, message);
  });
  tracker.schedule();
  updateMarkerFiles();

  // Work that waits for a limit to reset would otherwise be found to lack a value only hours from now.
  for (const work of store.work.active().filter(({ resumeAt }) => resumeAt !== null)) {
    const reason = environments.blockReason(work);
    if (reason) lifecycle.moveIfAllowed(work.id, "blocked", { reason });
  }
  supervisor.start();
  dispatcher.start();
  const letSleep = settings.keepAwake === "on" ? keepAwake(deps, env, log) : undefined;
  publishEndpoint(home, { url, token, pid: process.pid, version });

  return {
    url,
    async stop(): Promise<void> {
      removeEndpoint(home);
      stopServing();
      notifier.close();
      await Promise.all([supervisor.close(), dispatcher.close(), tracker.close(), letSleep?.()]);
      await deps.closeQueue();
      store.close();
    },
  };
}

function createSidecarDependencies(options: SidecarOptions, opened: Opened) {
  const { home, settings, env, assets, version, runtimes, forge, log, redactor } = options;
  const queue = lazyQueue(home, assets, env);
  const parts = createDependencies({
    ...opened,
    ...{ home, env, assets, runtimes, forge, redactor },
    clones: new Clones(home.clones, home.worktrees),
    sandboxes: new Sandboxes(home, new SshProxy(opened.url, join(assets, "sandbox-ssh.js"))),
    concurrency: new ConcurrencyLimit(settings.concurrency),
  });
  const withQueue = { ...parts, queue: queue.open, closeQueue: queue.close };
  const keys = () => loadKeyPair(home.key);
  const deps = {
    ...withQueue,
    dispatcher: new Dispatcher(withQueue, { keys, version: protocolVersion(version), log }),
  };
  return { ...deps, supervisor: new Supervisor({ ...deps, log, flowOf: (work) => flowOf(deps, work) }) };
}

interface Opened {
  store: Store;
  /** The environments that this start removed from an older store. */
  purgedEnvironments: Map<string, Env>;
  url: string;
}
