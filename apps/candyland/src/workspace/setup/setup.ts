import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { RepoSettings } from "../../config/settings/repo-settings.ts";
import type { Checkout } from "../clone/checkout/checkout.ts";
import { digestOf } from "../digest.ts";
import { discoverSetup, manifests } from "../discovery/discover.ts";
import { rootOfWorktree } from "../discovery/worktree-root.ts";
import { namesIn } from "../files/folders.ts";
import type { BuiltLibrary } from "../links/built-library.ts";
import { wasLinked } from "../links/link-state.ts";
import { removeLinks, restoreOriginals, runLinkedSetup } from "../links/linked-setup.ts";
import type { WorkArea } from "../links/work-area.ts";
import { forbidReuse } from "../worktrees/reuse.ts";
import { statePathOf } from "../worktrees/state-folder.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { copyIntoWorktree, deleteUnignoredCopies, filesToCopy, secretsInCopies, stampsOf } from "./copied-files.ts";
import { usesCompose } from "./environment/compose.ts";
import { hasExternalBuilds } from "./environment/worktree-environment.ts";
import { recordInstall } from "./install-cache.ts";
import { ignoredPaths, removeAll } from "./leftovers.ts";
import { lockfiles } from "./lockfiles.ts";
import { type HookOptions, retryPostCheckoutHook } from "./post-checkout.ts";
import { runCommand } from "./run-command.ts";
import { excludeFromGit, saveSetupState, setupStateOf } from "./setup-state.ts";

export interface SetupFailure {
  command: string;
  output: string;
}

interface SetupOptions extends HookOptions {
  checkout: Checkout;
  settings: RepoSettings;
  excludes: string;
  timeoutMs: number;
  /** Set only if the worktree is still unused, in which case what set-up installs can be cached. */
  cacheKey: string | undefined;
  /** Whether set-up's changes to tracked files stay, as in a fresh clone. Not for a worktree that is committed. */
  keepsEdits: boolean;
  area: WorkArea;
  /** The libraries to use in place of their released versions. */
  libraries: BuiltLibrary[];
}

interface SetupPlan {
  files: string[];
  commands: string[];
  fingerprint: string;
}

/** Copies the user's files into a worktree and installs its dependencies, unless that was done with the same inputs. */
export async function runSetup(worktree: Worktree, options: SetupOptions): Promise<SetupFailure | undefined> {
  await restoreOriginals(options.area);
  const plan = await planSetup(worktree, options);
  return !plan || (await restoreCopies(worktree, options, plan)) ? undefined : copyAndInstall(worktree, options, plan);
}

/** Like `runSetup`, but never runs a set-up command. Returns false if one would have to run. */
export async function refreshWithoutSetup(worktree: Worktree, options: SetupOptions): Promise<boolean> {
  if (setupStateOf(worktree).edits) return false;
  const plan = await planSetup(worktree, options);
  return !plan || restoreCopies(worktree, options, plan);
}

/** Deletes the copied files. They may contain secrets, which must not stay in a pooled worktree. */
export const removeCopies = (worktree: Pick<Worktree, "path" | "gitFolder">): Promise<void> =>
  removeAll(worktree, setupStateOf(worktree).copied);

/** Undefined if there is nothing to copy or to run. */
async function planSetup(worktree: Worktree, options: SetupOptions): Promise<SetupPlan | undefined> {
  const { checkout, settings, libraries } = options;
  const files = await filesToCopy(checkout, settings.copy);
  if (files.length > 0) options.learnSecrets(secretsInCopies(checkout, files));
  const commands = await commandsFor(worktree, settings);
  const links = libraries.map(({ link, area }) => [link.id, area.path]);
  if (files.length + commands.length + links.length === 0 && !wasLinked(worktree.gitFolder)) return undefined;
  const fingerprint = digestOf(await manifestsIn(worktree), stampsOf(checkout, files), commands, ...links);
  return { files, commands, fingerprint };
}

const commandsFor = async (worktree: Worktree, { setup }: RepoSettings): Promise<string[]> =>
  setup ?? discoverSetup(rootOfWorktree(worktree), worktree.git.env);

/** If set-up has already passed for this plan, restores any copies that were deleted since, and returns true. */
async function restoreCopies(
  worktree: Worktree,
  { checkout }: SetupOptions,
  { files, fingerprint }: SetupPlan,
): Promise<boolean> {
  const state = setupStateOf(worktree);
  if (fingerprint !== state.fingerprint) return false;
  const copied = new Set(state.copied);
  const missing = files.filter((file) => copied.has(file) && !existsSync(join(worktree.path, file)));
  await deleteUnignoredCopies(worktree, await copyIntoWorktree(worktree, checkout, missing));
  return true;
}

function manifestsIn({ git }: Worktree): Promise<string> {
  const watched = [...manifests, ...Object.keys(lockfiles)].map((name) => `:(glob)**/${name}`);
  return git.read(["ls-files", "--stage", "--", ...watched]);
}

