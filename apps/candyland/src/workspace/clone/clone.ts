import { existsSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type PQueue from "p-queue";
import type QuickLRU from "quick-lru";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Blocked } from "../../errors.ts";
import { isObjectId } from "../../text/object-id.ts";
import { isReallyInside } from "../files/folders.ts";
import { readRegularText } from "../files/regular-file.ts";
import { type ConfigEntry, LOCAL_TRANSPORT, type Setting, writeConfig } from "../git/config.ts";
import { type Git, outputOf } from "../git/git.ts";
import { looseBlob, looseCommit } from "../git/reading/loose-objects.ts";
import { readRef } from "../git/reading/ref-files.ts";
import type { TreeListing, TreeListings } from "../git/reading/tree-listing.ts";
import { gitFolderOf } from "../worktrees/slots.ts";
import type { Checkout } from "./checkout/checkout.ts";
import { updateCheckoutRefs } from "./checkout/checkout-refs.ts";
import { CheckoutState } from "./checkout/checkout-state.ts";
import { createClone } from "./create-clone.ts";
import { type InheritedGitConfig, readInheritedConfig } from "./inherited-config.ts";
import { withPushesDenied } from "./push-guard.ts";
import type { Root } from "./root.ts";

/** The settings that `git init` writes about the repository's format and its file system. */
const FORMAT_KEYS = /^(core\.(repositoryformatversion|filemode|symlinks|ignorecase|precomposeunicode)|extensions\..*)$/;
const TRANSPORT_KEYS = /^((credential|http|url|protocol|ssh)\..*|core\.sshcommand)$/;

/** The errors of `cat-file` for a path that is missing, is a folder or a submodule, or is not relative to the root. */
const NO_SUCH_FILE =
  /^fatal: (path .*(does not exist in|exists on disk)|git cat-file .*: bad file|relative path syntax|Not a valid object name)/s;

const MAX_ENTRY_LENGTH = 64 * 1024;

const withoutBom = (text: string) => text.replace(/^\uFEFF/, "");

export interface Saved {
  ref: string;
  commit: string;
}

/** The state that all work on one repository shares. */
export interface CloneState {
  queues: {
    /** Serialises fetches and the creation and removal of worktrees, which would otherwise race. */
    maintenance: PQueue;
    checks: PQueue;
    /** Serialises reads of the user's uncommitted edits. */
    checkout: PQueue;
  };
  cache: QuickLRU<string, string>;
  listings: TreeListings;
  /** How often the checkout's settings and attributes have been copied to the clone. */
  syncs: number;
  /** The text of the clone's `config` when it was last seen to hold only the repository's format. */
  cleanConfig?: string;
  worktreesFolder: string;
}

/** A bare local clone. It stores the objects of all its worktrees, and the refs that Candyland itself writes. */
export class Clone {
  readonly git: Git;
  readonly queues: CloneState["queues"];
  readonly worktreesFolder: string;
  readonly #state: CloneState;
  #syncedSettings: Setting[] | undefined;

  constructor(
    readonly path: string,
    outside: Git,
    state: CloneState,
  ) {
    this.git = outside.in(path, { GIT_DIR: path });
    this.queues = state.queues;
    this.worktreesFolder = state.worktreesFolder;
    this.#state = state;
  }

  /** A config file with the settings for reaching remotes. Submodules do not see their parent's config. */
  get transportConfig(): string {
    return join(this.path, "config.transport");
  }

  /** A link to the checkout's storage of Git LFS, if the repo uses that. Worktrees read it, but have their own. */
  get lfsStorage(): string {
    return join(this.path, "lfs");
  }

  /** Holds the package caches that stand in for the user's in a sandbox. */
  get cachesFolder(): string {
    return join(this.path, "caches");
  }

  /** The git folder of the worktree at `path`, if that worktree belongs to this clone. */
  gitFolderOf(path: string): string | undefined {
    const folder = gitFolderOf(path);
    return folder && isReallyInside(folder, this.path) ? folder : undefined;
  }

