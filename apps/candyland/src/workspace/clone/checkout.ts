import { existsSync, realpathSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { Blocked, Refusal } from "../../errors.ts";
import { LOCAL_TRANSPORT } from "../git/config.ts";
import { type Git, outputOf } from "../git/git.ts";

import { readRef } from "../git/ref-files.ts";

const NO_IDENTITY = /identity unknown|auto-detection is disabled|empty ident name|only of disallowed characters/;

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
    const found = await here.tryRun(["rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"]);
    const [path, gitDir] = found.stdout.split("\n");
    if (found.code !== 0 || !path || !gitDir) {
      const isPlainFolder = /not a git repository/i.test(found.stderr);
      throw refuse(
        "not-a-repo",
        isPlainFolder ? `${folder} is not a git repository.` : `${folder}: ${outputOf(found)}`,
      );
    }
    if (!(await here.read(["rev-list", "--max-count=1", "--all"]))) {
      throw refuse("no-commits", `${path} has no commits yet. Make a first commit, then try again.`);
    }
    return { path: realpathSync(path), gitDir: realpathSync(gitDir) };
  }

  async requireIdentity(): Promise<void> {
    for (const ident of ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"]) {
      if (await this.git.readIfAny(["-c", "user.useConfigOnly=true", "var", ident], NO_IDENTITY)) continue;
      const command = 'git config --global user.name "Your Name" && git config --global user.email you@example.com';
      throw refuse("no-git-identity", `git has no identity to commit with in ${this.path}. Run: ${command}`);
    }
  }

  /** The remote that work is fetched from and pushed to. */
  async chooseRemote(wanted: string | undefined): Promise<string | null> {
    const remotes = (await this.git.read(["remote"])).split("\n").filter(Boolean);
    if (wanted !== undefined && !remotes.includes(wanted)) {
      throw refuse("bad-setting", `remote: ${this.path} has no remote named ${wanted}.`);
    }
    if (wanted !== undefined || remotes.length < 2) return wanted ?? remotes[0] ?? null;
    const branch = await this.git.readIfAny(["branch", "--show-current"]);
    const [pushDefault, upstream] = await Promise.all(
      ["remote.pushDefault", `branch.${branch}.remote`].map((key) => this.git.readIfAny(["config", key])),
    );
    const preferred = [pushDefault, "origin", upstream];
    return preferred.find((name) => name !== undefined && remotes.includes(name)) ?? remotes[0] ?? null;
  }

  /** The URLs that a push to `remote` goes to, both after git's rewriting and as the user wrote them. */
  async pushUrls(remote: string): Promise<string[]> {
    const [rewritten, settings] = await Promise.all([
      this.git.readIfAny(["remote", "get-url", "--push", "--", remote], /No such remote/),
      this.git.settings(),
    ]);
    const written = (name: string) => settings.findLast(({ key }) => key === `remote.${remote}.${name}`)?.value;
    return [...new Set([rewritten, written("pushurl") ?? written("url")].filter((url) => url !== undefined))];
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
