import { rmdir } from "node:fs/promises";
import { join } from "node:path";
import { together } from "../../together.ts";
import { type ClonedRepo, repoNamed } from "../clone/cloned-repo.ts";
import { digestOf } from "../digest.ts";
import type { RepoInBrief } from "../links/brief-notes.ts";
import type { LinkedRepos } from "../links/linked-repos.ts";
import { type RepoStates, stateOf, type WorkspaceContents, withRepoState } from "../repo-states.ts";

/** One worktree of each repo, for agents that only read. Changes made in them are discarded. */
export class ReadOnlyWorkspace {
  readonly #slot: string;
  readonly #heads = new Map<string, string>();

  constructor(
    private readonly repos: LinkedRepos,
    private readonly folder: string,
    key: string,
    readonly contents: WorkspaceContents,
  ) {
    // The slot depends on the contents, so that a worktree left from before a restart never shows the wrong commits.
    this.#slot = `view-${digestOf(key, contents).slice(0, 10)}`;
  }

  /** Creates the worktrees, or undoes what an earlier agent did in them, and returns their paths. */
  async open(): Promise<{ cwd: string; repos: RepoInBrief[] }> {
    const opened = await together(this.repos.all.map(async (repo) => ({ repo, path: await this.#openAfresh(repo) })));
    const repos = await together(
      opened.map(async ({ repo, path }) =>
        this.repos.describe(await this.repos.at(repo.name, this.states), path, "read"),
      ),
    );
    return { cwd: repos[0]?.path ?? this.folder, repos };
  }

  /** The states with the commits that the worktrees were opened at. */
  get states(): RepoStates {
    return [...this.#heads].reduce((all, [repo, head]) => withRepoState(all, repo, { head }), this.contents.states);
  }

  /** A repo's head with `contents.extraCommits` merged in. */
  async mergedHead(repo: string): Promise<string> {
    return (await this.#checkOut(repo)).worktree.head();
  }

  async path(repo: string): Promise<string> {
    return (await this.#checkOut(repo)).worktree.path;
  }

  /** The commit that a repo's worktree was opened at, whatever its agent has checked out since. */
  head(repo: string): string {
    const head = this.#heads.get(repo);
    if (!head) throw new Error(`no worktree of ${repo} is open at ${this.#slot}`);
    return head;
  }

  /** The commits of `contents.extraCommits` that could not be merged. */
  async conflictingCommits(repo: string): Promise<string[]> {
    return (await this.#checkOut(repo)).conflicting;
  }

  /** Saves the files of a repo's worktree to a ref. */
  async save(repo: string): Promise<{ commit: string; conflicting: string[] }> {
    const { worktree, conflicting } = await this.#checkOut(repo);
    return { commit: (await worktree.save()).commit, conflicting };
  }

  async dispose(): Promise<void> {
    await together(this.repos.all.map((repo) => repo.discard(this.#slot)));
    // A long quest would otherwise collect an empty folder for each agent. A folder that is not empty is deleted when
    // the work ends.
    await rmdir(join(this.folder, this.#slot)).catch(() => {});
  }

  async #openAfresh(repo: ClonedRepo): Promise<string> {
    const { head } = stateOf(this.contents.states, repo.name);
    if (repo.hasWorktree(this.#slot)) await (await repo.worktree(this.#slot, head)).reset(head);
    const { worktree } = await this.#checkOut(repo.name);
    this.#heads.set(repo.name, await worktree.head());
    return worktree.path;
  }

  async #checkOut(name: string) {
    const { states, extraCommits = [] } = this.contents;
    const worktree = await repoNamed(this.repos.all, name).worktree(this.#slot, stateOf(states, name).head);
    const extra = extraCommits.filter(({ repo }) => repo === name).map(({ commit }) => commit);
    return { worktree, conflicting: await worktree.mergeForReading(extra) };
  }
}
