import type { Clone } from "../clone/clone.ts";
import { type Commit, commitsBetween } from "./reading/commit-log.ts";
import { looseCommit } from "./reading/loose-objects.ts";

/** Reads the commits of one clone, and makes the unpublished commits that merges need. */
export class Commits {
  constructor(private readonly clone: Clone) {}

  treeOf(commit: string): Promise<string> {
    return this.clone.treeOf(commit);
  }

  async haveSameFiles(a: string, b: string): Promise<boolean> {
    return (await this.treeOf(a)) === (await this.treeOf(b));
  }

  /** Whether `ancestor` is in the history of `commit`. */
  async contains(commit: string, ancestor: string): Promise<boolean> {
    if (this.#isChildOf(commit, ancestor)) return true;
    const isAncestor = () => this.clone.git.succeeds(["merge-base", "--is-ancestor", ancestor, commit]).then(String);
    return (await this.clone.cached("contains", [commit, ancestor], isAncestor)) === "true";
  }

  /** Whether it shows without starting git that `commit` was made right on `parent`. */
  #isChildOf(commit: string, parent: string): boolean {
    return looseCommit(this.clone.path, commit)?.parents.includes(parent) ?? false;
  }

  /** Like `contains`, but a commit that was cherry-picked or rebased counts too. */
  async containsChangeOf(commit: string, other: string): Promise<boolean> {
    // git prints a plus before each commit whose change is missing.
    const { code, stdout } = await this.clone.git.tryRun(["cherry", commit, other]);
    return code === 0 && !/^\+/m.test(stdout);
  }

  /** The commit at which `head` branched from `base`. Throws if they are unrelated. */
  forkPoint(base: string, head: string): Promise<string> {
    return this.clone.git.read(["merge-base", base, head]);
  }

  commonAncestor(a: string, b: string): Promise<string | undefined> {
    return this.clone.git.readIfAny(["merge-base", a, b]);
  }

  /** The commits that `to` contains and none of `from` does, oldest first. */
  between(from: string[], to: string): Promise<Commit[]> {
    return commitsBetween(this.clone.git, from, to);
  }

  async messageOf(commit: string): Promise<string> {
    const [own] = await this.between([`${commit}^@`], commit);
    return own?.message.trim() ?? "";
  }

  /** Who new commits are by, as `Name <address>`. */
  async author(): Promise<string> {
    return (await this.clone.git.read(["var", "GIT_AUTHOR_IDENT"])).replace(/(?<=>)[^>]*$/, "");
  }

  async readFile(commit: string, file: string): Promise<string | undefined> {
    return (await this.clone.rootAt(commit)).read(file);
  }

  /** The files that differ between two commits. */
  async changes(from: string, to: string): Promise<FileChange[]> {
    return (await this.blobChanges(from, to)).map(({ status, file }) => ({ status, file }));
  }

  async blobChanges(from: string, to: string): Promise<BlobChange[]> {
    const list = () => this.clone.git.read(diffTree("--raw", "--no-renames", "-z", from, to));
    const raw = await this.clone.cachedDiff("raw", [from, to], list);
    return [...raw.matchAll(RAW_CHANGE)].map(({ groups }) => groups as BlobChange);
  }

  async patch(from: string, to: string, { binary = false } = {}): Promise<{ patch: string; truncated: boolean }> {
    const { clone } = this;
    const args = diffTree("--patch", "--find-renames", ...(binary ? ["--binary"] : []), from, to);
    // A patch that was cut is far too long to be cached.
    let truncated = false;
    const patch = await clone.cachedDiff(binary ? "binary-patch" : "patch", [from, to], async () => {
      const result = await clone.git.tryRun(args);
      if (result.code !== 0) throw clone.git.failure(args, result);
      truncated = result.truncated;
      return result.stdout;
    });
    return { patch, truncated };
  }