/** These tools keep a virtualenv outside the project, and find it again by the project's path. */
const installsElsewhere = (command: string) => /\b(poetry|pipenv|hatch)\b/.test(command);

const visibleUntracked = (worktree: Worktree) =>
  worktree.listFiles("--others", "--exclude-standard", "--directory", "--no-empty-directory");

/** Copies the files, runs the set-up commands, and hides everything that they added from git. */
async function copyAndInstall(
  worktree: Worktree,
  options: SetupOptions,
  plan: SetupPlan,
): Promise<SetupFailure | undefined> {
  const { git } = worktree;
  const { excludes, cacheKey, keepsEdits } = options;
  const earlier = setupStateOf(worktree);
  const before = earlier.before ?? [...(await visibleUntracked(worktree)), ...(await ignoredPaths(worktree))];
  const isEdited = async () => !(await git.succeeds(["diff", "--quiet", "--no-ext-diff", "HEAD", "--"]));
  const hadEdits = !keepsEdits && (await isEdited());
  const withEarlier = (copies: string[]) => [...new Set([...earlier.copied, ...copies])];
  // The state is saved first, so that every copy is on record if the work stops here.
  saveSetupState(worktree, {
    ...earlier,
    fingerprint: undefined,
    installCache: undefined,
    copied: withEarlier(plan.files),
    before,
  });
  if (plan.commands.some(installsElsewhere)) await forbidReuse(worktree.gitFolder);

  const copied = await copyIntoWorktree(worktree, options.checkout, plan.files);
  excludeFromGit(worktree, excludes, [...earlier.excluded, ...copied]);
  await deleteUnignoredCopies(worktree, copied);
  const stampsAtCopy = stampsOf(worktree, copied);
  const failure = await install(worktree, options, plan.commands);

  const isNew = (path: string) => !before.includes(path);
  const excluded = [...earlier.excluded, ...copied, ...(await visibleUntracked(worktree)).filter(isNew)];
  const ignored = [...earlier.ignored, ...(await ignoredPaths(worktree)).filter(isNew)];
  excludeFromGit(worktree, excludes, excluded);
  const edits = keepsEdits && (await isEdited()) ? await worktree.snapshot() : undefined;
  if (!keepsEdits && !hadEdits) await git.read(["checkout-index", "--all", "--force", "--index"]);

  const isUnchanged = !failure && !hadEdits && !edits && stampsOf(worktree, copied) === stampsAtCopy;
  const isCacheable = cacheKey !== undefined && isUnchanged && !(await hasExternalEffects(worktree, options));
  const copies = new Set(withEarlier(copied));
  const installed = [...new Set([...excluded, ...ignored])].filter((path) => !copies.has(path));
  const installCache = isCacheable ? await recordInstall(worktree, installed, cacheKey) : undefined;
  const fingerprint = failure ? undefined : plan.fingerprint;
  saveSetupState(worktree, { excluded, copied: [...copies], ignored, installCache, fingerprint, edits });
  return failure;
}

/** Whether set-up may have made something that releasing the worktree deletes: containers, builds or temp files. */
const hasExternalEffects = async ({ git, gitFolder }: Worktree, { settings }: SetupOptions): Promise<boolean> =>
  hasExternalBuilds(gitFolder) ||
  (settings.setup !== undefined && (hasTempFiles(gitFolder) || (await usesCompose(git))));

/** Empty folders do not count, since the sandbox makes some. Nor does the cache that Node fills for npm. */
function hasTempFiles(gitFolder: string): boolean {
  const temp = statePathOf(gitFolder, "temp");
  const entries = existsSync(temp) ? readdirSync(temp, { withFileTypes: true }) : [];
  return entries.some(
    (entry) =>
      !/compile-cache/.test(entry.name) && (!entry.isDirectory() || namesIn(join(temp, entry.name)).length > 0),
  );
}

async function install(worktree: Worktree, options: SetupOptions, commands: string[]) {
  const { area, libraries, checkout, settings, keepsEdits } = options;
  if (wasLinked(worktree.gitFolder)) await removeLinks(area);
  if (libraries.length === 0) return runSetupCommands(worktree, commands, options);
  // A link may give a project its first dependency, and with it a command.
  const runCommands = async () => runSetupCommands(worktree, await commandsFor(worktree, settings), options);
  return runLinkedSetup(area, { checkout: checkout.path, libraries, keepsEdits, runCommands });
}

async function runSetupCommands(
  worktree: Worktree,
  commands: string[],
  options: SetupOptions,
): Promise<SetupFailure | undefined> {
  for (const command of commands) {
    const { passed, output } = await runCommand(worktree, command, options.timeoutMs, { isSetup: true });
    if (!passed) return { command, output };
  }
  await retryPostCheckoutHook(worktree, options);
  return undefined;
}
