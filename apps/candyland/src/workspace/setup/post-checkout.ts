import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { hookAlias, hooksFolderOf } from "../clone/hooks.ts";
import { replaceFile } from "../files/replace-file.ts";
import { withConfigVariables } from "../git/config.ts";
import { forbidReuse } from "../worktrees/reuse.ts";
import { statePathOf } from "../worktrees/state-folder.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { runCommand } from "./run-command.ts";
import { excludeFromGit, saveSetupState, setupStateOf } from "./setup-state.ts";

const EVENT = "post-checkout";

/**
 * Runs the user's post-checkout hook, if there is one, in a worktree that has no edits. The files that it makes are
 * hidden from git, and its changes to tracked files are undone.
 */
export async function runPostCheckoutHook(worktree: Worktree): Promise<void> {
  const { git, gitFolder } = worktree;
  if (!existsSync(join(hooksFolderOf(gitFolder), EVENT))) return;
  const untracked = () => worktree.listFiles("--others", "--directory", "--no-empty-directory");
  const [head, before] = [await worktree.head(), new Set(await untracked())];
  await callHook(worktree, head);
  await git.read(["reset", "--hard", "--quiet", head, "--"]);

  const made = (await untracked()).filter((path) => !before.has(path));
  if (made.length === 0) return;
  // The next user of the worktree could not tell these files from those of set-up, which it may keep.
  await forbidReuse(gitFolder);
  const state = setupStateOf(worktree);
  saveSetupState(worktree, { ...state, excluded: [...state.excluded, ...made] });
  excludeFromGit(worktree, readFileSync(statePathOf(gitFolder, "excludes"), "utf8"), made);
}

/** The hook may have failed for want of the dependencies. Set-up calls this last, and takes its files as its own. */
export async function retryPostCheckoutHook(worktree: Worktree): Promise<void> {
  if (existsSync(statePathOf(worktree.gitFolder, "hookFailure"))) await callHook(worktree, await worktree.head());
}

/** As in `git worktree add`, a failure leaves the worktree usable. It is recorded, to explain a command that fails. */
async function callHook(worktree: Worktree, head: string): Promise<void> {
  const { git, gitFolder } = worktree;
  const failureFile = statePathOf(gitFolder, "hookFailure");
  rmSync(failureFile, { force: true });
  const command = `git run-${EVENT} ${"0".repeat(head.length)} ${head} 1`;
  // Many hooks do nothing under CI.
  const env = { ...withConfigVariables(git.env, [hookAlias(gitFolder, EVENT)]), CI: git.env.CI ?? "" };
  const { passed, output } = await runCommand(worktree, command, git.timeoutMs, { env, keepBytes: 2000 });
  if (!passed) replaceFile(failureFile, output.trim());
}
