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

    // If a rival wins, this one must be seen to exit. Still loading, it would take over after a later `down`.
    for await (const sidecar of sightings(home, READY_TIMEOUT_MS)) {
      if (sidecar?.pid === pid) return sidecar;
      if (exit) break;
    }
    if (!exit) throw failure(`(pid ${pid}) is not ready after ${READY_TIMEOUT_MS / 1000} seconds`);
    if (exit.code !== ALREADY_RUNNING_EXIT_CODE) throw failure(`did not start (${exit.signal ?? `exit ${exit.code}`})`);

    for await (const owner of sightings(home, OWNER_GRACE_MS)) if (owner) return owner;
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

/** The home's sidecar, if it has one, again and again until the time is up. */
async function* sightings(home: Home, timeoutMs: number): AsyncGenerator<Endpoint | undefined> {
  const deadline = performance.now() + timeoutMs;
  while (performance.now() < deadline) {
    await sleep(POLL_MS);
    yield await findSidecar(home);
  }
}
