import { createHash } from "node:crypto";
import { existsSync } from "node:fs";

import { basename, dirname, join } from "node:path";
import PQueue from "p-queue";
import QuickLRU from "quick-lru";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Blocked } from "../../errors.ts";
import { slugify } from "../../text/strings.ts";
import { foldersIn, isReallyInside } from "../files/folders.ts";
import { type ConfigEntry, LOCAL_TRANSPORT, type Setting, writeConfig } from "../git/config.ts";
import { type Git, outputOf } from "../git/git.ts";
import { readRef } from "../git/ref-files.ts";
import { gitFolderOf } from "../worktrees/slots.ts";
import type { Checkout } from "./checkout.ts";
import { readCheckoutRefs, updateCheckoutRefs } from "./checkout-refs.ts";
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

const FULL_HASH = /^([\da-f]{40}|[\da-f]{64})$/;
const CACHE_ENTRIES = 200;
const MAX_ENTRY_LENGTH = 64 * 1024;

export interface Saved {
  ref: string;
  commit: string;
}

/** The state that all work on one repository shares. */
interface CloneState {
  queues: {
    /** Serialises fetches and the creation and removal of worktrees, which would otherwise race. */
    maintenance: PQueue;
    checks: PQueue;
    /** Serialises reads of the user's uncommitted edits. */
    checkout: PQueue;
  };
  cache: QuickLRU<string, string>;
  worktreesFolder: string;
}

/** Candyland's own clones, one for each repository, shared by all work on it. */
export class Clones {
  /** Held while a branch that several pieces of work write to is read or moved. */
  readonly branchLock = new PQueue({ concurrency: 1 });
  readonly #state = new Map<string, CloneState>();

  constructor(
    readonly folder: string,
    readonly worktreesFolder: string,
  ) {}

  of(gitDir: string, git: Git): Clone {
    const name = slugify(basename(basename(gitDir) === ".git" ? dirname(gitDir) : gitDir)) || "repo";
    const hash = createHash("sha256").update(gitDir).digest("hex").slice(0, 10);
    return this.at(join(this.folder, `${name}-${hash}.git`), git);
  }

  at(path: string, git: Git): Clone {
    const name = basename(path, ".git");
    const state = this.#state.get(name) ?? {
      queues: {
        maintenance: new PQueue({ concurrency: 1 }),
        checks: new PQueue({ concurrency: 1 }),
        checkout: new PQueue({ concurrency: 1 }),
      },
      cache: new QuickLRU({ maxSize: CACHE_ENTRIES }),
      worktreesFolder: join(this.worktreesFolder, name),
    };
    this.#state.set(name, state);
    return new Clone(path, git, state);
  }

  all(git: Git): Clone[] {
    const names = foldersIn(this.folder).filter((name) => name.endsWith(".git"));
    return names.map((name) => this.at(join(this.folder, name), git));
  }

  withWorktrees(git: Git): Clone[] {
    return foldersIn(this.worktreesFolder).map((name) => this.at(join(this.folder, `${name}.git`), git));
  }
}

/** A bare local clone. It stores the objects of all its worktrees, and the refs that Candyland itself writes. */
export class Clone {
  readonly git: Git;
  readonly queues: CloneState["queues"];
  readonly worktreesFolder: string;
  readonly #cache: CloneState["cache"];

