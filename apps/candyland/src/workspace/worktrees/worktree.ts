import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import { Blocked } from "../../errors.ts";
import type { InSandbox } from "../../sandbox/worktree-sandbox.ts";
import type { Clone, Saved } from "../clone/clone.ts";
import { removeIn, replaceIn } from "../files/confined.ts";
import { readRegularText } from "../files/regular-file.ts";
import { replaceFile } from "../files/replace-file.ts";
import type { Git } from "../git/git.ts";
import { shareObjects, unsharedObjectsIn } from "../git/objects.ts";
import { readRef, refsOf } from "../git/reading/ref-files.ts";
import { runGitInSandbox } from "../git/sandboxed-git.ts";
import { unstageUntouchedFiles } from "../git/untouched-files.ts";
import { ownBranchOf, resetGitState } from "./git-folder.ts";
import { copyIndex } from "./reuse.ts";
import { gitFolderOf } from "./slots.ts";
import { statePathOf } from "./state-folder.ts";
import { checkOutSubmodules } from "./submodules.ts";

const SNAPSHOT_SUBJECT = "Unfinished work";

/** Snapshots are never delivered, so they need neither the user's identity nor their signature. */
const snapshotIdentity = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "Candyland"],
    [`GIT_${who}_EMAIL`, "candyland@localhost"],
  ]),
);

/** Copying this many objects takes about as long as starting a sandbox. */
const FEW_OBJECTS = 20;

/** One of Candyland's worktrees. `name` is `<work id>/<slot>`, which is the prefix of its saved refs. */
export class Worktree {
  /** It runs in the sandbox, since git obeys files that an agent can write. New objects are then copied to the clone. */
  readonly git: Git;
  readonly #gitWithoutSharing: Git;

  constructor(
    readonly name: string,
    git: Git,
    readonly gitFolder: string,
    readonly clone: Clone,
    readonly inSandbox: InSandbox,
  ) {
    this.git = git.runningWith((args, launch, runsHooks) => {
      this.#requireIntact();
      return runGitInSandbox(inSandbox, args, launch, runsHooks).finally(() => this.#shareObjects());
    });
    this.#gitWithoutSharing = git.runningWith((args, launch) => runGitInSandbox(inSandbox, args, launch, false));
  }

  /**
   * git writes an object again if it cannot touch the clone's copy, which is read-only in the sandbox. `git add` does
   * that for every file that was merely touched, so those duplicates are dropped and not copied.
   */
  async #shareObjects(): Promise<void> {
    const { gitFolder, clone } = this;
    if (unsharedObjectsIn(gitFolder, clone).length > FEW_OBJECTS)
      await this.#gitWithoutSharing.tryRun(["prune-packed", "--quiet"]);
    await shareObjects(gitFolder, clone);
  }

