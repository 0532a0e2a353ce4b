import { randomBytes } from "node:crypto";
import { lstatSync, lutimesSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Found } from "../../config/secrets/variables.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Blocked, messageOf, Outage } from "../../errors.ts";
import type { Clone } from "../clone/clone.ts";
import { forwardHooks, hooksFolderOf } from "../clone/hooks.ts";
import type { InheritedGitConfig } from "../clone/inherited-config.ts";
import type { RepoSandbox } from "../clone/repo-sandbox.ts";
import { removeIn } from "../files/confined.ts";
import { writeConfig } from "../git/config.ts";
import type { Git } from "../git/git.ts";
import { isUsualPlaceOfSecrets, secretsInCopies } from "../setup/copied-files.ts";
import type { WorktreeEnvironment } from "../setup/environment/worktree-environment.ts";
import { restoreInstall } from "../setup/install-cache.ts";
import { runPostCheckoutHook, showCheckoutToHook } from "../setup/post-checkout.ts";
import { excludeFromGit } from "../setup/setup-state.ts";
import { copyBeside, neverCopied, outsideDependencies, versionFilesAbove } from "../setup/sibling-folders.ts";
import { createGitFolder, linkFilterFolders, syncWithClone, type WorktreePaths } from "./git-folder.ts";
import { removeFromPool, takeFromPool } from "./pool.ts";
import { allowReuse, deleteSiblings, dropOtherWorksCaches, forbidReuse, resetGitFolder } from "./reuse.ts";
import {
  branchOf,
  createLink,
  gitFolderOf,
  isComplete,
  isLinked,
  isLost,
  type Link,
  type WorktreeKind,
  worktreePathOf,
} from "./slots.ts";
import { recordStart } from "./start-commit.ts";
import { statePathOf } from "./state-folder.ts";
import { Worktree } from "./worktree.ts";

interface OpenRequest {
  clone: Clone;
  spec: RepoSpec;
  otherCheckouts: string[];
  git: Git;
  inherited: InheritedGitConfig;
  environment: WorktreeEnvironment;
  sandbox: RepoSandbox;
  name: string;
  link: Link;
  kind: WorktreeKind;
  /** The commit at which a new worktree starts. An existing worktree is left at its own commit. */
  at: string;
  /** A pooled worktree keeps its installed dependencies only if they were installed with this cache key. */
  cacheKey: string;
  /** Receives the secrets in what is copied into a new worktree or beside it. */
  learnSecrets(found: Found): void;
}

/** Opens the worktree at a slot. If the slot has no complete worktree, takes one from the pool or creates one. */
export async function openWorktree(request: OpenRequest): Promise<Worktree> {
  const { clone, link, kind } = request;
  if (isLost(link, clone.worktreesFolder)) {
    const remedy = "Put the home back where it was, or move that folder away. Then resume.";
    throw new Blocked("worktree-lost", `${link} has lost its clone, and may hold edits. ${remedy}`);
  }
  if (isComplete(link)) return configureWorktree(request);

  const isFromPool = !isLinked(link) && takeFromPool(clone, kind, link);
  const reused = isFromPool ? await resetForReuse(request).catch(() => removeFromPool(link)) : undefined;
  const worktree = reused ?? (await createWorktree(request));
  allowReuse(worktree.gitFolder, worktree.workId);
  await copySurroundings(request, worktree);
  if (kind !== "view") await runPostCheckoutHook(worktree, request);
  recordStart(worktree, request.at);
  await writeFile(statePathOf(worktree.gitFolder, "complete"), "");
  return worktree;
}

/** Gives the worktree what the checkout finds above itself: the dependencies beside it, and version files. */
async function copySurroundings(request: OpenRequest, { path, gitFolder }: Worktree): Promise<void> {
  const { clone, spec, otherCheckouts, git } = request;
  const siblings = (await outsideDependencies(clone, spec, otherCheckouts)).flatMap(({ sibling }) => sibling ?? []);
  const originals = new Set([...siblings, ...versionFilesAbove(spec.path, git.env.HOME ?? "")]);
  if (originals.size === 0) return;
  const copied = await copyBeside(path, [...originals], neverCopied(git.env));
  request.learnSecrets(secretsInCopies({ path: dirname(path) }, copied.filter(isUsualPlaceOfSecrets)));
  // An install that is kept would not show later changes to them.
  await forbidReuse(gitFolder);
}

