import { join } from "node:path";
import { counted } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { relocated } from "../../config/environment/environment.ts";
import type { Redactor } from "../../config/secrets/redactor.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { listOf } from "../../text/strings.ts";
import { runsAnyTest } from "../../workspace/checks/test-commands.ts";
import type { Checkout } from "../../workspace/clone/checkout.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import { filesToCopy, includePatterns } from "../../workspace/setup/copied-files.ts";

/** Warnings about what the user might expect of work in this repo, and will not get. */
export async function noticesFor(
  checkout: Checkout,
  clone: Clone,
  spec: RepoSpec,
  ignoredInSandbox: string[],
): Promise<string[]> {
  const { name, base, checks, remote, settings } = spec;
  const [includesNothing, localOnly, uncommitted, absent] = await Promise.all([
    includeMatchesNothing(checkout),
    countLocalCommits(checkout, clone, spec),
    checkout.status("--untracked-files=normal").then((lines) => lines.filter((line) => !line.startsWith("#")).length),
    absentFrom(checkout, settings.copy),
  ]);
  const from = remote ? `${remote}/${base}` : base;
  const notices = [
    includesNothing && ".worktreeinclude matches no untracked file in your checkout.",
    localOnly > 0 && `the work starts from ${from}, which leaves out ${counted(localOnly, "local commit")}.`,
    uncommitted > 0 &&
      `uncommitted changes (${counted(uncommitted, "path")}) stay in your checkout, and out of the work.`,
    !(await runsAnyTest(checks, await clone.rootAt(spec.baseCommit))) &&
      `no ${checks.length > 0 ? "test" : "check"} was found, so the result will be unverified. Name one with --verify.`,
    ignoredInSandbox.length > 0 &&
      `the sandbox does not open ${listOf(ignoredInSandbox)}, since an agent could have committed that. ` +
        `An entry of .candyland.json counts once it is on ${spec.defaultBranch ?? "the default branch"}, or while it is uncommitted.`,
    ...absent.map((path) => `copy names ${path}, which is not in your checkout.`),
  ];
  return notices.filter(Boolean).map((notice) => `${name}: ${notice}`);
}

const includeMatchesNothing = async (checkout: Checkout): Promise<boolean> =>
  includePatterns(checkout).length > 0 && (await filesToCopy(checkout, [])).length === 0;

async function countLocalCommits(checkout: Checkout, clone: Clone, { base, baseCommit }: RepoSpec): Promise<number> {
  // The checkout may not have the fresh base, so the count borrows the clone's objects.
  const withCloneObjects = checkout.git.in(checkout.path, {
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(clone.path, "objects")),
  });
  const range = ["HEAD", `refs/heads/${base}`, `^${baseCommit}`];
  return Number(await withCloneObjects.read(["rev-list", "--count", "--ignore-missing", ...range, "--"]));
}

async function absentFrom({ git }: Checkout, paths: string[]): Promise<string[]> {
  const absent: string[] = [];
  for (const path of paths) {
    if ((await git.read(["ls-files", "--cached", "--others", "--directory", "--", path])) === "") absent.push(path);
  }
  return absent;
}

/** Which variables will have another value in a worktree than in the user's shell. */
export function relocationNotices(env: Env, repos: { path: string }[]): string[] {
  const names = Object.keys(relocated(env, new Map(repos.map(({ path }) => [path, ""])))).sort();
  if (names.length === 0) return [];
  return [
    `In ${names.join(", ")}, the checkout's path becomes that of each worktree. ` +
      "A file that git does not track is there only if .worktreeinclude lists it.",
  ];
}

/** The user's words are acted on as they stand, so a secret among them cannot be kept out of the store. */
export const typedSecretNotices = (redactor: Redactor, typed: string[]): string[] =>
  redactor.secretsIn(typed.join("\n")).map((name) => {
    const remedy = /^\w+$/.test(name) ? `Write $${name}` : "Name the file";
    return `This launch spells out the value of ${name}, which is stored with it. ${remedy} instead.`;
  });
