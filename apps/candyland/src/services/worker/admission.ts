import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Env, findProgram } from "@candyland/process";
import type { Runtimes } from "../../agents/runtime.ts";
import { runtimeNamed, toolSourcesFor } from "../../agents/runtime-lookup.ts";
import { environmentForWork } from "../../config/environment/environment.ts";
import { toStored } from "../../config/environment/stored-environment.ts";
import { Redactor } from "../../config/secrets/redactor.ts";
import { runtimeOfRole, runtimesInUse } from "../../config/settings/runtime-choice.ts";
import type { Settings } from "../../config/settings/settings.ts";
import type { WorkSpec } from "../../config/settings/spec.ts";
import { Blocked, Refusal } from "../../errors.ts";
import { isSandboxed } from "../../sandbox/availability.ts";
import { listOf } from "../../text/strings.ts";
import { Git } from "../../workspace/git/git.ts";
import type { Needs } from "../dependencies.ts";
import { admitOpenedPaths } from "../launch/repo/opened-paths.ts";
import { requirePrices, requireRuntimes } from "../launch/runtimes.ts";
import type { Requirements } from "../remote/requirements.ts";
import { UserToolFinder } from "../user-tools/user-tools.ts";

const MOST_NAMES = 8;
const LOGIN_HOLDS_MS = 60_000;

/** What a worker has. */
export interface Machine extends Needs<"runtimes" | "sandboxes" | "workFolder"> {
  /** The environment in which the worker was started. */
  env: Env;
  /** Holds a folder for each repo's name, with the untracked files that its worktrees get. */
  filesFolder: string;
}

/** The user chooses how the work is done, and the worker's operator what runs on that machine and what it may touch. */
export function settingsOnWorker(users: Settings, own: Settings): Settings {
  const { sandbox, sandboxWrite, sandboxRead, port, concurrency, keepAwake } = own;
  const { claude, codex, opencode, gh, glab, runtimes } = own;
  const programs = { claude, codex, opencode, gh, glab, runtimes };
  return { ...users, sandbox, sandboxWrite, sandboxRead, port, concurrency, keepAwake, ...programs };
}

/** The spec with `settingsOnWorker`, and without the paths that the user has opened for a repo. */
export const specOnWorker = (spec: WorkSpec, own: Settings): WorkSpec => ({
  ...spec,
  settings: settingsOnWorker(spec.settings, own),
  repos: spec.repos.map((repo) => ({ ...repo, settings: { ...repo.settings, sandbox: { write: [], read: [] } } })),
});

/** Says why this worker cannot do a run, or gives the run's environment. The spec's mirrors must have been prepared. */
export async function admit(
  machine: Machine,
  { spec, requirements }: { spec: WorkSpec; requirements: Requirements },
): Promise<{ refusal: string } | { env: Env; notices: string[] }> {
  const env: Env = { ...environmentForWork(machine.env, []), ...requirements.switches };
  const redactor = new Redactor();
  redactor.learnFrom(machine.env, Object.keys(toStored(machine.env).hashes));

  const missingFiles = requirements.files.filter(
    ({ repo, path }) => !existsSync(join(machine.filesFolder, repo, path)),
  );
  const lacks = [
    ...lackOfSecrets(requirements, env),
    ...lackOfFiles(missingFiles, machine),
    ...lackOfPrograms(requirements, spec, env),
  ];
  if (lacks.length > 0) return { refusal: redactor.redactSuspected(lacks.join(" ")) };
  try {
    await requireAgents(machine, spec, env, redactor);
    if (requirements.hasCostCap) requirePrices(machine.runtimes, spec.settings);
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Blocked)) throw error;
    return { refusal: redactor.redactSuspected(error.message) };
  }

  const unset = requirements.variables.filter((name) => !env[name]);
  const absent = [...unset, ...missingFiles.map(({ repo, path }) => `${repo}/${path}`)];
  const notice = `The worker does not have your ${listOf(absent, MOST_NAMES)}, so the run goes without.`;
  return { env, notices: absent.length > 0 ? [notice] : [] };
}

function lackOfSecrets({ secrets }: Requirements, env: Env): string[] {
  const names = secrets.filter((name) => !env[name]);
  if (names.length === 0) return [];
  const it = names.length > 1 ? "them" : "it";
  const remedy = `start the worker with ${it} set, or resume from a shell without ${it}`;
  return [`It lacks ${listOf(names, MOST_NAMES)}, which the run mentions, and secrets travel by name only: ${remedy}.`];
}

function lackOfFiles(files: Requirements["files"], { filesFolder }: Machine): string[] {
  const missing = files.filter(({ isRequested }) => isRequested);
  return [...new Set(missing.map(({ repo }) => repo))].map((repo) => {
    const paths = missing.filter((file) => file.repo === repo).map(({ path }) => path);
    const remedy = `put ${paths.length > 1 ? "them" : "it"} in ${join(filesFolder, repo)} on the worker`;
    return `It lacks ${listOf(paths, MOST_NAMES)}, which worktrees of ${repo} get from your checkout: ${remedy}.`;
  });
}

function lackOfPrograms({ programs }: Requirements, { repos }: WorkSpec, env: Env): string[] {
  const uses = new Map([
    ...programs
      .toReversed()
      .map(({ repo, program, command }) => [program, `${repo} needs for \`${command}\``] as const),
    ...repos.filter(({ usesLfs }) => usesLfs).map(({ name }) => ["git-lfs", `${name} needs for Git LFS`] as const),
  ]);
  return [...uses]
    .filter(([program]) => !findProgram(program, env))
    .map(([program, use]) => `It lacks ${program}, which ${use}: install it on the worker's PATH.`);
}

/** Throws unless the run's agents can start here, in the sandbox and with their tools. */
async function requireAgents(machine: Machine, spec: WorkSpec, env: Env, redactor: Redactor): Promise<void> {
  const { runtimes, sandboxes, workFolder } = machine;
  const { settings, repos } = spec;
  const coder = runtimeNamed(runtimes, runtimeOfRole("coder", settings).runtime, settings);
  const git = new Git(workFolder, env, settings.gitTimeoutMs);
  if (isSandboxed(settings)) admitOpenedPaths(sandboxes, spec, env);
  await Promise.all([
    isSandboxed(settings) && sandboxes.require(env),
    requireLogins(runtimes, spec, env),
    new UserToolFinder(toolSourcesFor(runtimes, coder, settings), git, redactor).find(repos),
  ]);
}

/** The recent checks of each worker's runtimes. One starts two processes for each runtime, which takes a second or so. */
const recentLogins = new WeakMap<Runtimes, Map<string, Promise<void>>>();

function requireLogins(runtimes: Runtimes, { settings, repos }: WorkSpec, env: Env): Promise<void> {
  const recent = recentLogins.get(runtimes) ?? new Map<string, Promise<void>>();
  recentLogins.set(runtimes, recent);
  const checkouts = repos.map(({ path }) => path);
  const key = JSON.stringify([runtimesInUse(settings), checkouts]);
  const known = recent.get(key);
  if (known) return known;

  const checked = requireRuntimes(runtimes, settings, env, checkouts);
  recent.set(key, checked);
  const forget = () => recent.delete(key);
  checked.then(() => setTimeout(forget, LOGIN_HOLDS_MS).unref(), forget);
  return checked;
}
