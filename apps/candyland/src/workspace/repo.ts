import type { CheckResult } from "@candyland/contracts";
import type { Redactor } from "../config/secrets/redactor.ts";
import type { RepoSpec } from "../config/settings/spec.ts";
import { Checker, type CheckMode, type CheckStore } from "./checks/checker.ts";
import { runsAnyTest } from "./checks/test-commands.ts";
import { unpublishableIn } from "./checks/unpublishable.ts";
import { untestedFiles } from "./checks/untested.ts";
import type { ClonedRepo } from "./clone/cloned-repo.ts";
import { discoverChecks } from "./discovery/discover.ts";
import { filesMentioning } from "./discovery/mentions.ts";
import { checksOfRemovedProjects, type Selection, selectChecks } from "./discovery/selection.ts";
import { type BranchTips, localBranches, remoteBranches } from "./git/branch-names.ts";
import { Branches } from "./git/branches.ts";
import { Commits } from "./git/commits.ts";
import { type Objection, type Push, prePushObjection } from "./git/publishing/pre-push.ts";
import { cherryPick, type Squash, type Squashed, squash } from "./git/publishing/publishable-commits.ts";
import { requireSigning } from "./git/publishing/signing.ts";
import { ChangedCode } from "./proofs/changed-code.ts";
import type { ProofStore } from "./proofs/prover.ts";
import { RepoChange } from "./proofs/repo-change.ts";
import type { RepoState } from "./repo-states.ts";
import { packIfDue } from "./storage/packing.ts";
import { TakeoverBranch } from "./takeover/takeover-branch.ts";
import { recall } from "./trial/remembered.ts";

/** The operations on one repository that are available to a flow. */
export class Repo {
  readonly name: string;
  readonly spec: RepoSpec;
  readonly commits: Commits;
  readonly branches: Branches;

  constructor(private readonly cloned: ClonedRepo) {
    this.name = cloned.name;
    this.spec = cloned.spec;
    this.commits = new Commits(cloned.clone);
    this.branches = new Branches(cloned);
  }

  checker(results: CheckStore, mode: CheckMode): Checker {
    return new Checker(this.cloned, results, mode);
  }

  /** What lies between the base and the head of `state`, and the means to test it. */
  async change(state: RepoState, store: ProofStore): Promise<RepoChange> {
    return new RepoChange(this.cloned, await ChangedCode.read(this.cloned, state), store);
  }

  async discoverChecks(commit: string, { isForWorker = false } = {}): Promise<string[]> {
    const env = isForWorker ? undefined : this.cloned.context.git.env;
    return discoverChecks(await this.cloned.clone.rootAt(commit), env);
  }

  /** Whether each test is one that Candyland finds by itself, as those are that `detritus init` writes. */
  async hasOnlyFoundChecks({ base, checks }: RepoState): Promise<boolean> {
    const found = [...(await this.discoverChecks(base)), ...(recall(this.cloned.clone).proposal?.checks ?? [])];
    const others = checks.filter((command) => !found.includes(command));
    return !(await runsAnyTest(others, await this.cloned.clone.rootAt(base)));
  }

  /** Those of the discovered checks that the change from the base to the head calls for. */
  async selectChecks(state: RepoState, reach: Selection["reach"]): Promise<string[]> {
    const { base, head, checks } = state;
    const { clone } = this.cloned;
    const selected = await selectChecks({
      base: await clone.rootAt(base),
      commands: checks,
      files: (await this.commits.changes(base, head)).map(({ file }) => file),
      reach,
      filesMentioning: (names) => filesMentioning(clone, head, names),
    });
    const left = await this.remainingChecks({ ...state, checks: selected });
    return left.length === 0 && reach === "affected" ? this.remainingChecks(state) : left;
  }

  /** Those of the unnamed checks whose project is still there. A proposed one may run in a folder that set-up makes. */
  async remainingChecks({ base, head, checks }: RepoState): Promise<string[]> {
    if (this.spec.proposed.includes("checks")) return checks;
    const { clone } = this.cloned;
    const removed = await checksOfRemovedProjects(checks, await clone.rootAt(base), await clone.rootAt(head));
    return checks.filter((command) => !removed.includes(command));
  }

  async runsAnyTest({ head, checks }: RepoState): Promise<boolean> {
    return runsAnyTest(checks, await this.cloned.clone.rootAt(head));
  }

  /** The changed files that no test ran on. `areNamed` says whether the user named the checks. */
  async untestedFiles({ base, head }: RepoState, results: CheckResult[], areNamed: boolean): Promise<string[]> {
    const files = (await this.commits.changes(base, head)).map(({ file }) => file);
    const { clone } = this.cloned;
    return untestedFiles({ root: await clone.rootAt(head), base: await clone.rootAt(base), files, results, areNamed });
  }

  /** Describes what `commit` adds to `parents` that must never be published, with instructions for the agent. */
  unpublishableIn(commit: string, parents: string[], redactor: Redactor, usersFiles: string[]): Promise<string[]> {
    return unpublishableIn(this.cloned, commit, parents, redactor, usersFiles);
  }

  /** If the repo signs its commits, throws unless signing works without a prompt. */
  requireSigning(commit: string): Promise<void> {
    return requireSigning(this.cloned, commit);
  }

  branchTips(where: "remote" | "checkout"): Promise<BranchTips> {
    return where === "remote" ? remoteBranches(this.cloned) : localBranches(this.cloned.checkout);
  }

  takeoverBranch(runId: string): TakeoverBranch {
    return new TakeoverBranch(this.cloned, runId);
  }

  /** Makes the commit to publish, with the repo's hooks and signing. */
  squash(request: Squash): Promise<Squashed> {
    return squash(this.cloned, request);
  }

  prePushObjection(push: Push, base: string): Promise<Objection | undefined> {
    return prePushObjection(this.cloned, push, base);
  }

  /** Cherry-picks `from..to` onto `onto`, stopping at the first commit that does not apply. Returns the new head. */
  cherryPick(from: string, to: string, onto: string): Promise<string> {
    return cherryPick(this.cloned, from, to, onto);
  }

  /** Saves a commit under a ref of this work that is never overwritten. */
  async keep(label: string, commit: string): Promise<void> {
    await this.cloned.clone.keep(`${this.cloned.context.workId}/${label}`, commit);
  }

  /** Keeps the number of files in the clone small, and changes nothing that git reads. */
  packObjects(): Promise<void> {
    return packIfDue(this.cloned.clone);
  }

  /** Saves or releases the worktree at `slot`. `save` returns nothing if the worktree still equals `start`. */
  worktreeAt(slot: string, start: string | null) {
    return {
      exists: () => this.cloned.hasWorktree(slot),
      save: () => this.cloned.save(slot, start),
      dispose: () => this.cloned.discard(slot),
    };
  }
}