async function resetForReuse(request: OpenRequest): Promise<Worktree> {
  const { at, cacheKey, inherited } = request;
  await resetGitFolder(pathsOf(request).gitFolder);
  const worktree = await configureWorktree(request);
  await worktree.resetGitState(at);
  await deleteSiblings(worktree.path);
  // An install may rely on what it put in a cache, such as a browser.
  const keepsInstall = await restoreInstall(worktree, at, cacheKey, inherited.excludes);
  if (!keepsInstall) await dropOtherWorksCaches(worktree.gitFolder, worktree.workId);
  await worktree.checkOut(at);
  return worktree;
}

async function createWorktree(request: OpenRequest): Promise<Worktree> {
  const { clone, link, kind, at, inherited, git } = request;
  const newPath = join(clone.worktreesFolder, `${kind}-${randomBytes(4).toString("hex")}`, basename(link));
  if (!isLinked(link)) await createLink(link, newPath);
  await createGitFolder(clone, worktreePathOf(link));
  const worktree = await configureWorktree(request);
  await worktree.resetGitState(at);
  excludeFromGit(worktree, inherited.excludes, []);
  try {
    await worktree.checkOut(at);
  } catch (error) {
    if (error instanceof Outage || error instanceof Blocked || git.signal?.aborted) throw error;
    throw new Blocked("setup-failed", `The files could not be checked out. ${messageOf(error)}`, { cause: error });
  }
  await backdateNewestFiles(worktree, (await clone.listingAt(at)).paths);
  return worktree;
}

/**
 * git takes a file from the same second as the index for changed, and in a sandbox `git add` then stores it again. So
 * those files are dated to the end of the second before, which leaves none older than one that was written before it.
 */
async function backdateNewestFiles(worktree: Worktree, tracked: string[]): Promise<void> {
  const secondOf = (path: string) => Math.floor((lstatSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) / 1000);
  const second = secondOf(join(worktree.gitFolder, "index"));
  const files = tracked.map((file) => join(worktree.path, file));
  const newest = files.filter((file) => secondOf(file) === second);
  for (const file of newest) lutimesSync(file, second - 0.001, second - 0.001);
  if (newest.length > 0) await worktree.git.read(["update-index", "-q", "--refresh"]);
}

function pathsOf({ clone, link }: OpenRequest): WorktreePaths {
  const path = worktreePathOf(link);
  const gitFolder = gitFolderOf(path);
  if (!gitFolder) throw new Error(`There is no worktree at ${link}`);
  return { clone, gitFolder, path };
}

/** Applies this work's settings, hooks and environment to a worktree. */
async function configureWorktree(request: OpenRequest): Promise<Worktree> {
  const { clone, git, inherited, environment, sandbox, name, kind } = request;
  const { path, gitFolder } = pathsOf(request);
  // These locks can only have been left by one of Candyland's processes that was killed.
  const locked = ["index", "HEAD", "config", "packed-refs", "refs/stash", `refs/heads/${branchOf(path)}`];
  await Promise.all(locked.map((file) => removeIn(gitFolder, `${file}.lock`)));
  const ownGit = git.in(path, await environment.prepare(path, gitFolder));
  const worktree = new Worktree(name, ownGit, gitFolder, clone, sandbox.of(path, gitFolder, kind));
  await restoreSettings(worktree, inherited);
  showCheckoutToHook(worktree, request.spec.gitDir);
  return worktree;
}

/** Undoes any change that an agent, a check or a script made to git's settings and hooks in the worktree. */
export async function restoreSettings(worktree: Worktree, inherited: InheritedGitConfig): Promise<void> {
  await syncWithClone(worktree, worktree.workId);
  await forwardHooks(worktree.gitFolder, inherited.hooks);
  await linkFilterFolders(worktree.gitFolder, inherited.filterFolders);
  writeWorktreeConfig(worktree.gitFolder, inherited);
}

/** Writes `config.worktree`. It takes precedence over `config`, which is where an agent's `git config` writes. */
function writeWorktreeConfig(gitFolder: string, inherited: InheritedGitConfig): void {
  writeConfig(join(gitFolder, "config.worktree"), [
    ...inherited.guardedConfig,
    ["core.bare", "false"],
    ["core.hooksPath", hooksFolderOf(gitFolder)],
    ["core.excludesFile", statePathOf(gitFolder, "excludes")],
    ["lfs.storage", join(gitFolder, "lfs")],
    ["submodule.active", "."],
  ]);
}
