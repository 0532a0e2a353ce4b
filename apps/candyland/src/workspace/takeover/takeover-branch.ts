import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { Commits } from "../git/commits.ts";

/** It has no slash, so that no branch of the user's can be in its way. */
export const takeoverBranchOf = (runId: string): string => `takeover-${runId}`;

/** The branch of the user's checkout on which they take a run over. It only ever moves forward, so it loses no commit. */
export class TakeoverBranch {
  readonly name: string;

  constructor(
    private readonly repo: ClonedRepo,
    private readonly runId: string,
  ) {
    this.name = takeoverBranchOf(runId);
  }

  /** Fetches the branch into the clone and returns its tip. Undefined if there is no such branch. */
  async tip(): Promise<string | undefined> {
    const { checkout, clone, spec } = this.repo;
    if (!(await checkout.hasBranch(this.name))) return undefined;
    return clone.fetchBase({ ...spec, remote: null, base: this.name });
  }

  /** Whether any worktree of the user's repo is on the branch. */
  async isCheckedOut(): Promise<boolean> {
    const listing = await this.repo.checkout.git.read(["worktree", "list", "--porcelain"]);
    return listing.split("\n").includes(`branch refs/heads/${this.name}`);
  }

  /** A commit of `tree` that follows both `base` and the branch's `tip`. The agents' working commits are not in its history. */
  async commit(tree: string, base: string, tip: string | undefined): Promise<string> {
    const { clone } = this.repo;
    if (!tip && tree === (await clone.treeOf(base))) return base;
    const commits = new Commits(clone);
    const parents = tip ? [tip, ...((await commits.contains(tip, base)) ? [] : [base])] : [base];
    return commits.withParents(tree, parents, `The work of ${this.runId} so far`);
  }

  /** git refuses anything but a fast-forward, and a branch that is checked out. */
  async moveTo(commit: string): Promise<void> {
    const { checkout, clone } = this.repo;
    const { ref } = await clone.keep(`${this.runId}/takeover`, commit);
    await checkout.receiveBranch(clone.path, ref, this.name, false);
  }
}
