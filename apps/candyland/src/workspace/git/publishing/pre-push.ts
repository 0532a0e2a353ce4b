import { join } from "node:path";
import { splitMessage } from "../../../config/settings/commit-style.ts";
import { Blocked } from "../../../errors.ts";
import { shellQuoted } from "../../../text/strings.ts";
import type { Clone } from "../../clone/clone.ts";
import type { ClonedRepo } from "../../clone/cloned-repo.ts";
import { hooksFolderOf } from "../../clone/hooks.ts";
import type { Worktree } from "../../worktrees/worktree.ts";
import { Commits } from "../commits.ts";
import { outputOf } from "../git.ts";

export interface Push {
  /** A remote's name, or the URL of a fork. */
  remote: string;
  commit: string;
  branch: string;
}

/** The address that a push goes to, and where its branch is there now. */
export async function readDestination({ git }: Clone, { remote, branch }: Push) {
  const url = (await git.readIfAny(["remote", "get-url", "--push", "--", remote], /No such remote/)) ?? remote;
  const ref = `refs/heads/${branch}`;
  const { stdout: listing } = await git.online(["ls-remote", "--", url, ref]);
  const line = listing.split("\n").find((one) => one.endsWith(`\t${ref}`));
  return { url, tip: line?.split("\t")[0] };
}

/** Gives the hook the arguments and the input that `git push` would. Returns its output if it refuses. */
export async function runPrePushHook({ git, gitFolder, clone }: Worktree, request: Push): Promise<string | undefined> {
  const { remote, commit, branch } = request;
  const { url, tip: remoteTip } = await readDestination(clone, request);
  const ref = `refs/heads/${branch}`;
  // As an alias, it gets the environment that git gives a hook.
  const result = await git.tryRun(["run-pre-push", remote, url], {
    config: [["alias.run-pre-push", `!${shellQuoted(join(hooksFolderOf(gitFolder), "pre-push"))}`]],
    input: remoteTip === commit ? "" : `${ref} ${commit} ${ref} ${remoteTip ?? "0".repeat(commit.length)}\n`,
    // Git LFS's own hook would upload from inside the sandbox.
    env: { GIT_LFS_SKIP_PUSH: "1" },
    runsHooks: true,
  });
  if (result.timedOut) throw new Blocked("git-timeout", "The pre-push hook timed out. Fix it, then resume.");
  return result.code === 0 ? undefined : outputOf(result);
}

/** What a pre-push hook refuses, as far as trying it without the change can tell. */
export type Objection = { output: string } & (
  | { to: "files" }
  | { to: "message"; message: string }
  | { to: "any-push"; outputOnBase: string }
);

/** What the pre-push hook says against a commit. Nothing is pushed. */
export async function prePushObjection(repo: ClonedRepo, request: Push, base: string): Promise<Objection | undefined> {
  if (!(await repo.hasHook("pre-push"))) return undefined;
  const tryOn = (linked: ClonedRepo, commit: string) =>
    linked.inCleanWorktree(commit, async (worktree) => {
      await linked.runSetupForHooks(worktree, request.branch);
      return runPrePushHook(worktree, { ...request, commit });
    });
  const output = await tryOn(repo, request.commit);
  if (output === undefined) return undefined;
  const outputOnBase = await tryOn(repo.beforeWork, base);
  const commits = new Commits(repo.clone);
  const message = await commits.messageOf(request.commit);
  // A hook that lints only the last message may refuse the base's own.
  const quotesSubject = (text: string) => text.includes(splitMessage(message).subject);
  if (outputOnBase !== undefined)
    return quotesSubject(output) && !quotesSubject(outputOnBase)
      ? { to: "message", output, message }
      : { to: "any-push", output, outputOnBase };

  const messageAlone = await commits.withParents(base, [base], message);
  const isAboutMessage = (await tryOn(repo.beforeWork, messageAlone)) !== undefined;
  return isAboutMessage ? { to: "message", output, message } : { to: "files", output };
}
