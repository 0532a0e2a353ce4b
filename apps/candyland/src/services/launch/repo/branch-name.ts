import { BRANCH_PLACEHOLDER } from "@candyland/contracts";
import { branchPatternOf, clashingBranch } from "../../../config/settings/branch-name.ts";
import { REPO_SETTINGS_FILE } from "../../../config/settings/repo-settings.ts";
import type { RepoSpec } from "../../../config/settings/spec.ts";
import { badInput } from "../../../errors.ts";

/**
 * Refuses a `--branch` or a `branch` pattern under which nothing could be published. `existing` are the repo's branches.
 * With `isPrefix`, the name is only the start of several.
 */
export function requireUsableBranch(repo: RepoSpec, existing: string[], branch: string | undefined, isPrefix = false) {
  const pattern = branchPatternOf({ branch }, repo);
  if (pattern === undefined) return;
  const source = branch === undefined ? `\`branch\` in ${REPO_SETTINGS_FILE}` : "--branch";
  const refusal = (why: string) => badInput(`${source}: ${pattern} ${why}. Choose another name.`);

  if (pattern === repo.base || pattern === repo.defaultBranch)
    throw refusal(`is the ${pattern === repo.base ? "base" : "default branch"} of ${repo.name}`);
  if (pattern.startsWith(`${repo.remote}/`)) throw refusal(`would be taken for a branch of the remote ${repo.remote}`);
  const isExact = branch !== undefined && !isPrefix && pattern.search(BRANCH_PLACEHOLDER) < 0;
  // Any other name gets a number if it is taken, which does not help if one of its folders is a branch.
  const candidates = isExact ? existing : existing.filter((other) => pattern.startsWith(`${other}/`));
  const clash = clashingBranch(pattern, candidates);
  if (clash === pattern) throw refusal(`exists already in ${repo.name}, and Candyland adds no commits to it`);
  if (clash) throw refusal(`cannot exist beside the branch ${clash} of ${repo.name}`);
}
