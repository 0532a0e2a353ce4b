import { join } from "node:path";
import type { ClonedRepo } from "../clone/cloned-repo.ts";
import { replaceFile } from "../files/replace-file.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import type { ConfigEntry } from "./config.ts";
import { signCommits } from "./signing.ts";
import { type Committed, commitStaged } from "./working-commits.ts";

const COMMIT_HOOKS = ["pre-commit", "prepare-commit-msg", "commit-msg", "post-commit"];

export interface Squash {
  /** The working commit whose files are wanted. */
  head: string;
  parents: [string, ...string[]];
  message: string;
  /** Other messages to try in order, if the repo has a `commit-msg` hook and it rejects `message`. */
  otherMessages(): Promise<string[]>;
}

/**
 * Makes the commit to publish: the files of `head` without its history, with the repo's hooks and signing. A hook may
 * change the files. Hooks run in a worktree that no agent has used.
 */
export async function squash(repo: ClonedRepo, request: Squash): Promise<Committed> {
  const result = await commitUnsigned(repo, request);
  return result.kind === "committed"
    ? { ...result, commit: await signCommits(repo, result.commit, request.parents) }
    : result;
}

async function commitUnsigned(repo: ClonedRepo, { head, parents, message, otherMessages }: Squash): Promise<Committed> {
  const { clone } = repo;
  const { hooks } = await repo.inheritedConfig();
  const events = hooks.map(({ event }) => event);
  if (!events.some((event) => COMMIT_HOOKS.includes(event))) {
    const tree = await clone.treeOf(head);
    const args = ["commit-tree", "--no-gpg-sign", ...parents.flatMap((parent) => ["-p", parent]), tree];
    const commit = await clone.git.read(args, { input: `${message}\n` });
    clone.cacheTree(commit, tree);
    return { kind: "committed", commit };
  }

  const messages = new Set([message, ...(events.includes("commit-msg") ? await otherMessages() : [])]);
  return repo.inCleanWorktree(head, async (worktree) => {
    await repo.runSetupForHooks(worktree);
    await stageOn(worktree, parents);
    const outputs = new Set<string>();
    for (const text of messages) {
      const result = await commitStaged(worktree, text);
      if (result.kind === "committed") return asOneCommit(worktree, result.commit, parents);
      outputs.add(result.output);
    }
    return { kind: "rejected", output: [...outputs].join("\n") };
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
