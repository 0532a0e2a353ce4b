import { existsSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { ALREADY_RUNNING_EXIT_CODE, oneLine, type System } from "@candyland/contracts";
import { descendsFromOwnerOf } from "@candyland/process";
import type { Logger } from "pino";
import manifest from "../../../package.json" with { type: "json" };
import { runtimes } from "./agents/runtimes/registry.ts";
import { ownEnvironment } from "./config/environment/environment.ts";
import { type Home, locateHome, workersHome } from "./config/home.ts";
import { SidecarRedactor } from "./config/secrets/sidecar-redactor.ts";
import { loadSettings } from "./config/settings/settings.ts";
import { deleteReserveIfFull } from "./engine/disk.ts";
import { messageOf } from "./errors.ts";
import { type Flags, program } from "./flags.ts";
import type { ForgeFactory } from "./forge/forge.ts";
import { combineForges } from "./forge/forges.ts";
import { github } from "./forge/github/github.ts";
import { gitlab } from "./forge/gitlab/gitlab.ts";
import { loadAdapter } from "./services/remote/adapter.ts";
import { protocolVersion } from "./services/remote/version.ts";
import { diagnoseAll } from "./services/system/doctor.ts";
import { openLog } from "./services/system/log.ts";
import { diagnoseRuntimes } from "./services/system/runtime-diagnoses.ts";
import { diagnoseTemporal } from "./services/system/temporal-diagnosis.ts";
import { startSidecar } from "./sidecar.ts";
import { openDatabase } from "./store/db/database.ts";
import { lockFolder } from "./store/db/folder-lock.ts";
import { moveLegacyStore } from "./store/db/legacy-location.ts";
import { describeLostStore, LOST_STORE_REMEDY, setAsideLostFiles } from "./store/db/lost-store.ts";

// By default V8 lets the heap grow to several times what is in use before it collects.
setFlagsFromString("--heap-growing-percent=30");

const { version } = manifest;
const assets = import.meta.dirname;
const env = ownEnvironment();
const forge: ForgeFactory = (...access) => combineForges([github(...access), gitlab(...access)]);
const programs = { runtimes, forge };

async function runSidecar(home: Home, { port, dataPath, newStore }: Flags): Promise<void> {
  const configured = loadSettings(home.config, env);
  const settings = { ...configured, port: port ?? configured.port };
  if (!dataPath && home.store !== join(home.root, "db") && !existsSync(home.store)) {
    const remedy = `Put it back, or name its new place with --dataPath. To go on without it, delete ${home.unfinished}.`;
    throw new Error(`${home.store} holds unfinished work, and is not there. ${remedy}`);
  }
  deleteReserveIfFull(home.store);
  const locks = [...new Set([home.root, home.store])].map(lockFolder);
  if (locks.includes(undefined)) {
    console.error(`Another Candyland is already using ${locks[0] ? home.store : home.root}.`);
    process.exit(ALREADY_RUNNING_EXIT_CODE);
  }

  // A process that outlives a crash can still call `detritus`, and its work's environment would become the sidecar's.
  if (descendsFromOwnerOf(home.processes)) throw new Error("an agent or a check may not start it. Use your own shell.");

  const redactor = new SidecarRedactor(env);
  const log = openLog(home.log, redactor);
  if (newStore) return replaceLostStore(home);
  const isKeptElsewhere = !dataPath && !tryMoveLegacyStore(home, log);
  const loss = describeLostStore(home, dataPath !== undefined || isKeptElsewhere);
  if (loss) throw new Error(`${loss} Nothing was changed. ${LOST_STORE_REMEDY}`);
  // The launch folder may be deleted while the sidecar lives on.
  process.chdir(home.root);

  let isStopping = false;
  const shutDown = async () => {
    if (isStopping) return;
    isStopping = true;
    await sidecar.stop();
    for (const lock of locks) lock?.release();
    // The delay lets the shutdown request be answered.
    setTimeout(() => process.exit(), 50);
  };
  const sidecar = await startSidecar({ ...programs, home, settings, env, assets, version, log, redactor, shutDown });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, shutDown);
  log.info({ url: sidecar.url, version }, "ready");
  console.log(`Candyland ${version} is listening at ${sidecar.url}`);

  // The records stay readable without the agents' program, so this only warns. Each launch checks again, and refuses.
  for (const { state, detail, remedy = "" } of await diagnoseRuntimes(runtimes, settings, env, { asksLogin: false })) {
    if (state !== "error") continue;
    log.error(`${detail}. ${remedy}`);
    console.error(`${detail}. ${remedy}`);
  }
}

