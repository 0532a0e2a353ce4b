import { blamesBranch, branchRefused } from "../../config/settings/branch-name.ts";
import { Blocked } from "../../errors.ts";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { setupStateOf } from "../setup/setup-state.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { type Git, outputOf } from "./git.ts";
import { type StagedChange, unstageUntouchedAmong, unstageUntouchedFiles } from "./untouched-files.ts";

export const MESSAGE_HOOKS = ["prepare-commit-msg", "commit-msg"];
export const COMMIT_HOOKS = ["pre-commit", ...MESSAGE_HOOKS, "post-commit"];

type Rejected = { kind: "rejected"; output: string };
export type Committed = { kind: "committed"; commit: string } | Rejected;

/**
 * Commits all files as a working commit, which is unsigned and never published. The repo's hooks run. If one fails, the
 * commit is tried once more, since the hook may have reformatted files. If an agent rewrote the history so that it no
 * longer contains `start`, the commit is made on top of `start`.
 */
export async function commitAll(worktree: Worktree, message: string, start: string): Promise<Committed> {
  const rejected = (await commitOnce(worktree, message, start)) && (await commitOnce(worktree, message, start));
  return rejected ?? { kind: "committed", commit: await worktree.head() };
}

/** Commits the index, unsigned and with the repo's hooks. If a hook fails, stages its changes and retries once. */
export async function commitStaged(worktree: Worktree, message: string): Promise<Committed> {
  const commit = () => runCommit(worktree, message, "--allow-empty");
  const rejected = (await commit()) && (await worktree.git.read(["add", "--update"]).then(commit));
  return rejected ?? { kind: "committed", commit: await worktree.head() };
}

/** No edit helps where the pre-commit hook blames the branch, and does so on `base` too, with nothing changed. */
export async function requireAcceptedBranch(repo: ClonedRepo, branch: string, base: string, output: string) {
  if (!blamesBranch(output, branch)) return;
  const onBase = await repo.beforeWork.inCleanWorktree(base, async (worktree) => {
    await repo.beforeWork.runSetupForHooks(worktree, branch);
    return repo.withoutHooks(worktree, MESSAGE_HOOKS, () => commitStaged(worktree, "Try the hooks"));
  });
  if (onBase.kind === "rejected" && blamesBranch(onBase.output, branch))
    throw branchRefused(repo.context.workId, branch, onBase.output);
}

async function commitOnce(worktree: Worktree, message: string, start: string): Promise<Rejected | undefined> {
  const { git } = worktree;
  const added = await git.tryRun(["add", "--all"]);
  if (added.code !== 0) {
    if (/no space left|quota/i.test(added.stderr)) throw git.failure(["add"], added);
    return { kind: "rejected", output: outputOf(added) };
  }
  let status = await readStatus(git);
  if (status.head !== start && !(await worktree.contains(start))) {
    await git.read(["reset", "--soft", start]);
    status = await readStatus(git);
  }
  const hasUnstaged = await (status.head === start
    ? unstageUntouchedAmong(worktree, status.changes)
    : unstageUntouchedFiles(worktree, start));
  if (hasUnstaged) status = await readStatus(git);
  const problems = await nestedRepoProblems(git, status);
  if (problems.length > 0) return { kind: "rejected", output: problems.join("\n") };
  if (worktree.isMerging) return runCommit(worktree, message);

  const copied = new Set(setupStateOf(worktree).copied);
  if (copied.size > 0) {
    await unstageCopies(git, copied, start);
    status = await readStatus(git);
  }
  return status.changes.some((change) => change.status !== ".") ? runCommit(worktree, message) : undefined;
}

/** Keeps files that were copied from the checkout, such as `.env`, out of the commit, even if an agent staged them. */
async function unstageCopies(git: Git, copied: Set<string>, start: string): Promise<void> {
  const added = ["diff-index", "--cached", "--name-only", "--no-renames", "--diff-filter=A", "-z", start, "--"];
  const staged = (await git.list(added)).filter((file) => copied.has(file));
  if (staged.length > 0)
    await git.read(["update-index", "--force-remove", "-z", "--stdin"], { input: `${staged.join("\0")}\0` });
}

export async function runCommit({ git }: Worktree, input: string, ...flags: string[]): Promise<Rejected | undefined> {
  const result = await git.tryRun(
    ["commit", "--quiet", "--no-gpg-sign", "--cleanup=whitespace", "--file=-", ...flags],
    { input, runsHooks: true },
  );
  if (result.timedOut) {
    throw new Blocked("commit-timeout", "git commit timed out, since a hook hangs. Fix the hook, then resume.");
  }
  if (result.code === 0) return undefined;
  // git exits with 1 when a hook rejects the commit. Any other code is git's own failure, which no agent can fix.
  if (result.code === 1) return { kind: "rejected", output: outputOf(result) };
  throw new Blocked("commit-failed", `git could not commit: ${outputOf(result)}\nFix that, then resume.`);
}

/** A line of `git status --porcelain=v2` for a changed path. Its `status` is a dot if nothing is staged. */
const CHANGED_PATH =
  /^1 (?<status>.). (?<submodule>....) \d+ (?<mode>\d+) \d+ (?<committed>\w+) (?<staged>\w+) (?<path>.+)$/s;

type ChangedPath = StagedChange & { submodule: string };

interface Status {
  head: string | undefined;
  changes: ChangedPath[];
}

/** Reads HEAD and the changes in the index and the files, with one process. */
async function readStatus(git: Git): Promise<Status> {
  const flags = [
    "--porcelain=v2",
    "--branch",
    "-z",
    "--no-renames",
    "--untracked-files=no",
    "--ignore-submodules=none",
  ];
  const entries = await git.list(["status", ...flags]);
  return {
    head: entries.find((entry) => entry.startsWith("# branch.oid "))?.split(" ")[2],
    changes: entries.flatMap((entry) => (entry.match(CHANGED_PATH)?.groups as ChangedPath | undefined) ?? []),
  };
}

/** Describes any work inside a nested repository, which a commit of the outer one would silently leave out. */
async function nestedRepoProblems(git: Git, { changes }: Status): Promise<string[]> {
  const gitlinks = changes.filter(({ submodule }) => submodule.startsWith("S"));
  if (gitlinks.length === 0) return [];
  const declared =
    (await git.readIfAny(["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"], /bad config line/)) ??
    "";
  return gitlinks.flatMap(({ status, submodule, path }) => {
    if (status === "A" && !declared.includes(`\n${path}\0`)) {
      const remedy = "Run `git rm --cached -f` on it, and delete its .git or the whole folder.";
      return `${path} is a git repository of its own, so its files would not be committed. ${remedy}`;
    }
    const hasEdits = submodule[2] === "M";
    const remedy = "Undo them; if the work needs them, escalate.";
    return hasEdits ? `Edits inside the submodule ${path} cannot be delivered from this repo. ${remedy}` : [];
  });
}