  stat(from: string, to: string): Promise<string> {
    const args = diffTree("--stat=120", "--stat-count=200", "--find-renames", from, to);
    return this.clone.cachedDiff("stat", [from, to], () => this.clone.git.read(args));
  }

  /** The lines that contain one of the values, in any file of these commits. A value must not span lines. */
  async linesWith(values: string[], commits: string[]): Promise<string> {
    // The values are passed on stdin, since any user of the machine can read a command's arguments.
    const search = ["grep", "-I", "-h", "--no-color", "--no-recurse-submodules", "-F", "-f", "-", ...commits, "--"];
    return (await this.clone.git.tryRun(search, { input: values.join("\n") })).stdout;
  }

  /** Makes an unsigned commit that has the files of `commit` and the given parents. */
  withParents(commit: string, parents: string[], message: string): Promise<string> {
    const flags = ["--no-gpg-sign", "-m", message, ...parents.flatMap((parent) => ["-p", parent])];
    return this.clone.git.read(["commit-tree", ...flags, `${commit}^{tree}`]);
  }

  /**
   * The commit to merge into work that was built on `before`, now that the branch is at `now`. If the branch was
   * rewritten, merging `now` itself would treat what the rewrite removed as the work's own change, and bring it back.
   */
  async commitToMerge(before: string, now: string): Promise<string> {
    if (await this.contains(now, before)) return now;
    return this.withParents(now, [before, now], `The rewritten branch at ${now}`);
  }

  /**
   * Merges two commits without a worktree, and returns the result. Returns undefined if both sides changed the same
   * file, since a merge driver could then give another result in a worktree, and also if git is older than 2.38.
   */
  async merge(ours: string, theirs: string, message: string): Promise<string | undefined> {
    const { clone } = this;
    if (this.#isChildOf(theirs, ours)) return theirs;
    const output = await clone.git.readIfAny(["merge-tree", "--write-tree", "--messages", ours, theirs], MERGE_REFUSED);
    // Any line after the tree reports a file whose contents were merged.
    const tree = output?.trim().match(/^[\da-f]+$/)?.[0];
    if (!tree) return undefined;

    // If one side contains the other, it has the merge's tree. Comparing trees first usually saves the ancestry check.
    if (tree === (await clone.treeOf(ours)) && (await this.contains(ours, theirs))) return ours;
    if (tree === (await clone.treeOf(theirs)) && (await this.contains(theirs, ours))) return theirs;
    return clone.git.read(["commit-tree", "-p", ours, "-p", theirs, tree], { input: `${message}\n` });
  }

  /** The files of a merge of two commits, with markers where they conflict. Undefined if git is older than 2.38. */
  async mergedTree(ours: string, theirs: string): Promise<string | undefined> {
    const { git } = this.clone;
    const args = ["merge-tree", "--write-tree", "--no-messages", ours, theirs];
    const result = await git.tryRun(args);
    if (MERGE_REFUSED.test(result.stderr)) return undefined;
    const tree = result.stdout.match(/^[\da-f]+$/m)?.[0];
    if (!tree) throw git.failure(args, result);
    return tree;
  }
}

interface FileChange {
  /** git's status letter: `A` for added, `M` for modified, `D` for deleted and `T` for a changed type. */
  status: string;
  file: string;
}

/** `mode` is the new one. The id of a side that lacks the file is all zeros. */
type BlobChange = Record<keyof FileChange | "mode" | "before" | "after", string>;

const RAW_CHANGE = /:\d+ (?<mode>\d+) (?<before>\w+) (?<after>\w+) (?<status>\w)\0(?<file>[^\0]+)\0/g;

const MERGE_REFUSED = /^usage: git merge-tree|^fatal: (unknown rev --write-tree|refusing to merge unrelated)/m;

/** Uses plumbing, so that the user's settings (colour, prefixes, an external diff tool) do not change the output. */
const diffTree = (...args: string[]) => [
  "-c",
  "core.quotePath=false",
  "diff-tree",
  "-r",
  "--ignore-submodules=none",
  ...args,
];
