import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { cp, rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { Blocked } from "../faults.ts";
import type { Clone } from "./clone.ts";
import { type Git, outputOf } from "./git.ts";

export interface Saved {
  ref: string;
  commit: string;
}

/** Snapshots are never delivered, so they need neither the user's identity nor their signature. */
const snapshotIdentity = Object.fromEntries(
  ["AUTHOR", "COMMITTER"].flatMap((who) => [
    [`GIT_${who}_NAME`, "Candyland"],
    [`GIT_${who}_EMAIL`, "candyland@localhost"],
  ]),
);

/** The folder in the clone where git keeps a worktree's index and HEAD. */
export function adminFolderOf(path: string): string | undefined {
  const link = join(path, ".git");
  const folder = existsSync(link) ? readFileSync(link, "utf8").match(/^gitdir: (.+)$/m)?.[1] : undefined;
  return folder && existsSync(resolve(path, folder)) ? resolve(path, folder) : undefined;
}

/** One of Candyland's worktrees. `name` is `<work id>/<place>`: its branch, and the stem of its saved refs. */
export class Worktree {
  constructor(
    readonly name: string,
    readonly git: Git,
    readonly adminFolder: string,
    private readonly clone: Clone,
  ) {}

  get path(): string {
    return this.git.cwd;
  }

  head(): Promise<string> {
    return this.git.read(["rev-parse", "HEAD"]);
  }

  holds(commit: string): Promise<boolean> {
    return this.git.holds(["merge-base", "--is-ancestor", commit, "HEAD"]);
  }

  async isClean(): Promise<boolean> {
    return (await this.git.read(["status", "--porcelain", "--untracked-files=normal"])) === "";
  }

  /** A commit of the files as they are, made without touching the index or HEAD. HEAD itself if nothing has changed. */
  async snapshot(): Promise<string> {
    const index = join(this.adminFolder, `snapshot-${randomUUID()}`);
    const env = { GIT_INDEX_FILE: index, ...snapshotIdentity };
    // git trusts an index's entries only if they are older than the index.
    if (existsSync(join(this.adminFolder, "index")))
      await cp(join(this.adminFolder, "index"), index, { preserveTimestamps: true });
    try {
      const add = ["add", "--all", "--ignore-errors"];
      const added = await this.git.attempt(add, { env, config: [["core.safecrlf", "false"]] });
      if (added.code !== 0 && !/does not have a commit checked out/.test(added.stderr))
        throw this.git.failure(add, added);
      const tree = await this.git.read(["write-tree"], { env });
      const [head = "", headTree] = (await this.git.read(["rev-parse", "HEAD", "HEAD^{tree}"])).split("\n");
      if (tree === headTree) return head;
      return await this.git.read(["commit-tree", "--no-gpg-sign", "-p", head, "-m", "Unfinished work", tree], { env });
    } finally {
      await rm(index, { force: true });
    }
  }

  /** Keeps the files as they are under a ref of their own, which nothing overwrites. */
  async save(): Promise<Saved> {
    return this.keep(await this.snapshot());
  }

  async keep(commit: string): Promise<Saved> {
    const ref = `refs/candyland/${this.name}/${commit.slice(0, 12)}`;
    await this.git.read(["update-ref", ref, commit]);
    return { ref, commit };
  }

  /** Makes the files those of `commit`. Ignored files, such as installed dependencies, stay. */
  async reset(commit: string): Promise<void> {
    await this.git.read(["reset", "--hard", "--quiet", commit, "--"]);
    await this.git.read(["clean", "-ffdq"]);
    await this.updateSubmodules();
  }

  async updateSubmodules(): Promise<void> {
    if (!existsSync(join(this.path, ".gitmodules"))) return;
    const args = ["submodule", "update", "--init", "--recursive", "--force", "--quiet"];
    const update = () => this.git.online(args, { config: [["include.path", this.clone.transportConfig]] });
    const result = await this.clone.queues.upkeep.add(update);
    if (result.code !== 0)
      throw new Blocked("setup-failed", `A submodule could not be checked out: ${outputOf(result)}`);
  }

  /** Starts a merge and leaves it uncommitted, unless it is a fast-forward. Returns the files in conflict. */
  async merge(commit: string, { squash = false } = {}): Promise<string[]> {
    const args = [
      "merge",
      squash ? "--squash" : "--no-commit",
      "--ff",
      "--no-autostash",
      "--no-verify-signatures",
      commit,
    ];
    const result = await this.git.attempt(args);
    const conflicts =
      result.code === 0 ? [] : await this.git.list(["diff-files", "--name-only", "--diff-filter=U", "-z"]);
    if (result.code !== 0 && conflicts.length === 0) throw this.git.failure(args, result);
    // A submodule left at its old commit would be staged there, and undo that part of the merge.
    if (!conflicts.includes(".gitmodules")) await this.updateSubmodules();
    return conflicts;
  }

  /** For a worktree that is thrown away: merges with no hook and no signature. Returns the commits that conflict. */
  async absorb(commits: string[]): Promise<string[]> {
    const noHooks = ["-c", `core.hooksPath=${join(this.adminFolder, "no-hooks")}`];
    const merge = ["merge", "--ff", "--no-edit", "--no-gpg-sign", "--no-verify-signatures"];
    const conflicting: string[] = [];
    for (const commit of commits) {
      const { code } = await this.git.attempt([...noHooks, ...merge, commit], { env: snapshotIdentity });
      if (code === 0) continue;
      conflicting.push(commit);
      await this.reset("HEAD");
    }
    return conflicting;
  }

  async filesWithConflictMarkers(files: string[]): Promise<string[]> {
    if (files.length === 0) return [];
    const args = ["--literal-pathspecs", "grep", "--no-color", "--untracked", "-lzE", "^(<{7}|>{7}) ", "--", ...files];
    return [...new Set((await this.git.readIfAny(args))?.split("\0").filter(Boolean))];
  }

  /** Deletes the worktree and its branch. Whatever matters must have been saved. */
  async remove(): Promise<void> {
    await this.clone.queues.upkeep.add(async () => {
      // The link goes first: a half-deleted folder must never pass for a worktree whose files were removed.
      // It goes in the same turn, since without it git would prune the admin folder and give its name to another.
      await rm(join(this.path, ".git"), { force: true });
      await rm(this.adminFolder, { recursive: true, force: true });
      await this.clone.git.read(["update-ref", "-d", `refs/heads/${this.name}`]);
    });
    await removeFolder(this.path);
  }
}

export const removeFolder = (path: string): Promise<void> => rm(path, { recursive: true, force: true, maxRetries: 3 });
