import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { together } from "../../together.ts";
import type { Saved } from "../clone/clone.ts";
import { type ClonedRepo, repoNamed } from "../clone/cloned-repo.ts";
import { Commits } from "../git/commits.ts";
import {
  COMMIT_HOOKS,
  type Committed,
  commitAll,
  MESSAGE_HOOKS,
  requireAcceptedBranch,
} from "../git/working-commits.ts";
import type { RepoInBrief } from "../links/brief-notes.ts";
import type { LinkedRepos } from "../links/linked-repos.ts";
import { restoreOriginals } from "../links/linked-setup.ts";
import { restoreLockfiles } from "../links/local-references.ts";
import { Repo } from "../repo.ts";
import { type RepoState, type RepoStates, stateOf, type WorkspaceContents, withRepoState } from "../repo-states.ts";
import { leftoversOf } from "../setup/leftovers.ts";
import { lockfileAt } from "../setup/lockfiles.ts";
import { runCommand } from "../setup/run-command.ts";
import { ReadOnlyWorkspace } from "./read-only-workspace.ts";
import { forbidReuse } from "./reuse.ts";
import type { Worktree } from "./worktree.ts";

export interface EditLayout {
  /** The repo that is edited. */
  repoName: string;
  slot: string;
  /** The branch that the work is meant for, which is the one that hooks see. */
  branch: string;
  /** The work so far. The head of the edited repo is where the edits start. */
  contents: WorkspaceContents;
  /** Check commands that tasks added to the repo's own. */
  addedChecks: string[];
  taskId?: string;
}

/** A worktree in which agents edit one repo, together with read-only worktrees of the work's other repos. */
export class EditWorkspace {
  readonly repoName: string;
  readonly contents: WorkspaceContents;
  readonly addedChecks: string[];
  readonly taskId: string | undefined;
  /** The state of the edited repo. */
  readonly state: RepoState;
  /** The commit on which the edits are made. */
  readonly start: string;
  readonly #slot: string;
  readonly #branch: string;
  readonly #repo: ClonedRepo;
  readonly #others: ReadOnlyWorkspace;
  #statesSeen: Promise<RepoStates> | undefined;

  constructor(
    private readonly repos: LinkedRepos,
    folder: string,
    { repoName, slot, branch, contents, addedChecks, taskId }: EditLayout,
  ) {
    this.repoName = repoName;
    this.contents = contents;
    this.addedChecks = addedChecks;
    this.taskId = taskId;
    this.state = stateOf(contents.states, repoName);
    this.start = this.state.head;
    this.#slot = slot;
    this.#branch = branch;
    this.#repo = repoNamed(repos.all, repoName);
    this.#others = new ReadOnlyWorkspace(repos, folder, slot, contents);
  }

