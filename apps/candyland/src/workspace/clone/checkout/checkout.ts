import { existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { Blocked, Refusal } from "../../../errors.ts";
import { LOCAL_TRANSPORT } from "../../git/config.ts";
import { type Git, outputOf } from "../../git/git.ts";

import { readRef } from "../../git/reading/ref-files.ts";

const refuse = (code: string, message: string) => new Refusal(code, message);

/** The user's own checkout. Candyland only reads it, except to write a delivered branch. */
export class Checkout {
  readonly git: Git;
  #ignored: Promise<string[]> | undefined;

  constructor(
    readonly path: string,
    git: Git,
  ) {
    // Otherwise `git status` would refresh the user's index.
    this.git = git.in(path, { GIT_OPTIONAL_LOCKS: "0" });
  }

  /** Finds the checkout that contains `folder`, which may be a subfolder or a linked worktree. */
  static async containing(folder: string, git: Git): Promise<{ path: string; gitDir: string }> {
    if (!isAbsolute(folder)) throw refuse("bad-folder", `${folder} is not an absolute path.`);
    if (!existsSync(folder) || !statSync(folder).isDirectory())
      throw refuse("bad-folder", `${folder} is not a folder.`);
    const here = git.in(folder);
    const questions = ["--show-toplevel", "--git-common-dir", "--revs-only", "HEAD"];
    const found = await here.tryRun(["rev-parse", "--path-format=absolute", ...questions]);
    const [path = "", gitDir, head] = found.stdout.split("\n");
    // A git that is too old prints the option that it does not know.
    if (found.code !== 0 || !isAbsolute(path) || !gitDir) {
      const isPlainFolder = /not a git repository/i.test(found.stderr);
      throw refuse(
        "not-a-repo",
        isPlainFolder ? `${folder} is not a git repository.` : `${folder}: ${outputOf(found)}`,
      );
    }
    if (!head && !(await here.read(["rev-list", "--max-count=1", "--all"]))) {
      throw refuse("no-commits", `${path} has no commits yet. Make a first commit, then try again.`);
    }
    return { path: realpathSync(path), gitDir: realpathSync(gitDir) };
  }

  async hasBranch(branch: string): Promise<boolean> {
    const ref = `refs/heads/${branch}`;
    const tip = readRef(join(this.path, ".git"), ref);
    return (tip ?? (await this.git.readIfAny(["rev-parse", "--verify", "--quiet", ref]))) !== undefined;
  }

  /** The lines of `git status --porcelain=v2`. */
  status(...flags: string[]): Promise<string[]> {
    // Git LFS would otherwise install its hooks when git runs its filter on a file.
    const noHooks = ["-c", "core.hooksPath=/dev/null"];
    return this.git.list([...noHooks, "status", "--porcelain=v2", "-z", "--no-renames", "--no-ahead-behind", ...flags]);
  }

  /** The paths that git ignores, in which a folder is one entry. They are read once, since each set-up asks. */
  ignoredPaths(): Promise<string[]> {
    const args = ["ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"];
    this.#ignored ??= this.git.list(args).catch((error) => {
      this.#ignored = undefined;
      throw error;
    });
    return this.#ignored;
  }

  /** Creates or fast-forwards the branch, or with `replace` overwrites it. Nothing else in the repository changes. */
  async receiveBranch(from: string, ref: string, branch: string, replace: boolean): Promise<void> {
    const quietly = ["--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--no-recurse-submodules", "--no-prune"];
    const args = ["fetch", ...quietly, "--", from, `${replace ? "+" : ""}${ref}:refs/heads/${branch}`];
    const result = await this.git.tryRun(args, { config: [LOCAL_TRANSPORT] });
    if (result.code === 0) return;
    throw new Blocked(
      "branch-refused",
      `The branch ${branch} could not be written to ${this.path}: ${outputOf(result)}\nFix that, then resume.`,
    );
  }
}
