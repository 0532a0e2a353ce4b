import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { findProgram } from "@candyland/process";
import { isDotenv } from "../../config/secrets/files.ts";
import { type Found, occursIn } from "../../config/secrets/variables.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { shellQuoted } from "../../text/strings.ts";
import { hooksFolderOf } from "../clone/hooks.ts";
import { removeIn } from "../files/confined.ts";
import { replaceFile } from "../files/replace-file.ts";
import { Commits } from "../git/commits.ts";
import { withConfigVariables } from "../git/config.ts";
import { forbidReuse } from "../worktrees/reuse.ts";
import { statePathOf } from "../worktrees/state-folder.ts";
import type { Worktree } from "../worktrees/worktree.ts";
import { secretsInCopies } from "./copied-files.ts";
import { runCommand } from "./run-command.ts";
import { excludeFromGit, saveSetupState, setupStateOf } from "./setup-state.ts";

export interface HookOptions {
  spec: Pick<RepoSpec, "path" | "baseCommit">;
  /** Receives the secrets in copied files, so that they can be redacted. */
  learnSecrets(found: Found): void;
}

const DEPENDENCY_FOLDER = /(^|\/)(node_modules|\.?venv|vendor|target)$/;

const hookOf = ({ gitFolder }: Worktree) => join(hooksFolderOf(gitFolder), "post-checkout");
const hookProgramsOf = ({ gitFolder }: Worktree) => join(statePathOf(gitFolder, "environment"), "hook-bin");

/**
 * Many of these hooks copy files from the main checkout, which they find with `git worktree list` or `git rev-parse
 * --git-common-dir`. So the hook gets a `git` that answers those two as in a worktree of the user's repository.
 */
export function showCheckoutToHook(worktree: Worktree, usersGitFolder: string): void {
  if (!existsSync(hookOf(worktree))) return;
  const script = `#!/bin/sh
case " $* " in *" worktree list "* | *" --git-common-dir "*) export GIT_COMMON_DIR=${shellQuoted(usersGitFolder)} ;; esac
exec ${shellQuoted(findProgram("git", worktree.git.env) ?? "git")} "$@"
`;
  mkdirSync(hookProgramsOf(worktree), { recursive: true });
  replaceFile(join(hookProgramsOf(worktree), "git"), script, 0o700);
}

/**
 * Runs the user's post-checkout hook, if there is one, in a worktree that has no edits. The files that it makes are
 * hidden from git, and its changes to tracked files are undone.
 */
export async function runPostCheckoutHook(worktree: Worktree, options: HookOptions): Promise<void> {
  const { git, gitFolder } = worktree;
  if (!existsSync(hookOf(worktree))) return;
  const head = await worktree.head();
  const made = await runAndLearnSecrets(worktree, options);
  await git.read(["reset", "--hard", "--quiet", head, "--"]);

  if (made.length === 0) return;
  await removeLinkedDependencies(worktree, made);
  // The next user of the worktree could not tell these files from those of set-up, which it may keep.
  await forbidReuse(gitFolder);
  const state = setupStateOf(worktree);
  saveSetupState(worktree, { ...state, excluded: [...state.excluded, ...made] });
  excludeFromGit(worktree, readFileSync(statePathOf(gitFolder, "excludes"), "utf8"), made);
}

/** Through a link to the checkout's dependencies, an install would delete the user's, and checks would run their code. */
async function removeLinkedDependencies({ path: root }: Worktree, made: string[]): Promise<void> {
  for (const path of made.filter((path) => DEPENDENCY_FOLDER.test(path))) {
    if (lstatSync(join(root, path)).isSymbolicLink()) await removeIn(root, path);
  }
}

/** The hook may have failed for want of the dependencies. Set-up calls this last, and takes its files as its own. */
export async function retryPostCheckoutHook(worktree: Worktree, options: HookOptions): Promise<void> {
  if (existsSync(statePathOf(worktree.gitFolder, "hookFailure"))) await runAndLearnSecrets(worktree, options);
}

/** Returns the files and folders that the hook made. Dotenv files, and those that the checkout has too, may hold secrets. */
async function runAndLearnSecrets(worktree: Worktree, { spec, learnSecrets }: HookOptions): Promise<string[]> {
  const untracked = () => worktree.listFiles("--others", "--directory", "--no-empty-directory");
  const [entriesBefore, filesBefore] = [new Set(await untracked()), new Set(await worktree.listFiles("--others"))];
  await callHook(worktree, await worktree.head());

  const mayHoldSecrets = (file: string) => isDotenv(file) || existsSync(join(spec.path, file));
  const files = (await worktree.listFiles("--others")).filter(
    (file) => !filesBefore.has(file) && mayHoldSecrets(file) && existsSync(join(worktree.path, file)),
  );
  const found = secretsInCopies(worktree, await withLinkedFiles(worktree, files));
  if (files.length > 0) learnSecrets(await notCommittedAt(worktree, spec.baseCommit, found));
  return (await untracked()).filter((path) => !entriesBefore.has(path));
}

/** A hook may build or copy the repo's own source, in which nothing is secret. */
async function notCommittedAt({ clone }: Worktree, commit: string, found: Found): Promise<Found> {
  const values = found.secrets.map(({ value }) => value);
  const lines = values.length > 0 ? await new Commits(clone).linesWith(values, [commit]) : "";
  return { ...found, secrets: found.secrets.filter((secret) => !occursIn(lines, secret)) };
}

/** git lists a link to a folder as one file, so this adds the files behind each such link. */
async function withLinkedFiles({ path: root }: Worktree, files: string[]): Promise<string[]> {
  const all = [...files];
  for (const file of files.filter((file) => !DEPENDENCY_FOLDER.test(file))) {
    if (!statSync(join(root, file)).isDirectory()) continue;
    const entries = await readdir(join(root, file), { recursive: true, withFileTypes: true }).catch(() => []);
    for (const { parentPath, name } of entries.filter((entry) => !entry.isDirectory()))
      all.push(relative(root, join(parentPath, name)).replaceAll(sep, "/"));
  }
  return all;
}

/** As in `git worktree add`, a failure leaves the worktree usable. It is recorded, to explain a command that fails. */
async function callHook(worktree: Worktree, head: string): Promise<void> {
  const { git, gitFolder } = worktree;
  const failureFile = statePathOf(gitFolder, "hookFailure");
  rmSync(failureFile, { force: true });
  // An alias runs in git's own shell, on every system.
  const alias = `!PATH=${shellQuoted(hookProgramsOf(worktree))}:$PATH ${shellQuoted(hookOf(worktree))}`;
  const command = `git run-post-checkout ${"0".repeat(head.length)} ${head} 1`;
  // Many hooks do nothing under CI.
  const env = { ...withConfigVariables(git.env, [["alias.run-post-checkout", alias]]), CI: git.env.CI ?? "" };
  const { passed, output } = await runCommand(worktree, command, git.timeoutMs, {
    env,
    keepBytes: 2000,
    isSetup: true,
  });
  if (!passed) replaceFile(failureFile, output.trim());
}