async function runWorker(usersHome: Home, { name = hostname(), slots, listen, advertise }: Flags): Promise<void> {
  const temporal = env.CANDYLAND_TEMPORAL;
  if (!temporal) throw new Error("CANDYLAND_TEMPORAL is not set. Set it to the host:port of your Temporal server.");
  const home = workersHome(usersHome);
  const settings = loadSettings(home.config, env);
  const adapter = await loadAdapter(usersHome, assets);
  // This refuses a bad setting before anything has started.
  await adapter.openQueue(env).close();
  const lock = lockFolder(home.root);
  if (!lock) {
    console.error(`Another worker is already using ${home.root}. Give this one a CANDYLAND_HOME of its own.`);
    process.exit(ALREADY_RUNNING_EXIT_CODE);
  }
  process.chdir(home.root);

  const redactor = new SidecarRedactor(env);
  const { startWorker } = await import("./worker.ts");
  const worker = await startWorker({
    ...{ ...programs, home, settings, env, assets, adapter, temporal, name, listen, advertise },
    slots: slots ?? settings.concurrency,
    version: protocolVersion(version),
    closed: [usersHome.root, usersHome.store, usersHome.worktrees, home.worktrees],
    log: openLog(home.log, redactor),
    redact: redactor.redactSuspected,
    say: (line) => console.log(oneLine(redactor.redactSuspected(line), 1000)),
  });
  let _stopping: Promise<void> | undefined;
  const stop = () => {
    _stopping ??= worker.stop().finally(() => {
      lock.release();
      process.exit();
    });
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, stop);
  await worker.ready;
}

/** Returns false if there is a store at the legacy location and it could not be moved. */
function tryMoveLegacyStore(home: Home, log: Logger): boolean {
  try {
    const source = moveLegacyStore(process.cwd(), home.store, join(assets, "migrations"));
    if (source) log.info({ source }, "moved the store into the home");
    return true;
  } catch (err) {
    log.warn({ err }, "could not move the store at ./db/data into the home");
    return false;
  }
}

function replaceLostStore(home: Home): void {
  if (!describeLostStore(home)) {
    console.log(`No store is lost from ${home.store}, so nothing was changed.`);
    return;
  }
  setAsideLostFiles(home.store);
  openDatabase(home.store, join(assets, "migrations")).$client.close();
  console.log(`There is a new store in ${home.store}. Earlier work stays in ${home.clones} and ${home.worktrees}.`);
}

async function printDiagnoses(home: Home, { worker: isWorker }: Flags): Promise<void> {
  const found = await Promise.all([
    diagnoseAll(programs, home, env, { isWorker }),
    diagnoseTemporal({ home, assets, version }, env, { isWorker }),
  ]);
  console.log(JSON.stringify({ version, diagnoses: found.flat() } satisfies System));
}

const flags = program.parse().opts<Flags>();

try {
  const home = locateHome(env, flags.dataPath);
  if (flags.doctor) await printDiagnoses(home, flags);
  else await (flags.worker ? runWorker : runSidecar)(home, flags);
} catch (error) {
  console.error(`${flags.worker ? "The worker" : "Candyland"} cannot start: ${messageOf(error)}`);
  process.exit(1);
}
