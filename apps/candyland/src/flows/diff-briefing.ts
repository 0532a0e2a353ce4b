import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { CheckResult } from "@candyland/contracts";
import type { Site } from "../agents/assignment.ts";
import { together } from "../engine/execution.ts";
import { excerpt } from "../text.ts";
import { patchBetween, statBetween } from "../workspace/diffs.ts";
import type { Context } from "./context.ts";
import { footingIn, type Standing } from "./standing.ts";

const PATCH_CHARACTERS = 100_000;
const GREEN_LOG_CHARACTERS = 1000;
const RED_LOG_CHARACTERS = 8000;

/** Adds the real diffs to a reviewer's brief. A long one is cut there, and whole in a file. */
export async function withDiffs(context: Context, site: Site, standing: Standing, changed: string[]): Promise<Site> {
  const folder = join(context.folder, "diffs");
  await mkdir(folder, { recursive: true });
  const diffs = changed.map(async (repo) => {
    const { git } = context.repo(repo).clone;
    const { base, head: commit } = footingIn(standing, repo);
    const [stat, { patch, truncated }] = await Promise.all([
      statBetween(git, base, commit),
      patchBetween(git, base, commit),
    ]);
    if (patch.length <= PATCH_CHARACTERS) return { repo, base, commit, stat, patch };
    const file = join(folder, `${repo}-${commit.slice(0, 12)}.diff`);
    await writeFile(
      file,
      truncated ? `${patch}\n[… cut here. See the rest with git diff ${base} ${commit} …]\n` : patch,
    );
    const cut = `\n[… cut after ${PATCH_CHARACTERS} of ${patch.length} characters. The whole diff is in ${file} …]`;
    return { repo, base, commit, stat, patch: patch.slice(0, PATCH_CHARACTERS).toWellFormed() + cut, file };
  });
  return { ...site, readable: [folder], extras: { ...site.extras, diffs: await together(diffs) } };
}

/** Check results for a brief: little of a green log, and more of a red one. */
export const briefedChecks = (checks: CheckResult[]): CheckResult[] =>
  checks.map(({ output, baseOutput, ...check }) => ({
    ...check,
    output: excerpt(output, check.status === "green" ? GREEN_LOG_CHARACTERS : RED_LOG_CHARACTERS),
    baseOutput: baseOutput && excerpt(baseOutput, RED_LOG_CHARACTERS),
  }));
