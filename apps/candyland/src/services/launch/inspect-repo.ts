import { join } from "node:path";
import type { Deliver, Level } from "@candyland/contracts";
import { REPO_SETTINGS_FILE, RepoSettings } from "../../config/settings/repo-settings.ts";
import { parseSettingsFile, readUserFile } from "../../config/settings/settings-file.ts";
import type { HostedRepo, RepoSpec } from "../../config/settings/spec.ts";
import type { Forge } from "../../forge/forge.ts";
import { Checkout } from "../../workspace/clone/checkout.ts";
import type { Clones } from "../../workspace/clone/clone.ts";
import { readSandboxPaths } from "../../workspace/clone/sandbox-paths.ts";
import type { Git } from "../../workspace/git/git.ts";
import { discoverChecks, discoverSetup } from "../../workspace/setup/ecosystems.ts";
import { chooseBase } from "./base-branch.ts";
import { noticesFor } from "./notices.ts";
import { requireLfs, requirePrograms } from "./programs.ts";

interface InspectOptions {
  git: Git;
  forge: Forge;
  clones: Clones;
  base?: string;
  verify: string[];
  deliver: Deliver;
  level: Level;
  isOnPr?: boolean;
}

/** Finds out all that work in one repo will need, and refuses the launch if something is missing. */
export async function inspectRepo(
  options: InspectOptions,
  place: Pick<RepoSpec, "name" | "path" | "gitDir">,
): Promise<{ spec: RepoSpec; notices: string[] }> {
  const { git, forge, clones, verify, level } = options;
  const { name, path } = place;
  const checkout = new Checkout(path, git);
  const settingsFile = join(path, REPO_SETTINGS_FILE);
  const ownSettings = readUserFile(settingsFile);
  let settings = parseSettingsFile(RepoSettings, ownSettings, settingsFile);
  if (level !== "L1") await checkout.requireIdentity();

  const remote = await checkout.chooseRemote(settings.remote);
  const hosted = await hostedAt(options, checkout, remote);
  const credentials = hosted ? forge.gitCredentials(hosted) : [];
  const { base, defaultBranch, branchSeparator } = await chooseBase(
    checkout,
    remote,
    options.base ?? settings.base,
    credentials,
  );

  const clone = clones.of(place.gitDir, git);
  await clone.syncConfig(checkout, false, credentials);
  const baseCommit = await clone.fetchBase({ remote, base, path });
  const root = await clone.rootAt(baseCommit);
  if (ownSettings === undefined) {
    const committed = await root.read(REPO_SETTINGS_FILE);
    settings = parseSettingsFile(RepoSettings, committed, `${REPO_SETTINGS_FILE} on ${base}`);
  }
  // The repo's own setting comes before `config.json`, but after the environment.
  if (git.env.CANDYLAND_PROOF) settings = { ...settings, proof: undefined };
  const { opened, ignored } = await readSandboxPaths(checkout, clone, { base, baseCommit, remote, defaultBranch });
  settings = { ...settings, sandbox: opened };
  const checks = [verify, settings.verify].find((named) => named.length > 0) ?? (await discoverChecks(root));
  const setup = settings.setup ?? (await discoverSetup(root));
  if (level !== "L1") await requirePrograms(commandsToRun(settings, setup, checks), git.env, { name, path, root });
  const usesLfs = await requireLfs(clone, baseCommit, name);

  const destination = destinationOf(options, { path, base, remote, hosted });
  const spec = {
    ...place,
    base,
    baseCommit,
    setup,
    checks,
    destination,
    remote,
    defaultBranch,
    hosted,
    branchSeparator,
    usesLfs,
    settings,
  };
  return { spec, notices: await noticesFor(checkout, clone, spec, ignored) };
}

/** The repository on the forge that a remote is, if it is one. */
async function hostedAt(
  options: InspectOptions,
  checkout: Checkout,
  remote: string | null,
): Promise<HostedRepo | null> {
  const { forge, deliver, level, isOnPr } = options;
  const recognised = remote === null ? null : await forge.recognise(await checkout.pushUrls(remote));
  if (!recognised) return null;
  // Which repository takes the push is known only once the pull request has been read.
  if (isOnPr) return forge.identify(recognised);
  return deliver === "pr" && level !== "L1" ? forge.admit(recognised) : recognised;
}

/** The user's own set-up may well be what installs the other programs, so only its first command counts. */
const commandsToRun = (settings: RepoSettings, setup: string[], checks: string[]): string[] =>
  settings.setup?.length ? setup.slice(0, 1) : [...setup, ...checks];

function destinationOf(
  { deliver, level }: InspectOptions,
  repo: { path: string; base: string; remote: string | null; hosted: HostedRepo | null },
): string {
  const { path, base, remote, hosted } = repo;
  if (level === "L1") return "a report only; nothing will be changed";
  if (deliver === "branch") return `a branch in ${path}; no PR will open`;
  if (hosted) return `a pull request on ${hosted.host}/${hosted.owner}/${hosted.name}, into ${base}`;
  return `a branch in ${path}; no PR will open, since ${remote ? `the remote ${remote} is not GitHub` : "it has no remote"}`;
}
