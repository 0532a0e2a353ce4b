import { existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import type { SourceChanges } from "@candyland/knowledge";
import type { Found } from "../../config/secrets/variables.ts";
import type { AttachmentSpec, RepoSpec } from "../../config/settings/spec.ts";
import { Blocked } from "../../errors.ts";
import { together } from "../../together.ts";
import { CheckQueue } from "../checks/check-queue.ts";
import { digestOf } from "../digest.ts";
import { readRegularText } from "../files/regular-file.ts";
import type { ConfigEntry } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import type { PushRefusal } from "../git/publishing/push-remedy.ts";
import { idsOf, type Links, NO_LINKS } from "../links/links.ts";
import { WorkArea } from "../links/work-area.ts";
import { filesToCopy, stampsOf } from "../setup/copied-files.ts";
import { WorktreeEnvironment } from "../setup/environment/worktree-environment.ts";
import { cacheKeyOf } from "../setup/install-cache.ts";
import { hasCaches, resetKeepingCaches } from "../setup/leftovers.ts";
import { refreshWithoutSetup, runSetup, type SetupFailure } from "../setup/setup.ts";
import { openWorktree, restoreSettings } from "../worktrees/open.ts";
import { releaseToPool } from "../worktrees/pool.ts";
import { isComplete, isLost, kindOf } from "../worktrees/slots.ts";
import { adoptAt } from "../worktrees/start-commit.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { Checkout } from "./checkout/checkout.ts";
import type { Clone, Saved } from "./clone.ts";
import type { Clones } from "./clones.ts";
import { forwardHooks } from "./hooks.ts";
import type { InheritedGitConfig } from "./inherited-config.ts";
import { RepoSandbox, type WorkSandbox } from "./repo-sandbox.ts";

interface RepoContext {
  workId: string;
  /** The work's folder. It has a folder for each slot, which contains a link to each repo's worktree. */
  folder: string;
  clones: Clones;
  git: Git;
  sourceChanges: SourceChanges;
  checkTimeoutMs: number;
  /** The checkouts of the work's other repos. */
  otherCheckouts: string[];
  attachments(): AttachmentSpec[];
  learnSecrets(found: Found): void;
  /** Used if the user's own git has no credentials for the remote. */
  credentials: ConfigEntry[];
  /** How the repo's forge words a refused push. */
  pushRefusals?: PushRefusal[];
  /** Set on a worker if the repo signs its commits. The sidecar signs them, so that the key never travels. */
  signElsewhere?: (head: string, known: string[]) => Promise<string>;
  /** Undefined if the sandbox is off. */
  sandbox: WorkSandbox | undefined;
}

/** What a repo has in common with the copies of it that `linkedTo` makes. */
interface Shared {
  worktrees: Map<string, Worktree>;
  /** The worktrees in which nothing has run since their checkout. */
  unused: WeakSet<Worktree>;
  inherited?: Promise<InheritedGitConfig>;
  environment?: WorktreeEnvironment;
}

/** One repository as one piece of work uses it: its config, and the worktrees that the work holds in it. */
export class ClonedRepo {
  readonly name: string;
  readonly checkout: Checkout;
  readonly clone: Clone;
  readonly checkQueue: CheckQueue;
  readonly sandbox: RepoSandbox;
  readonly #shared: Shared;

  constructor(
    readonly spec: RepoSpec,
    readonly context: RepoContext,
    readonly links: Links = NO_LINKS,
    original?: ClonedRepo,
  ) {
    this.name = spec.name;
    this.checkout = original?.checkout ?? new Checkout(spec.path, context.git);
    this.clone = original?.clone ?? context.clones.of(spec.gitDir, context.git);
    this.checkQueue =
      original?.checkQueue ?? new CheckQueue(this.clone.queues.checks, spec.settings.parallelChecks, context.git);
    this.sandbox = original?.sandbox ?? new RepoSandbox(this, context.sandbox);
    this.#shared = original ? original.#shared : { worktrees: new Map(), unused: new WeakSet() };
  }

  /** The same repo with the same worktrees, in which set-up makes these links. */
  linkedTo(links: Links): ClonedRepo {
    return new ClonedRepo(this.spec, this.context, links, this);
  }

  /** The same repo, with its libraries as they were before this work. */
  get beforeWork(): ClonedRepo {
    return this.linkedTo({ ...this.links, head: this.links.base });
  }

  areaOf(worktree: Worktree): WorkArea {
    return new WorkArea(worktree, this.spec.checks, this.context.checkTimeoutMs);
  }

  /** The config that makes git behave as it does in the user's checkout. It is read once for each piece of work. */
  inheritedConfig(): Promise<InheritedGitConfig> {
    if (!this.#shared.inherited && !existsSync(this.spec.path)) {
      throw new Blocked("checkout-gone", `${this.spec.path} is gone. Put it back, then resume.`);
    }
    this.#shared.inherited ??= this.clone
      .syncConfig(this.checkout, this.spec.usesLfs, this.context.credentials)
      .catch((error) => {
        this.#shared.inherited = undefined;
        throw error;
      });
    return this.#shared.inherited;
  }

  hasWorktree(slot: string): boolean {
    return isComplete(this.#linkAt(slot));
  }

  /**
   * The worktree at `slot`, for work that starts at the commit `at`. Existing edits stay if they were made on that
   * commit. Otherwise they are saved to a ref, and the slot gets a fresh worktree.
   */
  async worktree(slot: string, at: string): Promise<Worktree> {
    if (this.hasWorktree(slot)) {
      const found = await this.#open(slot, at);
      if (await adoptAt(found, kindOf(slot), at)) return found;
      await found.save();
      await this.discard(slot);
    }
    return this.#open(slot, at);
  }

  /** The worktree that was last opened at `slot`. Its settings are left alone, since an agent may be running. */
  openedWorktree(slot: string): Worktree {
    const worktree = this.#shared.worktrees.get(slot);
    if (!worktree) throw new Error(`no worktree of ${this.name} is open at ${slot}`);
    return worktree;
  }

  /** Saves the files of the worktree at `slot` to a ref. Undefined if there is no worktree or it equals `start`. */
  async save(slot: string, start: string | null): Promise<Saved | undefined> {
    if (!this.hasWorktree(slot)) return undefined;
    const worktree = await this.#open(slot, "HEAD");
    if (start && (await worktree.isUnchangedSince(start))) return undefined;
    const saved = await worktree.save();
    return saved.commit === start ? undefined : saved;
  }

  /** Releases the worktree at `slot`, if there is one, without saving it. */
  async discard(slot: string): Promise<void> {
    this.#shared.worktrees.delete(slot);
    const link = this.#linkAt(slot);
    if (!isLost(link, this.clone.worktreesFolder)) await releaseToPool(this.clone, link);
  }

  /** The open worktree at `path`, if it is one of this repo's. */
  worktreeAt(path: string): Worktree | undefined {
    return [...this.#shared.worktrees.values()].find((worktree) => worktree.path === path);
  }

  /** Whether a worktree's file is missing, or is as the user has it in the checkout or on the base of the launch. */
  async isUnedited({ path }: Worktree, file: string): Promise<boolean> {
    if (!lstatSync(join(path, file), { throwIfNoEntry: false })) return true;
    const text = readRegularText(join(path, file))?.trim();
    if (text === undefined) return false;
    if (text === readRegularText(join(this.spec.path, file))?.trim()) return true;
    return text === (await (await this.clone.rootAt(this.spec.baseCommit)).read(file))?.trim();
  }

  async runSetup(worktree: Worktree, { keepsEdits = false } = {}): Promise<SetupFailure | undefined> {
    return runSetup(worktree, await this.#setupOptions(worktree, keepsEdits));
  }

  /** A digest of what set-up and checks depend on besides the commit: environment, settings, files and links. */
  async setupInputs(): Promise<string> {
    await this.inheritedConfig();
    const copied = await filesToCopy(this.checkout, this.spec.settings.copy);
    const inputs = [this.#cacheKey, stampsOf(this.checkout, copied), await this.sandbox.opened()];
    return digestOf(this.context.workId, ...inputs, ...idsOf(this.links.head));
  }

  async hasHook(...events: string[]): Promise<boolean> {
    return (await this.inheritedConfig()).hooks.some(({ event }) => events.includes(event));
  }

  /**
   * Runs set-up if the repo has hooks, which often need dependencies. Then restores any hook that it overwrote, and
   * puts the worktree on `branch`, since hooks often check its name.
   */
  async runSetupForHooks(worktree: Worktree, branch?: string): Promise<void> {
    const { hooks } = await this.inheritedConfig();
    if (hooks.length === 0) return;
    await this.runSetup(worktree);
    await forwardHooks(worktree.gitFolder, hooks);
    if (branch) await worktree.switchTo(branch);
  }

  /** Runs `task` while the worktree lacks the hooks of these events. */
  async withoutHooks<T>(worktree: Worktree, events: string[], task: () => Promise<T>): Promise<T> {
    if (!(await this.hasHook(...events))) return task();
    const { hooks } = await this.inheritedConfig();
    const others = hooks.filter(({ event }) => !events.includes(event));
    await forwardHooks(worktree.gitFolder, others);
    return task().finally(() => forwardHooks(worktree.gitFolder, hooks));
  }

  /** Runs `task` from the check queue, in a worktree that is at exactly `commit` and that no agent has used. */
  inCleanWorktree<T>(commit: string, task: (worktree: Worktree) => Promise<T>): Promise<T> {
    return this.checkQueue.run(async (slot) => task(await this.#resetWorktree(slot, commit)));
  }

  /**
   * A worktree at `slot` that is equivalent to a fresh clone of `commit`. It contains installed dependencies only if
   * set-up installed them for this commit and nothing has changed them since.
   */
  async freshWorktree(slot: string, commit: string): Promise<Worktree> {
    if (this.hasWorktree(slot)) await this.discard(slot);
    return this.#open(slot, commit);
  }

  /** The existing worktree at `slot`, reset to `commit`. Undefined if it has no caches, or needs set-up again. */
  async warmWorktree(slot: string, commit: string): Promise<Worktree | undefined> {
    if (!this.hasWorktree(slot) || !hasCaches(await this.#open(slot, commit))) return undefined;
    const worktree = await this.#resetWorktree(slot, commit);
    return (await refreshWithoutSetup(worktree, await this.#setupOptions(worktree, true))) ? worktree : undefined;
  }

  /** Opens the worktree at `slot` without changing its files. If there is none, creates it at the commit `at`. */
  async #open(slot: string, at: string): Promise<Worktree> {
    const { workId, git } = this.context;
    const exists = this.hasWorktree(slot);
    const known = this.#shared.worktrees.get(slot);
    if (known && exists) {
      await restoreSettings(known, await this.inheritedConfig());
      return known;
    }
    this.#shared.environment ??= new WorktreeEnvironment(
      this.spec,
      this.clone.worktreesFolder,
      git.env,
      this.context.otherCheckouts,
    );
    const worktree = await openWorktree({
      clone: this.clone,
      spec: this.spec,
      otherCheckouts: this.context.otherCheckouts,
      git,
      inherited: await this.inheritedConfig(),
      environment: this.#shared.environment,
      sandbox: this.sandbox,
      name: `${workId}/${slot}`,
      link: this.#linkAt(slot),
      kind: kindOf(slot),
      at,
      cacheKey: this.#cacheKey,
      learnSecrets: this.context.learnSecrets,
    });
    this.#shared.worktrees.set(slot, worktree);
    if (!exists) this.#shared.unused.add(worktree);
    return worktree;
  }

  async #resetWorktree(slot: string, commit: string): Promise<Worktree> {
    const wasInUse = this.hasWorktree(slot);
    const worktree = await this.#open(slot, commit);
    const hook = { spec: this.spec, learnSecrets: this.context.learnSecrets };
    if (wasInUse) await resetKeepingCaches(worktree, commit, hook);
    return worktree;
  }

  async #setupOptions(worktree: Worktree, keepsEdits: boolean) {
    const { excludes } = await this.inheritedConfig();
    return {
      spec: this.spec,
      checkout: this.checkout,
      settings: this.spec.settings,
      excludes,
      timeoutMs: this.context.checkTimeoutMs,
      learnSecrets: this.context.learnSecrets,
      // What is installed from a library holds only for that library's commit, and only while its worktree lasts.
      cacheKey: this.#shared.unused.delete(worktree) && this.links.head.length === 0 ? this.#cacheKey : undefined,
      keepsEdits,
      area: this.areaOf(worktree),
      libraries: await together(this.links.head.map((link) => link.build())),
    };
  }

  get #cacheKey(): string {
    return cacheKeyOf(this.context.workId, this.spec.settings, this.context.git.env);
  }

  #linkAt(slot: string): string {
    return join(this.context.folder, slot, this.name);
  }
}

export function repoNamed<Repo extends { name: string }>(repos: Repo[], name: string): Repo {
  const repo = repos.find((repo) => repo.name === name);
  if (!repo) throw new Error(`the work has no repo named ${name}`);
  return repo;
}
