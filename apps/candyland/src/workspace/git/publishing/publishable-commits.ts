import { join } from "node:path";
import type { ClonedRepo } from "../../clone/cloned-repo.ts";
import { replaceFile } from "../../files/replace-file.ts";
import type { Worktree } from "../../worktrees/worktree.ts";
import type { ConfigEntry } from "../config.ts";
import {
  COMMIT_HOOKS,
  type Committed,
  commitStaged,
  MESSAGE_HOOKS,
  requireAcceptedBranch,
  runCommit,
} from "../working-commits.ts";
import { signCommits } from "./signing.ts";

export interface Squash {
  /** The working commit whose files are wanted. */
  head: string;
  parents: [string, ...string[]];
  message: string;
  /** The branch that hooks see. */
  branch: string;
  /** Other messages to try in order, if a hook refuses `message` with this output. */
  otherMessages(output: string): Promise<string[]>;
}

export type Squashed = Committed | { kind: "message-refused"; output: string };

/**
 * Makes the commit to publish: the files of `head` without its history, with the repo's hooks and signing. A hook may
 * change the files. Hooks run in a worktree that no agent has used.
 */
export async function squash(repo: ClonedRepo, request: Squash): Promise<Squashed> {
  const result = await commitUnsigned(repo, request);
  return result.kind === "committed"
    ? { ...result, commit: await signCommits(repo, result.commit, request.parents) }
    : result;
}

async function commitUnsigned(repo: ClonedRepo, request: Squash): Promise<Squashed> {
  const { head, parents, branch, message } = request;
  const { clone } = repo;
  if (!(await repo.hasHook(...COMMIT_HOOKS))) {
    const tree = await clone.treeOf(head);
    const args = ["commit-tree", "--no-gpg-sign", ...parents.flatMap((parent) => ["-p", parent]), tree];
    return { kind: "committed", commit: await clone.git.read(args, { input: `${message}\n` }) };
  }

  const result = await repo.inCleanWorktree(head, async (worktree) => {
    await repo.runSetupForHooks(worktree, branch);
    await stageOn(worktree, parents);
    const first = await commitStaged(worktree, message);
    const mayBeMessage = first.kind === "rejected" && (await repo.hasHook(...MESSAGE_HOOKS));
    const made = mayBeMessage ? await commitWithOtherMessage(repo, worktree, request, first.output) : first;
    return made.kind === "committed" ? asOneCommit(worktree, made.commit, parents) : made;
  });
  if (result.kind === "rejected") await requireAcceptedBranch(repo, branch, parents[0], result.output);
  return result;
}

/** git does not say which hook refused, so a commit that is thrown away first shows whether the files pass. */
async function commitWithOtherMessage(repo: ClonedRepo, worktree: Worktree, request: Squash, output: string) {
  const { message, parents, otherMessages } = request;
  const files = await repo.withoutHooks(worktree, [...MESSAGE_HOOKS, "post-commit"], () =>
    commitStaged(worktree, message),
  );
  if (files.kind === "rejected") return files;
  await stageOn(worktree, parents);

  const others = new Set(await otherMessages(output));
  others.delete(message);
  return repo.withoutHooks(worktree, ["pre-commit"], async (): Promise<Squashed> => {
    for (const text of others) {
      const rejected = await runCommit(worktree, text, "--allow-empty");
      if (!rejected) return { kind: "committed", commit: await worktree.head() };
    }
    return { kind: "message-refused", output };
  });
}

/** Squashes any commits that a `post-commit` hook added into one, keeping their changes. */
async function asOneCommit(worktree: Worktree, commit: string, parents: Squash["parents"]): Promise<Committed> {
  const [first, ...added] = (await worktree.git.read(["rev-list", "--reverse", commit, "--not", ...parents])).split(
    "\n",
  );
  if (added.length === 0) return { kind: "committed", commit };
  await stageOn(worktree, parents);
  const withoutHooks: ConfigEntry = ["core.hooksPath", "/dev/null"];
  await worktree.git.read(["commit", "--quiet", "--allow-empty", "--no-gpg-sign", `--reuse-message=${first}`], {
    config: [withoutHooks],
  });
  return { kind: "committed", commit: await worktree.head() };
}

/** Makes these the parents of the next commit, without changing the files or the index. */
async function stageOn({ git, gitFolder }: Worktree, [first, ...others]: Squash["parents"]): Promise<void> {
  await git.read(["reset", "--soft", first]);
  if (others.length > 0) replaceFile(join(gitFolder, "MERGE_HEAD"), `${others.join("\n")}\n`);
}

/** Cherry-picks `from..to` onto `onto`, stopping at the first commit that does not apply. Returns the new head. */
export async function cherryPick(repo: ClonedRepo, from: string, to: string, onto: string): Promise<string> {
  const listed = await repo.clone.git.read([
    "rev-list",
    "--first-parent",
    "--no-merges",
    "--reverse",
    `${from}..${to}`,
  ]);
  const head = await repo.inCleanWorktree(onto, async (worktree) => {
    await repo.runSetupForHooks(worktree);
    for (const commit of listed.split("\n").filter(Boolean)) {
      const { code } = await worktree.git.tryRun(["cherry-pick", "--no-gpg-sign", commit], { runsHooks: true });
      if (code !== 0) break;
    }
    await worktree.reset("HEAD");
    return worktree.head();
  });
  return signCommits(repo, head, [onto]);
}
