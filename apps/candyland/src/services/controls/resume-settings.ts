import { existsSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { controlStatuses, isEnded } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { environmentForWork } from "../../config/environment/environment.ts";
import { usersSettings } from "../../config/settings/repo-commands.ts";
import { loadSettings, type Settings, withSandboxFrom } from "../../config/settings/settings.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { outermostIdOf } from "../../lineage.ts";
import { isSandboxed } from "../../sandbox/availability.ts";
import { WorkStore } from "../../store/scoped/work-store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { Checkout } from "../../workspace/clone/checkout/checkout.ts";
import { Git } from "../../workspace/git/git.ts";
import { findLinks } from "../../workspace/links/find-links.ts";
import type { Needs } from "../dependencies.ts";
import { admitOpenedPaths } from "../launch/repo/opened-paths.ts";
import { requireRuntimes, runtimeNotices } from "../launch/runtimes.ts";
import { changedSettings, describeChanges, rereadRepo, type SettingName } from "./reread-repo.ts";

export type SettingsNeeds = Needs<
  "store" | "runtimes" | "lifecycle" | "environments" | "clones" | "sandboxes" | "workFolder"
>;

/** The settings as a resume has read them. */
interface Reread {
  repos: RepoSpec[];
  general: Pick<Settings, "checkTimeoutMs" | "rates" | "fallbackRuntime" | "fallbackModel">;
  notices: string[];
}

/** A change to any other setting could change what a check, a proof or a review finds. */
const KEEP_RESULTS: SettingName[] = ["sandbox", "parallelChecks", "branch", "signOff", "mcpServers", "skills"];

const isResumable = ({ status }: WorkRow) => controlStatuses.resume.includes(status);

function ancestorsOf(deps: SettingsNeeds, { parentId }: WorkRow): WorkRow[] {
  if (parentId === null) return [];
  const parent = deps.store.work.get(parentId);
  return [parent, ...ancestorsOf(deps, parent)];
}

/**
 * The work that a resume of `target` gives new settings: what it resumes, and the parents, which will launch more
 * children and check what those deliver. A run that is in progress keeps its own.
 */
export function affectedBy(deps: SettingsNeeds, target: WorkRow): WorkRow[] {
  const live = [deps.store.work.get(target.id), ...deps.lifecycle.descendants(target.id)];
  if (!live.some(isResumable)) return [];
  const all = [...ancestorsOf(deps, target), ...live];
  return all.filter((work) => isResumable(work) || (work.kind !== "run" && !isEnded(work.status)));
}

/** Reads the settings for a resume of `target` from a shell with `sent`. It changes nothing, and refuses a bad file. */
export async function rereadSettings(
  deps: SettingsNeeds,
  configFile: string,
  target: WorkRow,
  sent: Env | undefined,
): Promise<Reread | undefined> {
  const { store, environments, clones } = deps;
  // The base of a campaign's child is a branch that agents write to, so the top-level work's is read.
  const { spec } = store.work.input(outermostIdOf(target));
  const isAsRecorded = spec.verifies !== undefined && "id" in spec.verifies;
  if (isAsRecorded || affectedBy(deps, target).length === 0) return undefined;

  const paths = spec.repos.map(({ path }) => path);
  const env = sent ? environmentForWork(environments.ofLaunch(sent), paths) : environments.of(target);
  const git = new Git(deps.workFolder, env, spec.settings.gitTimeoutMs);
  const launched = { verify: spec.verify, isRemoteRun: spec.remote && target.kind === "run" && !target.parentId };
  const reads = spec.repos.map((repo) => {
    const clone = clones.of(repo.gitDir, git);
    // The flow says what to do about a checkout or a clone that is gone.
    const isThere = existsSync(repo.path) && existsSync(clone.path);
    return isThere ? rereadRepo(new Checkout(repo.path, git), clone, repo, launched) : { repo, notices: [] };
  });
  const read = await Promise.all(reads);
  const reread = read.map(({ repo }) => repo);
  const keepsLinks = reread.every(({ settings }, n) =>
    isDeepStrictEqual(settings.links, spec.repos[n]?.settings.links),
  );
  const rootOf = ({ gitDir, baseCommit }: RepoSpec) => clones.of(gitDir, git).rootAt(baseCommit);
  const unlinked = reread.map((repo) => ({ ...repo, links: undefined }));
  const { repos, notices } =
    keepsLinks || target.autonomyLevel === "L1" ? { repos: reread, notices: [] } : await findLinks(unlinked, rootOf);
  const settings = withSandboxFrom(env, spec.settings);
  if (isSandboxed(settings)) admitOpenedPaths(deps.sandboxes, { settings, repos }, env);
  const { checkTimeoutMs, rates, fallbackRuntime, fallbackModel } = loadSettings(configFile, env);
  const general = { checkTimeoutMs, rates, fallbackRuntime, fallbackModel };
  const revised = { ...spec.settings, ...general };
  const hasNewFallback =
    !launched.isRemoteRun && fallbackRuntime !== undefined && fallbackRuntime !== spec.settings.fallbackRuntime;
  if (hasNewFallback) await requireRuntimes(deps.runtimes, revised, env, paths);
  const ofFallback = hasNewFallback ? runtimeNotices(deps.runtimes, revised, env) : [];
  return { repos, general, notices: [...read.flatMap((one) => one.notices), ...notices, ...ofFallback] };
}

/** Puts the settings in force, and tells the user. Returns the ids of the work whose flow must start over. */
export function adoptSettings(deps: SettingsNeeds, target: WorkRow, reread: Reread): string[] {
  const { store } = deps;
  return store.transactions.run(() => {
    const revised = affectedBy(deps, target).map((work) => ({ id: work.id, changes: revise(deps, work, reread) }));
    const notices = new Set([...reread.notices, ...revised.flatMap(({ changes }) => changes)]);
    for (const notice of notices) new WorkStore(store, target).repeatNotice(notice);
    return revised.filter(({ changes }) => changes.length > 0).map(({ id }) => id);
  });
}

/** Returns a description of each change to this work's settings. */
function revise({ store }: SettingsNeeds, work: WorkRow, { repos, general }: Reread): string[] {
  const own = new WorkStore(store, work);
  const { spec } = store.work.input(work.id);
  const changes: string[] = [];
  const revisedRepos = spec.repos.map((repo) => {
    const read = repos.find(({ name }) => name === repo.name) ?? repo;
    const changed = changedSettings(usersSettings(repo), usersSettings(read));
    if (changed.length === 0) return repo;

    if (changed.some((name) => !KEEP_RESULTS.includes(name))) own.outdateResults();
    if (changed.includes("branch") || changed.includes("signOff")) own.outdateCommits();
    const { settings, setup, proposed, links } = read;
    const keepsChecks = !changed.includes("verify") && isDeepStrictEqual(proposed, repo.proposed);
    changes.push(describeChanges(read, keepsChecks ? changed : [...new Set([...changed, "verify" as const])]));
    if (!keepsChecks) own.updateRepo(repo.name, { checks: read.checks });
    return { ...repo, settings, setup, proposed, links, checks: keepsChecks ? repo.checks : read.checks };
  });
  changes.push(...describeGeneralChanges(spec.settings, general));
  if (changes.length > 0)
    store.work.reviseSpec(work.id, { ...spec, repos: revisedRepos, settings: { ...spec.settings, ...general } });
  return changes;
}

function describeGeneralChanges(before: Settings, now: Reread["general"]): string[] {
  const { checkTimeoutMs, rates, fallbackRuntime, fallbackModel } = now;
  return [
    checkTimeoutMs !== before.checkTimeoutMs && `A check or a set-up command may now take ${checkTimeoutMs / 1000} s.`,
    !isDeepStrictEqual(rates, before.rates) && "Tokens are now priced by your new `rates`.",
    (fallbackRuntime !== before.fallbackRuntime || fallbackModel !== before.fallbackModel) &&
      (fallbackRuntime ? `The fallback is now ${fallbackRuntime}.` : "The work no longer has a fallback."),
  ].filter((change) => change !== false);
}