  constructor(
    readonly path: string,
    outside: Git,
    state: CloneState,
  ) {
    this.git = outside.in(path, { GIT_DIR: path });
    this.queues = state.queues;
    this.worktreesFolder = state.worktreesFolder;
    this.#cache = state.cache;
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

  /** Creates the clone if it is missing, and copies the checkout's refs and git config to it. Appends `fallback`. */
  syncConfig(checkout: Checkout, usesLfs: boolean, fallback: ConfigEntry[]): Promise<InheritedGitConfig> {
    return this.queues.maintenance.add(async () => {
      const checkoutRefs = await readCheckoutRefs(checkout.git);
      if (!existsSync(this.path)) await createClone(checkout.git, this.path, checkoutRefs.refs);
      const own = await this.git.settings();
      this.#removeStraySettings(own);
      const inherited = await readInheritedConfig(
        checkout,
        { path: this.path, lfsStorage: this.lfsStorage, settings: own },
        usesLfs,
      );
      const config = [...inherited.config, ...fallback];
      writeConfig(join(this.path, "config.worktree"), [["core.bare", "true"], ...config]);
      writeConfig(
        this.transportConfig,
        config.filter(([key]) => TRANSPORT_KEYS.test(key)),
      );
      await updateCheckoutRefs(this.git, checkout.git, checkoutRefs);
      const repositories = [checkout.path, this.path];
      return { ...inherited, config, guardedConfig: withPushesDenied(config, repositories, checkout.git.env) };
    });
  }

  /** Fetches a branch and returns its tip. It comes from the remote, or from the checkout if the repo has no remote. */
  fetchBase({ remote, base, path }: Pick<RepoSpec, "remote" | "base" | "path">): Promise<string> {
    const tracking = `refs/remotes/${remote ?? "checkout"}/${base}`;
    // Even a partial clone must fetch all objects of new commits, or it could not deliver them to the checkout.
    const flags = ["--no-filter", "--no-write-fetch-head", "--no-recurse-submodules", "--no-prune", "--quiet"];
    return this.queues.maintenance.add(async () => {
      const unchanged = remote ? undefined : this.#unchangedTip(join(path, ".git"), base, tracking);
      if (unchanged) return unchanged;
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

  /** The tip of a branch of the checkout, if its ref files show that a fetch would bring nothing. */
  #unchangedTip(checkoutGitFolder: string, branch: string, tracking: string): string | undefined {
    const tip = readRef(checkoutGitFolder, `refs/heads/${branch}`);
    return tip === readRef(this.path, tracking) ? tip : undefined;
  }

  /** Caches an answer that depends only on these commits. It is not cached if one of them is given by a name. */
  async cached<T extends string | undefined>(
    name: string,
    commits: string[],
    read: () => Promise<T>,
  ): Promise<string | T> {
    if (!commits.every((commit) => FULL_HASH.test(commit))) return read();
    const key = [name, ...commits].join(" ");
    const known = this.#cache.get(key) ?? (await read());
    if (known !== undefined && known.length <= MAX_ENTRY_LENGTH) this.#cache.set(key, known);
    return known;
  }

  /** Records a tree that the caller already knows, so that `treeOf` need not start git. */
  cacheTree(commit: string, tree: string): void {
    this.#cache.set(`tree ${commit}`, tree);
  }

  treeOf(commit: string): Promise<string> {
    return this.cached("tree", [commit], () => this.git.read(["rev-parse", `${commit}^{tree}`]));
  }

  /** The files at a commit. They are cached, since the launch and several later steps read the same manifests. */
  async rootAt(commit: string): Promise<Root> {
    const listing = await this.cached("root", [commit], () => this.git.read(["ls-tree", "--name-only", "-z", commit]));
    const files = listing.split("\0").filter(Boolean);
    const read = (file: string) => this.cached(`root/${file}`, [commit], () => this.readFile(commit, file));
    const listAll = () => this.git.read(["ls-tree", "-r", "--name-only", "-z", commit]);
    return {
      files,
      read: async (file) => (files.includes(file.replace(/\/.*/s, "")) ? read(file) : undefined),
      paths: async () => (await this.cached("paths", [commit], listAll)).split("\0").filter(Boolean),
    };
  }

  /** All folders at a commit, without submodules. */
  async foldersAt(commit: string): Promise<string[]> {
    const listing = await this.cached("folders", [commit], () => this.git.read(["ls-tree", "-r", "-d", "-z", commit]));
    return listing.split("\0").flatMap((entry) => entry.match(/^\d+ tree \w+\t(.+)$/s)?.[1] ?? []);
  }

  /** Saves a commit under a ref that includes its hash, and so is never overwritten. */
  async keep(prefix: string, commit: string): Promise<Saved> {
    const ref = `refs/candyland/${prefix}/${commit.slice(0, 12)}`;
    await this.git.read(["update-ref", ref, commit]);
    return { ref, commit };
  }

  /** The file's text at a commit, if it is there. */
  async readFile(commit: string, file: string): Promise<string | undefined> {
    return (await this.git.readIfAny(["cat-file", "blob", `${commit}:${file}`], NO_SUCH_FILE))?.replace(/^\uFEFF/, "");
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
