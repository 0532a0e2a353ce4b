import { mkdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ALREADY_RUNNING_EXIT_CODE, type Endpoint } from "@candyland/contracts";
import { type Exit, startDetached } from "@candyland/process";
import { Failure, messageOf } from "../exit.ts";
import { findSidecar } from "./find.ts";
import { bundled, fileIn, type Home } from "./home.ts";
import { rotateIfLarge, sizeOf, tailSince } from "./log-file.ts";

const READY_TIMEOUT_MS = 60_000;
const POLL_MS = 25;
/** How long a sidecar that already owns the home gets to come up, or to finish shutting down, before the next try. */
const OWNER_GRACE_MS = 1000;
const TRIES = 20;

/** Starts the home's sidecar and waits until it, or one that another launcher started meanwhile, is ready. */
export async function startSidecar(home: Home): Promise<Endpoint> {
  const logFile = prepareLog(home);
  for (let tries = 1; ; tries++) {
    const earlierSize = sizeOf(logFile);
    const failure = (what: string) =>
      new Failure(`the sidecar ${what}; see ${logFile}`, { detail: tailSince(logFile, earlierSize) });

    let exit: Exit | undefined;
    const launch = { cwd: home.cwd, env: home.env, logFile };
    const { pid, exited } = startDetached(process.execPath, [bundled("candyland")], launch);
    exited.then((how) => (exit = how));

    const ready = await awaitReady(home, READY_TIMEOUT_MS, () => exit !== undefined);
    if (ready) return ready;
    if (!exit) throw failure(`(pid ${pid}) is not ready after ${READY_TIMEOUT_MS / 1000} seconds`);
    if (exit.code !== ALREADY_RUNNING_EXIT_CODE) throw failure(`did not start (${exit.signal ?? `exit ${exit.code}`})`);

    const owner = await awaitReady(home, OWNER_GRACE_MS);
    if (owner) return owner;
    if (tries === TRIES) throw failure(`that owns ${home.folder} does not answer`);
  }
}

function prepareLog(home: Home): string {
  try {
    mkdirSync(home.folder, { recursive: true, mode: 0o700 });
  } catch (cause) {
    throw new Failure(`cannot create the data folder (${messageOf(cause)}); name another with CANDYLAND_HOME`);
  }
  const logFile = fileIn(home, "console");
  rotateIfLarge(logFile);
  return logFile;
}

async function awaitReady(home: Home, timeoutMs: number, isHopeless = () => false): Promise<Endpoint | undefined> {
  const deadline = performance.now() + timeoutMs;
  while (performance.now() < deadline && !isHopeless()) {
    await sleep(POLL_MS);
    const sidecar = await findSidecar(home);
    if (sidecar) return sidecar;
  }
  return undefined;
}