  /** Otherwise git would act on a repository above the folder, or on one that a link at this path points to. */
  #requireIntact(): void {
    if (gitFolderOf(this.path) === this.gitFolder) return;
    const remedy = "Move that folder away, then resume.";
    throw new Blocked("worktree-lost", `${this.path} is no longer Candyland's worktree, and may hold edits. ${remedy}`);
  }

  get workId(): string {
    return this.name.slice(0, this.name.indexOf("/"));
  }

  get path(): string {
    return this.git.cwd;
  }

  /** It is read from git's files where that is simple, which saves starting a sandbox. */
  async head(): Promise<string> {
    const { gitFolder, path } = this;
    const isOnOwnBranch = readRegularText(join(gitFolder, "HEAD")) === `ref: ${ownBranchOf(path)}\n`;
    const commit = isOnOwnBranch ? readRef(gitFolder, ownBranchOf(path)) : undefined;
    if (!commit) return this.git.read(["rev-parse", "HEAD"]);
    await this.#shareObjects();
    return commit;
  }

  /** Puts HEAD on a branch of this name, which only this worktree sees. The index, the files and any merge stay. */
  async switchTo(branch: string): Promise<void> {
    const ref = `refs/heads/${branch}`;
    const commit = await this.head();
    // A git that was killed may have left its lock.
    await removeIn(this.gitFolder, `${ref}.lock`);
    const isWritten = await replaceIn(this.gitFolder, ref, (file) => writeFile(file, `${commit}\n`));
    if (isWritten) replaceFile(join(this.gitFolder, "HEAD"), `ref: ${ref}\n`);
  }

  contains(commit: string): Promise<boolean> {
    return this.git.succeeds(["merge-base", "--is-ancestor", commit, "HEAD"]);
  }

  /**
   * Runs a command that reads the index, and runs no hook or filter. With the clone's settings in place of the
   * worktree's it needs no sandbox, which would take longer. An index that an agent has split can be read only inside.
   */
  readIndex(args: string[], env: Env = {}): Promise<string> {
    const { path, gitFolder, clone } = this;
    this.#requireIntact();
    const place = { GIT_WORK_TREE: path, GIT_INDEX_FILE: join(gitFolder, "index"), GIT_NO_LAZY_FETCH: "1" };
    return clone.git.read(args, { env: { ...place, ...env } }).catch(() => this.git.read(args, { env }));
  }

  async listFiles(...flags: string[]): Promise<string[]> {
    const excludes = `core.excludesFile=${statePathOf(this.gitFolder, "excludes")}`;
    return (await this.readIndex(["-c", excludes, "ls-files", "-z", ...flags])).split("\0").filter(Boolean);
  }

  get isMerging(): boolean {
    return existsSync(join(this.gitFolder, "MERGE_HEAD"));
  }

  async isClean(): Promise<boolean> {
    const status = ["status", "--porcelain", "--untracked-files=normal", "--ignore-submodules=none"];
    return (await this.git.read(status)) === "";
  }

  /** Whether there is nothing to save: no commit since `start`, no edit and no stash. */
  async isUnchangedSince(start: string): Promise<boolean> {
    return (await this.head()) === start && !this.#stash() && this.isClean();
  }

  #stash(): string | undefined {
    return refsOf(this.gitFolder, ["refs/"]).get("refs/stash");
  }

  /**
   * Makes a commit of the current files, without changing the index or HEAD. Returns HEAD if nothing has changed, and
   * an earlier snapshot if that has been saved with the same files and parent.
   */
  async snapshot(): Promise<string> {
    const index = join(this.gitFolder, `snapshot-${randomUUID()}`);
    const env = { GIT_INDEX_FILE: index };
    copyIndex(join(this.gitFolder, "index"), index);
    try {
      const add = ["add", "--all", "--ignore-errors"];
      const added = await this.git.tryRun(add, { env, config: [["core.safecrlf", "false"]] });
      if (added.code !== 0 && !/does not have a commit checked out/.test(added.stderr))
        throw this.git.failure(add, added);
      const head = await this.head();
      await unstageUntouchedFiles(this, head, env);
      const tree = await this.git.read(["write-tree"], { env });
      if (tree === (await this.clone.treeOf(head))) return head;
      const commit = ["commit-tree", "--no-gpg-sign", "-p", head, "-m", SNAPSHOT_SUBJECT, tree];
      return (await this.#savedSnapshot(tree, head)) ?? (await this.clone.git.read(commit, { env: snapshotIdentity }));
    } finally {
      await rm(index, { force: true });
    }
  }

  async #savedSnapshot(tree: string, parent: string): Promise<string | undefined> {
    const prefix = `refs/candyland/${this.name}/`;
    if (refsOf(this.clone.path, [prefix]).size === 0) return undefined;
    const format = "--format=%(objectname) %(tree) %(parent) %(subject)";
    const saved = (await this.clone.git.read(["for-each-ref", format, prefix])).split("\n");
    return saved.find((line) => line.endsWith(` ${tree} ${parent} ${SNAPSHOT_SUBJECT}`))?.split(" ")[0];
  }

  /** Saves the current files, and the latest stash if there is one, under refs that are never overwritten. */
  async save(): Promise<Saved> {
    const snapshot = await this.snapshot();
    const stash = this.#stash();
    if (stash) await this.clone.keep(`${this.name}/stash`, stash);
    return this.keep(snapshot);
  }

  keep(commit: string): Promise<Saved> {
    return this.clone.keep(this.name, commit);
  }

  /** Resets the files and git's state to `commit`. Ignored files, such as installed dependencies, stay. */
  async reset(commit: string): Promise<void> {
    await this.checkOut(commit);
    await this.clean();
    await this.resetGitState(await this.head());
  }

  /** Points HEAD at `commit`, and removes any earlier stash, refs and unfinished git operation. */
  resetGitState(commit: string): Promise<void> {
    return resetGitState(this, this.workId, commit);
  }

  /** Resets the tracked files to `commit`. */
  async checkOut(commit: string): Promise<void> {
    await this.git.read(["reset", "--hard", "--quiet", commit, "--"]);
    await this.updateSubmodules();
  }

  /** Deletes the files that are neither tracked nor ignored. */
  async clean(): Promise<void> {
    await this.git.read(["clean", "-ffdq"]);
  }

  async updateSubmodules(): Promise<void> {
    if (existsSync(join(this.path, ".gitmodules"))) await checkOutSubmodules(this.git, this.clone);
  }

  /** Starts a merge and leaves it uncommitted, unless it is a fast-forward. Returns the files in conflict. */
  async merge(commit: string): Promise<string[]> {
    const args = ["merge", "--no-commit", "--ff", "--no-autostash", "--no-verify-signatures", commit];
    const result = await this.git.tryRun(args, { runsHooks: true });
    const conflicts =
      result.code === 0 ? [] : await this.git.list(["diff-files", "--name-only", "--diff-filter=U", "-z"]);
    if (result.code !== 0 && conflicts.length === 0) throw this.git.failure(args, result);
    // A submodule left at its old commit would be staged there, and undo that part of the merge.
    if (!conflicts.includes(".gitmodules")) await this.updateSubmodules();
    return conflicts;
  }

  /** Merges without hooks or signing, since the result is only read. Returns the commits that conflict. */
  async mergeForReading(commits: string[]): Promise<string[]> {
    const noHooks = ["-c", `core.hooksPath=${join(this.gitFolder, "no-hooks")}`];
    const merge = ["merge", "--ff", "--no-edit", "--no-gpg-sign", "--no-verify-signatures"];
    const conflicting: string[] = [];
    for (const commit of commits) {
      const { code } = await this.git.tryRun([...noHooks, ...merge, commit], { env: snapshotIdentity });
      if (code === 0) continue;
      conflicting.push(commit);
      await this.reset("HEAD");
    }
    return conflicting;
  }
}
