import { refsDropped, type TraceLine } from "@candyland/contracts";
import { messageOf } from "../../errors.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { commitsBetween } from "../../workspace/git/reading/commit-log.ts";
import { openRepos, type RepoNeeds } from "../open-repos.ts";
import { envelope } from "./envelope.ts";

interface CommitRange {
  repo: string;
  taskId: string | null;
  from: string | null;
  to: string | null;
}

/** The commits of a piece of work, read from its clones. Each appears once, under the first range that holds it. */
export class CommitLines {
  readonly #emitted = new Set<string>();

  constructor(
    private readonly deps: RepoNeeds,
    private readonly work: WorkRow,
  ) {}

  /** Returns the files that the range touched, or null if it could not be read. */
  async *of({ repo, taskId, from, to }: CommitRange): AsyncGenerator<TraceLine, string[] | null> {
    if (!from || !to || from === to) return [];
    const commits = await this.#read(repo, from, to).catch(messageOf);
    if (typeof commits === "string") {
      yield { ...envelope(this.work, "gap", repo, ...(taskId ? [taskId] : [])), taskId, repo, why: commits };
      return null;
    }
    for (const commit of commits) {
      const line = { ...commit, ...envelope(this.work, "commit", repo, commit.commit), taskId, repo };
      if (!this.#emitted.has(line.id)) yield line;
      this.#emitted.add(line.id);
    }
    return [...new Set(commits.flatMap(({ touchedFiles }) => touchedFiles))].sort();
  }

  /** The work's result: a run's final commit, or for a campaign all that landed. */
  async *ofResult(): AsyncGenerator<TraceLine> {
    for (const { name, baseCommit, head, delivered } of this.deps.store.repos.ofWork(this.work.id)) {
      yield* this.of({ repo: name, taskId: null, from: baseCommit, to: delivered ?? head });
    }
  }

  async #read(repo: string, from: string, to: string) {
    if (this.work.refsDroppedAt) throw new Error(refsDropped(this.work.refsDroppedAt));
    const clone = openRepos(this.deps, this.work).repos.find(({ name }) => name === repo)?.clone;
    if (!clone) throw new Error(`${this.work.id} has no repo named ${repo}`);
    return commitsBetween(clone.git, [from], to);
  }
}
