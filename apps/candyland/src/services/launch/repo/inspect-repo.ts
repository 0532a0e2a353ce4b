import { join } from "node:path";
import type { Deliver, Kind, Level } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { inForce, namedCommands } from "../../../config/settings/repo-commands.ts";
import { REPO_SETTINGS_FILE, RepoSettings, withoutOverridden } from "../../../config/settings/repo-settings.ts";
import { parseSettingsFile, readUserFile } from "../../../config/settings/settings-file.ts";
import type { HostedRepo, RepoSpec } from "../../../config/settings/spec.ts";
import type { Forge } from "../../../forge/forge.ts";
import { Checkout } from "../../../workspace/clone/checkout/checkout.ts";
import { branchesIn } from "../../../workspace/clone/checkout/checkout-refs.ts";
import { CheckoutState } from "../../../workspace/clone/checkout/checkout-state.ts";
import type { Clones } from "../../../workspace/clone/clones.ts";
import type { Root } from "../../../workspace/clone/root.ts";
import { readSandboxPaths } from "../../../workspace/clone/sandbox-paths.ts";
import { readConventions } from "../../../workspace/conventions/conventions.ts";
import { skippedProjects } from "../../../workspace/discovery/discover.ts";
import type { Git } from "../../../workspace/git/git.ts";
import { chooseCommands } from "../../../workspace/trial/choose-commands.ts";
import { recall } from "../../../workspace/trial/remembered.ts";
import { readOptIns } from "../../user-tools/opt-ins.ts";
import { baseNotices, chooseBase } from "./base-branch.ts";
import { requireUsableBranch } from "./branch-name.ts";
import { noticesFor } from "./notices.ts";
import { commandsToRun, requireLfs, requirePrograms } from "./programs.ts";

interface InspectOptions {
  git: Git;
  forge: Forge;
  clones: Clones;
  kind: Kind;
  base?: string;
  branch?: string;
  draft?: boolean;
  verify: string[];
  deliver: Deliver;
  level: Level;
  isOnPr?: boolean;
  /** Set-up and the checks will run on a worker, so it does not matter which programs this machine has. */
  isRemoteRun?: boolean;
}

/** Finds out all that work in one repo will need, and refuses the launch if something is missing. */
export async function inspectRepo(
  options: InspectOptions,
  place: Pick<RepoSpec, "name" | "path" | "gitDir">,
): Promise<{ spec: RepoSpec; notices: string[]; checkout: Checkout }> {
  const { git, forge, clones, verify, level, isRemoteRun } = options;
  const { name, path } = place;
  const checkout = new Checkout(path, git);
  const settingsFile = join(path, REPO_SETTINGS_FILE);
  const ownSettings = readUserFile(settingsFile);
  let settings = parseSettingsFile(RepoSettings, ownSettings, settingsFile);
  const state = await CheckoutState.read(checkout);
  if (level !== "L1") await state.requireIdentity();

  const remote = await state.chooseRemote(settings.remote);
  const hosted = await hostedAt(options, state, remote);
  const credentials = hosted ? forge.gitCredentials(hosted) : [];
  const { base, tip, defaultBranch, branches, branchSeparator } = await chooseBase(
    state,
    remote,
    options.base ?? settings.base,
    credentials,
  );

  const clone = clones.of(place.gitDir, git);
  await clone.syncConfig(checkout, false, credentials, state);
  const baseCommit = await clone.fetchBase({ remote, base, path }, tip);
  const root = await clone.rootAt(baseCommit);
  if (ownSettings === undefined) {
    const committed = await root.read(REPO_SETTINGS_FILE);
    settings = parseSettingsFile(RepoSettings, committed, `${REPO_SETTINGS_FILE} on ${base}`);
  }
  settings = withoutOverridden(settings, git.env);
  const start = { name, base, baseCommit, remote, defaultBranch };
  const { opened, ignored } = await readSandboxPaths(checkout, clone, start);
  const { optIns, notices: aboutTools } = await readOptIns(checkout, clone, start, settings);
  settings = { ...settings, ...optIns, sandbox: opened };
  const named = namedCommands(verify, settings);
  const commands = await chooseCommands(root, isRemoteRun ? undefined : git.env, named, recall(clone).proposal);
  if (level !== "L1" && !isRemoteRun)
    await requirePrograms(await commandsToRun(root, named, commands), git.env, { name, path, root });
  const usesLfs = await requireLfs(clone, baseCommit, name);

  const destination = destinationOf(options, { path, base, remote, hosted, branch: options.branch ?? settings.branch });
  const spec = {
    ...place,
    base,
    baseCommit,
    destination,
    remote,
    defaultBranch,
    hosted,
    branchSeparator,
    usesLfs,
    conventions: await readConventions(clone, baseCommit, hosted ? forge.dialect(hosted) : undefined),
    ...inForce(settings, commands),
  };
  if (level !== "L1" && !options.isOnPr) {
    const existing = [...branches, ...branchesIn(state.refs).keys()];
    requireUsableBranch(spec, existing, options.branch, options.kind === "quest");
  }
  const areDiscovered = named.checks.length === 0 && !commands.proposed.includes("checks");
  const skipped = areDiscovered && !isRemoteRun ? await skippedNotices(name, root, git.env) : [];
  const isBaseGiven = options.base ?? settings.base ?? options.isOnPr;
  const aboutBase = isBaseGiven ? [] : await baseNotices(state, root, spec, branches);
  return {
    spec,
    checkout,
    notices: [...aboutBase, ...(await noticesFor(state, clone, spec, ignored)), ...aboutTools, ...skipped],
  };
}

export async function skippedNotices(name: string, root: Root, env: Env): Promise<string[]> {
  return (await skippedProjects(root, env)).map(
    ({ folder, program }) =>
      `${name}: ${folder} is not set up or checked, because ${program} was not found on PATH. A change there will be untested.`,
  );
}

/** The repository on the forge that a remote is, if it is one. */
async function hostedAt(
  options: InspectOptions,
  state: CheckoutState,
  remote: string | null,
): Promise<HostedRepo | null> {
  const { forge, deliver, level, isOnPr } = options;
  const recognised = remote === null ? null : await forge.recognise(await state.pushUrls(remote));
  if (!recognised) return null;
  // Which repository takes the push is known only once the pull request has been read.
  if (isOnPr) return forge.identify(recognised);
  return deliver === "pr" && level !== "L1" ? forge.admit(recognised) : recognised;
}

function destinationOf(
  { deliver, level, forge, draft }: InspectOptions,
  repo: { path: string; base: string; remote: string | null; hosted: HostedRepo | null; branch: string | undefined },
): string {
  const { path, base, remote, hosted, branch } = repo;
  const local = `${branch ? `the branch ${branch}` : "a branch"} in ${path}; no PR will open`;
  if (level === "L1") return "a report only; nothing will be changed";
  if (deliver === "branch") return local;
  if (!hosted) return `${local}, since ${remote ? `the remote ${remote} is not GitHub or GitLab` : "it has no remote"}`;
  const what = `a ${draft ? "draft " : ""}${forge.dialect(hosted).prWord}`;
  return `${what} on ${hosted.host}/${hosted.owner}/${hosted.name}, ${branch ? `from ${branch} ` : ""}into ${base}`;
}
