import { accessSync, constants, existsSync, mkdirSync, readFileSync, statfsSync } from "node:fs";
import { createServer } from "node:net";
import { type Diagnosis, Endpoint, Health, routes } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { environmentForWork } from "../../config/environment/environment.ts";
import type { Home } from "../../config/home.ts";
import { DEFAULT_PORT, LOOPBACK, loadSettings, Settings } from "../../config/settings/settings.ts";
import { messageOf } from "../../errors.ts";
import { diagnoseSandbox } from "../../sandbox/availability.ts";
import { describeLostStore, LOST_STORE_REMEDY } from "../../store/db/lost-store.ts";
import { diagnoseGit, Git } from "../../workspace/git/git.ts";
import { diagnoseIdentity } from "../../workspace/git/identity.ts";
import type { Needs } from "../dependencies.ts";
import { diagnoseRuntimes } from "./runtime-diagnoses.ts";

const LOW_DISK_BYTES = 1024 ** 3;

type Programs = Needs<"runtimes" | "forge">;

/** The versions and logins of the agents' programs, of git and of the forge's client, and the sandbox. */
export async function diagnosePrograms(
  { runtimes, forge }: Programs,
  settings: Settings,
  given: Env,
  { isWorker = false } = {},
): Promise<Diagnosis[]> {
  const env = environmentForWork(given, []);
  return (
    await Promise.all([
      diagnoseRuntimes(runtimes, settings, env).then((all) => all.map(({ code: _, ...diagnosis }) => diagnosis)),
      diagnoseGit(env),
      diagnoseSandbox(settings, env),
      isWorker ? [] : forge(settings, env).diagnose(),
    ])
  ).flat();
}

/**
 * All that `detritus doctor` shows. It needs no running sidecar, and disturbs none.
 * A worker opens no pull request, and has neither the sidecar's port nor its store.
 */
export async function diagnoseAll(
  programs: Programs,
  home: Home,
  env: Env,
  { isWorker = false } = {},
): Promise<Diagnosis[]> {
  let settings = Settings.parse({});
  let validity: Diagnosis = {
    name: "settings",
    state: "ok",
    detail: existsSync(home.config) ? home.config : "the defaults and the environment",
  };
  try {
    settings = loadSettings(home.config, env);
  } catch (error) {
    validity = {
      name: "settings",
      state: "error",
      detail: messageOf(error),
      remedy: "Correct or remove that setting.",
    };
  }
  return [
    ...(await diagnosePrograms(programs, settings, env, { isWorker })),
    ...(isWorker ? [] : await diagnoseIdentity(new Git(process.cwd(), env, settings.gitTimeoutMs))),
    validity,
    ...(isWorker ? [] : [await diagnosePort(home, settings.port)]),
    diagnoseFolder(home.root),
    ...(isWorker ? [] : await diagnoseLostStore(home)),
  ];
}

/** A sidecar that is running has its store, perhaps in another folder. */
async function diagnoseLostStore(home: Home): Promise<Diagnosis[]> {
  const detail = describeLostStore(home);
  if (!detail || (await runningSidecar(home))) return [];
  return [{ name: "store", state: "error", detail, remedy: LOST_STORE_REMEDY }];
}

async function diagnosePort(home: Home, wanted: number | undefined): Promise<Diagnosis> {
  const name = "port";
  const url = await runningSidecar(home);
  const port = wanted ?? DEFAULT_PORT;
  if (url) return { name, state: "ok", detail: `the sidecar is listening at ${url}` };
  if (port === 0) return { name, state: "ok", detail: "any free one will be used" };
  if (await isFree(port)) return { name, state: "ok", detail: `${port} is free` };
  return {
    name,
    state: "warning",
    detail: `${port} is taken, so a free one will be used`,
    remedy: "Set CANDYLAND_PORT to choose another.",
  };
}

async function runningSidecar(home: Home): Promise<string | undefined> {
  try {
    const { url, pid } = Endpoint.parse(JSON.parse(readFileSync(home.endpoint, "utf8")));
    const response = await fetch(url + routes.health.path, { signal: AbortSignal.timeout(2000) });
    return Health.parse(await response.json()).pid === pid ? url : undefined;
  } catch {
    return undefined;
  }
}

const isFree = (port: number) =>
  new Promise<boolean>((resolve) => {
    const server = createServer().once("error", () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });

function diagnoseFolder(folder: string): Diagnosis {
  const name = "data folder";
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    return {
      name,
      state: "error",
      detail: messageOf(error),
      remedy: "Set CANDYLAND_HOME to a folder that you can write to.",
    };
  }
  const { bavail, bsize } = statfsSync(folder);
  const detail = `${folder}, ${((bavail * bsize) / 1024 ** 3).toFixed(1)} GB free`;
  return bavail * bsize < LOW_DISK_BYTES
    ? { name, state: "warning", detail, remedy: "Free some space; `detritus gc` may help." }
    : { name, state: "ok", detail };
}
