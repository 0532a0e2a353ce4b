import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Checker } from "./checks/checker.ts";
import { type Moment, type Notify, watchCheckouts } from "./clone/checkout/checkout-watch.ts";
import { type ClonedRepo, repoNamed } from "./clone/cloned-repo.ts";
import type { Clones } from "./clone/clones.ts";
import { digestOf } from "./digest.ts";
import type { Committed } from "./git/working-commits.ts";
import { LinkedRepos } from "./links/linked-repos.ts";
import { withIndirect } from "./links/links.ts";
import type { RepoChange } from "./proofs/repo-change.ts";
import { Repo } from "./repo.ts";
import type { RepoStates, WorkspaceContents } from "./repo-states.ts";
import { type EditLayout, EditWorkspace } from "./worktrees/edit-workspace.ts";
import { ReadOnlyWorkspace } from "./worktrees/read-only-workspace.ts";

export type { Checker, Committed, EditWorkspace, ReadOnlyWorkspace, Repo, RepoChange };

export interface UnreleasedLibrary {
  repo: string;
  commit: string;
}

interface WorkspacesOptions {
  repos: ClonedRepo[];
  /** The work's own folder. */
  folder: string;
  clones: Clones;
  notify: Notify;
}

/** The repos and worktrees of one piece of work. A flow reaches git and the file system only through this class. */
export class Workspaces {
  readonly repos: Repo[];
  readonly #linked: LinkedRepos;

  constructor(private readonly options: WorkspacesOptions) {
    this.repos = options.repos.map((repo) => new Repo(repo));
    this.#linked = new LinkedRepos(options.repos);
  }

  repo(name: string): Repo {
    return repoNamed(this.repos, name);
  }

  /**
   * The repo with its libraries as they are in `states`, for whatever runs its code: set-up, checks, proofs and hooks.
   * `beforeWork` gives it the libraries without this work's changes.
   */
  async linked(name: string, states: RepoStates, { beforeWork = false } = {}): Promise<Repo> {
    const linked = await this.#linked.at(name, states);
    return new Repo(beforeWork ? linked.beforeWork : linked);
  }

  /** The repo as it was before this work, with its libraries, for the trial of the base. No flow calls it. */
  async forTrial(name: string, states: RepoStates): Promise<ClonedRepo> {
    return (await this.#linked.at(name, states)).beforeWork;
  }

  /** The changed libraries that a repo is linked to in `states`, directly or through another. */
  async unreleasedLibraries(name: string, states: RepoStates): Promise<UnreleasedLibrary[]> {
    const { links } = await this.#linked.at(name, states);
    const unreleased = withIndirect(links.head).filter(({ isUnreleased }) => isUnreleased);
    return unreleased.map(({ repo, commit }) => ({ repo, commit }));
  }

  forEditing(layout: EditLayout): EditWorkspace {
    return new EditWorkspace(this.#linked, this.options.folder, layout);
  }

  /** `key` distinguishes this workspace from the work's other read-only ones. */
  forReading(key: string, contents: WorkspaceContents): ReadOnlyWorkspace {
    return new ReadOnlyWorkspace(this.#linked, this.options.folder, key, contents);
  }

  /** Backs up the user's uncommitted edits before an agent starts, and notifies the user if any have changed since. */
  watchCheckouts(moment: Moment): Promise<void> {
    return watchCheckouts(this.options.repos, moment, this.options.notify);
  }

  /** Runs `task` under the lock for branches that several pieces of work write to. */
  withBranchLock<T>(task: () => Promise<T>): Promise<T> {
    return this.options.clones.branchLock.add(task);
  }

  /** The folder for text that is too long to include in a brief. */
  async attachmentsFolder(): Promise<string> {
    const folder = join(this.options.folder, "diffs");
    await mkdir(folder, { recursive: true });
    return folder;
  }

  /** Writes a file to the attachments folder, and returns its path. */
  async attach(name: string, text: string): Promise<string> {
    const file = join(await this.attachmentsFolder(), name);
    await writeFile(file, text);
    return file;
  }

  attachLog(output: string): Promise<string> {
    return this.attach(`${digestOf(output).slice(0, 12)}.log`, output);
  }
}