  /**
   * Creates the clone if it is missing, and copies the checkout's refs and git config to it. Appends `fallback`. A caller
   * that has just read the checkout passes that as `known`.
   */
  syncConfig(
    checkout: Checkout,
    usesLfs: boolean,
    fallback: ConfigEntry[],
    known?: CheckoutState,
  ): Promise<InheritedGitConfig> {
    return this.queues.maintenance.add(async () => {
      const state = known ?? (await CheckoutState.read(checkout));
      if (!existsSync(this.path)) await createClone(checkout.git, this.path, state.refs.refs);
      const outerSettings = await this.#readOuterSettings(state);
      const { path, lfsStorage } = this;
      const inherited = await readInheritedConfig(state, { path, lfsStorage, outerSettings }, usesLfs);
      const config = [...inherited.config, ...fallback];
      writeConfig(join(this.path, "config.worktree"), [["core.bare", "true"], ...config]);
      writeConfig(
        this.transportConfig,
        config.filter(([key]) => TRANSPORT_KEYS.test(key)),
      );
      this.#state.syncs++;
      this.#syncedSettings = [
        ...outerSettings.filter(({ scope }) => scope !== "command"),
        ...config.map(([key, value]) => ({ scope: "worktree", key, value })),
        ...outerSettings.filter(({ scope }) => scope === "command"),
      ];
      await updateCheckoutRefs(this.git, checkout.git, state.refs);
      const repositories = [checkout.path, this.path];
      return { ...inherited, config, guardedConfig: withPushesDenied(config, repositories, checkout.git.env) };
    });
  }

  /** The user's settings as git sees them in the clone, in the order in which it reads them. */
  async settings(): Promise<Setting[]> {
    return this.#syncedSettings ?? this.git.settings();
  }

  /**
   * Fetches a branch and returns its tip. It comes from the remote, or from the checkout if the repo has no remote. A
   * caller that has just listed the branch passes its tip as `listed`.
   */
  fetchBase({ remote, base, path }: Pick<RepoSpec, "remote" | "base" | "path">, listed?: string): Promise<string> {
    const tracking = `refs/remotes/${remote ?? "checkout"}/${base}`;
    // Even a partial clone must fetch all objects of new commits, or it could not deliver them to the checkout.
    const flags = ["--no-filter", "--no-write-fetch-head", "--no-recurse-submodules", "--no-prune", "--quiet"];
    return this.queues.maintenance.add(async () => {
      const tip = listed ?? (remote ? undefined : readRef(join(path, ".git"), `refs/heads/${base}`));
      if (tip && tip === readRef(this.path, tracking)) return tip;
      const fetch = ["fetch", ...flags, "--", remote ?? path, `+refs/heads/${base}:${tracking}`];
      const result = await this.git.online(fetch, { config: remote ? [] : [LOCAL_TRANSPORT] });
      if (result.code !== 0) {
        throw new Blocked("fetch-failed", `${base} could not be fetched from ${remote ?? path}: ${outputOf(result)}`);
      }
      return this.resolveRef(tracking);
    });
  }

  /** The commit of a ref that exists. */
  async resolveRef(ref: string): Promise<string> {
    return readRef(this.path, ref) ?? this.git.read(["rev-parse", "--verify", ref]);
  }

  /** Caches an answer that depends only on these objects. It is not cached if one of them is given by a name. */
  async cached<T extends string | undefined>(
    name: string,
    objects: string[],
    read: () => Promise<T>,
  ): Promise<string | T> {
    if (!objects.every(isObjectId)) return read();
    const { cache } = this.#state;
    const key = [name, ...objects].join(" ");
    const known = cache.get(key) ?? (await read());
    if (known !== undefined && known.length <= MAX_ENTRY_LENGTH) cache.set(key, known);
    return known;
  }

  /**
   * Caches a diff by the trees of its two sides, which a working commit shares with the one that is published. Settings
   * and attributes can change a diff, so it lasts only until those are next copied.
   */
  async cachedDiff(name: string, sides: string[], read: () => Promise<string>): Promise<string> {
    if (!sides.every(isObjectId)) return read();
    const trees = await Promise.all(sides.map((side) => this.treeOf(side)));
    return this.cached(`${name} ${this.#state.syncs}`, trees, read);
  }

  treeOf(commit: string): Promise<string> {
    const read = async () => looseCommit(this.path, commit)?.tree ?? this.git.read(["rev-parse", `${commit}^{tree}`]);
    return this.cached("tree", [commit], read);
  }

  async listingAt(commit: string): Promise<TreeListing> {
    return this.#state.listings.of(this.git, await this.treeOf(commit));
  }

  /** The files at a commit. They are cached, since the launch and several later steps read the same manifests. */
  async rootAt(commit: string): Promise<Root> {
    const listing = await this.listingAt(commit);
    const read = async (file: string) => {
      const blob = listing.blobAt(file);
      return blob && this.cached("blob", [blob], () => this.#readBlob(blob));
    };
    return { files: listing.topNames, read, paths: async () => listing.paths };
  }

  async #readBlob(id: string): Promise<string> {
    const loose = looseBlob(this.path, id)?.toString().replace(/\n$/, "");
    return withoutBom(loose ?? (await this.git.read(["cat-file", "blob", id])));
  }

  /** Saves a commit under a ref that includes its hash, and so is never overwritten. */
  async keep(prefix: string, commit: string): Promise<Saved> {
    const ref = `refs/candyland/${prefix}/${commit.slice(0, 12)}`;
    if (!this.#writeNewRef(ref, commit)) await this.git.read(["update-ref", ref, commit]);
    return { ref, commit };
  }

  /** The file's text at a commit, if it is there. */
  async readFile(commit: string, file: string): Promise<string | undefined> {
    const text = await this.git.readIfAny(["cat-file", "blob", `${commit}:${file}`], NO_SUCH_FILE);
    return text && withoutBom(text);
  }

  /**
   * Writes a ref's file as git would. It needs no lock, since whoever else writes this ref gives it the same value.
   * Returns false if git has to judge the name or the commit, or to explain a failure.
   */
  #writeNewRef(ref: string, commit: string): boolean {
    if (!/^[\w-]+(\/[\w-]+)+$/.test(ref) || !looseCommit(this.path, commit)) return false;
    const file = join(this.path, ref);
    // git takes no file with this ending for a ref.
    const draft = `${file}-${process.pid}.lock`;
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(draft, `${commit}\n`);
      renameSync(draft, file);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * The settings that git has in the clone from outside it: the system's, the user's and the environment's. They are the
   * checkout's too, unless a file is included on a condition.
   */
  async #readOuterSettings(checkout: CheckoutState): Promise<Setting[]> {
    const isOuter = ({ scope }: Setting) => scope !== "local" && scope !== "worktree";
    const config = readRegularText(join(this.path, "config"));
    const isKnown = config !== undefined && config === this.#state.cleanConfig;
    if (isKnown && !checkout.hasSettingLike(/^includeif\./)) return checkout.settings.filter(isOuter);
    const settings = await this.git.settings();
    this.#removeStraySettings(settings);
    this.#state.cleanConfig = readRegularText(join(this.path, "config"));
    return settings.filter(isOuter);
  }

  /** Each worktree gets a copy of the clone's `config`, so that file must contain only the repository's format. */
  #removeStraySettings(settings: Setting[]): void {
    const local = settings.filter(({ scope }) => scope === "local");
    const own = local.filter(({ key }) => FORMAT_KEYS.test(key));
    if (own.length < local.length)
      writeConfig(
        join(this.path, "config"),
        own.map(({ key, value }) => [key, value]),
      );
  }
}