  /** Creates the worktrees, runs set-up, and returns their paths. */
  async open(): Promise<{ cwd: string; repos: RepoInBrief[] }> {
    const worktree = await this.#worktree();
    const linked = await this.#linked();
    // A failure is ignored here. If this work broke set-up, the checks report it and this agent can fix it.
    await linked.runSetup(worktree);
    // An agent may commit too.
    if (await linked.hasHook(...COMMIT_HOOKS)) await worktree.switchTo(this.#branch);
    const paths = this.repos.all.map(async ({ name }) =>
      name === this.repoName
        ? this.repos.describe(linked, worktree.path, "edit")
        : { name, path: await this.#others.path(name) },
    );
    return { cwd: worktree.path, repos: await together(paths) };
  }

  /** The edited repo, linked to its libraries as the agents of this workspace see them. */
  async linkedRepo(): Promise<Repo> {
    return new Repo(await this.#linked());
  }

  /** Opens the worktree for the user and returns its path. It is never reused, since an editor may keep it open. */
  async openForUser(): Promise<string> {
    const { cwd } = await this.open();
    await forbidReuse((await this.#worktree()).gitFolder);
    return cwd;
  }

  /** Resets the worktree to `start`. Any changes in it are saved to a ref first. */
  async reset(): Promise<void> {
    await this.#resetWorktree();
  }

  /** Makes a commit of the current files, without changing the index or HEAD. */
  async snapshot(): Promise<string> {
    return (await this.#worktree()).snapshot();
  }

  /** Like `snapshot`, but does not restore git's settings, so it is safe while an agent runs. Call `open` first. */
  async snapshotOpen(): Promise<string> {
    return this.#repo.openedWorktree(this.#slot).snapshot();
  }

  /** Commits all files, with the repo's hooks but for those that judge the message, which is never published. */
  async commit(message: string): Promise<Committed> {
    const worktree = await this.#worktree();
    const linked = await this.#linked();
    await restoreOriginals(linked.areaOf(worktree));
    await linked.runSetupForHooks(worktree, this.#branch);
    if (linked.links.head.length > 0) await restoreLockfiles(linked, worktree, this.start);
    const result = await linked.withoutHooks(worktree, MESSAGE_HOOKS, () => commitAll(worktree, message, this.start));
    if (result.kind === "rejected") await requireAcceptedBranch(linked, this.#branch, this.state.base, result.output);
    return result;
  }

  async contains(commit: string): Promise<boolean> {
    return (await this.#worktree()).contains(commit);
  }

  /** The given paths that exist as files. */
  async existingFiles(paths: string[]): Promise<string[]> {
    const worktree = await this.#worktree();
    return paths.filter((path) => statSync(join(worktree.path, path), { throwIfNoEntry: false })?.isFile());
  }

  /** The paths that agents and checks created and that git ignores, so that no commit would include them. */
  async ignoredPaths(): Promise<string[]> {
    const worktree = await this.#worktree();
    return leftoversOf(worktree, await worktree.head());
  }

  /**
   * Merges `commit` without a worktree, and returns the merge commit. Returns undefined if the merge needs a worktree,
   * or if this slot already has one, which would otherwise be left out of date.
   */
  async mergeWithoutWorktree(commit: string, message: string): Promise<string | undefined> {
    const { clone, context } = this.#repo;
    if (this.#repo.hasWorktree(this.#slot)) return undefined;
    const merged = await new Commits(clone).merge(this.start, commit, message);
    if (merged) await clone.keep(`${context.workId}/${this.#slot}`, merged);
    return merged;
  }

  /** Resets the worktree and starts a merge without committing it. If only lockfiles conflict, they are regenerated. */
  async startMerge(commit: string): Promise<{ conflicts: string[]; isResolved: boolean }> {
    const worktree = await this.#resetWorktree();
    const conflicts = await worktree.merge(commit);
    return { conflicts, isResolved: conflicts.every(lockfileAt) && (await this.#regenerate(worktree, conflicts)) };
  }

  /** Deletes those of `files` that `commit` lacks, and returns them. */
  async deleteAbsentFrom(commit: string, files: string[]): Promise<string[]> {
    const { git } = await this.#worktree();
    const kept = await git.list(["--literal-pathspecs", "ls-tree", "-r", "-z", "--name-only", commit, "--", ...files]);
    const absent = files.filter((file) => !kept.includes(file));
    if (absent.length > 0) await git.read(["--literal-pathspecs", "rm", "--force", "--quiet", "--", ...absent]);
    return absent;
  }

  async filesWithConflictMarkers(files: string[]): Promise<string[]> {
    if (files.length === 0) return [];
    const { git } = await this.#worktree();
    const args = ["--literal-pathspecs", "grep", "--no-color", "--untracked", "-lzE", "^(<{7}|>{7}) ", "--", ...files];
    return [...new Set((await git.readIfAny(args))?.split("\0").filter(Boolean))];
  }

  /** Saves a commit under a ref that is never overwritten. */
  async keep(commit: string): Promise<void> {
    await this.#repo.clone.keep(`${this.#repo.context.workId}/${this.#slot}`, commit);
  }

  /** Saves the worktree's files to a ref. Returns undefined if there is no worktree or it has not changed. */
  save(): Promise<Saved | undefined> {
    return this.#repo.save(this.#slot, this.start);
  }

  /** Releases the worktrees without saving them. */
  async dispose(): Promise<void> {
    await this.#repo.discard(this.#slot);
    await this.#others.dispose();
  }

  async #linked(): Promise<ClonedRepo> {
    if (!this.#repo.spec.links) return this.#repo;
    this.#statesSeen ??= this.#withExtraCommits();
    return this.repos.at(this.repoName, await this.#statesSeen);
  }

  async #withExtraCommits(): Promise<RepoStates> {
    let { states } = this.contents;
    for (const repo of new Set(this.contents.extraCommits?.map(({ repo }) => repo)))
      states = withRepoState(states, repo, { head: await this.#others.mergedHead(repo) });
    return states;
  }

  #worktree(): Promise<Worktree> {
    return this.#repo.worktree(this.#slot, this.start);
  }

  async #resetWorktree(): Promise<Worktree> {
    const worktree = await this.#worktree();
    if ((await worktree.head()) === this.start && (await worktree.isClean())) {
      await worktree.resetGitState(this.start);
    } else {
      await worktree.save();
      await worktree.reset(this.start);
    }
    return worktree;
  }

  /** Regenerates the conflicting lockfiles, and returns whether all of them succeeded. */
  async #regenerate(worktree: Worktree, lockfiles: string[]): Promise<boolean> {
    // Yarn otherwise refuses to write its lockfile when `CI` is set.
    const env = { YARN_ENABLE_IMMUTABLE_INSTALLS: "false" };
    for (const file of lockfiles) {
      const command = lockfileAt(file)?.regenerate;
      const kept = await worktree.git.tryRun(["--literal-pathspecs", "checkout", "--ours", "--", file]);
      if (!command || kept.code !== 0) return false;

      const folder = join(worktree.path, dirname(file));
      const { passed } = await runCommand(worktree, command, this.#repo.context.checkTimeoutMs, { cwd: folder, env });
      // Files that the command installed are not part of the merge.
      await worktree.clean();
      if (!passed) return false;
    }
    return true;
  }
}
