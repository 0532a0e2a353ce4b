import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { counted } from "@candyland/contracts";
import type { Env } from "@candyland/process";
import { relocated } from "../../../config/environment/environment.ts";
import { isUnderDotFolder } from "../../../config/home.ts";
import { realPathOf } from "../../../config/paths.ts";
import type { Redactor } from "../../../config/secrets/redactor.ts";
import { commitStyleOf, subjectProblems } from "../../../config/settings/commit-style.ts";
import type { RepoSpec } from "../../../config/settings/spec.ts";
import { Refusal } from "../../../errors.ts";
import { listOf } from "../../../text/strings.ts";
import { runsAnyTest } from "../../../workspace/checks/test-commands.ts";
import type { Checkout } from "../../../workspace/clone/checkout/checkout.ts";
import { branchesIn } from "../../../workspace/clone/checkout/checkout-refs.ts";
import type { CheckoutState } from "../../../workspace/clone/checkout/checkout-state.ts";
import type { Clone } from "../../../workspace/clone/clone.ts";
import type { Clones } from "../../../workspace/clone/clones.ts";
import type { Git } from "../../../workspace/git/git.ts";
import { includePatterns, requestedFiles } from "../../../workspace/setup/copied-files.ts";
import { outsideDependencies } from "../../../workspace/setup/sibling-folders.ts";

/** Warnings about what the user might expect of work in this repo, and will not get. */
export async function noticesFor(
  state: CheckoutState,
  clone: Clone,
  spec: RepoSpec,
  ignoredInSandbox: string[],
): Promise<string[]> {
  const { name, base, checks, remote, settings } = spec;
  const { checkout } = state;
  const [includesNothing, status, absent, dotenvFiles] = await Promise.all([
    includeMatchesNothing(checkout),
    checkout.status("--branch", "--untracked-files=normal"),
    absentFrom(checkout, settings.copy),
    dotenvFilesLeftOut(checkout, settings.copy),
  ]);
  const uncommitted = status.filter((line) => !line.startsWith("#")).length;
  const head = status.find((line) => line.startsWith("# branch.oid "))?.split(" ")[2];
  const isAtBase = [head, branchesIn(state.refs).get(base) ?? head].every((tip) => tip === spec.baseCommit);
  const localOnly = isAtBase ? 0 : await countLocalCommits(checkout, clone, spec);
  const from = remote ? `${remote}/${base}` : base;
  const notices = [
    spec.folders && `agents are told that you launched from ${listOf(spec.folders)}. They may change the whole repo.`,
    includesNothing && ".worktreeinclude matches no untracked file in your checkout.",
    localOnly > 0 && `the work starts from ${from}, which leaves out ${counted(localOnly, "local commit")}.`,
    uncommitted > 0 &&
      `uncommitted changes (${counted(uncommitted, "path")}) stay in your checkout, and out of the work.`,
    !(await runsAnyTest(checks, await clone.rootAt(spec.baseCommit))) &&
      `no ${checks.length > 0 ? "test" : "check"} was found, so the result may be unverified. Name one with --verify.`,
    ignoredInSandbox.length > 0 &&
      `the sandbox does not open ${listOf(ignoredInSandbox)}, since an agent could have committed that. ` +
        `An entry of .candyland.json counts once it is on ${spec.defaultBranch ?? "the default branch"}, or while it is uncommitted.`,
    dotenvFiles.length > 0 &&
      `git ignores ${listOf(dotenvFiles)}, so no worktree has it. If the checks need it, list it in .worktreeinclude.`,
    addsDotFolder(clone, checkout) &&
      `its worktrees are in ${clone.worktreesFolder}, and some tools refuse a path under a dot folder, as Express does. ` +
        "To avoid that, set CANDYLAND_HOME to a path without one, or unset it, and restart once all work has ended.",
    ...absent.map((path) => `copy names ${path}, which is not in your checkout.`),
  ];
  return notices.filter(Boolean).map((notice) => `${name}: ${notice}`);
}

function addsDotFolder({ worktreesFolder }: Clone, checkout: Checkout): boolean {
  // Tools see the real path. The two innermost folders may not exist yet.
  const existing = dirname(dirname(worktreesFolder));
  return isUnderDotFolder(realPathOf(existing) ?? existing) && !isUnderDotFolder(checkout.path);
}

const includeMatchesNothing = async (checkout: Checkout): Promise<boolean> =>
  includePatterns(checkout).length > 0 && (await requestedFiles(checkout, [])).length === 0;

/** A user who has said what to copy has already made the choice. */
async function dotenvFilesLeftOut(checkout: Checkout, copy: string[]): Promise<string[]> {
  if (copy.length > 0 || existsSync(join(checkout.path, ".worktreeinclude"))) return [];
  return (await checkout.ignoredPaths()).filter((path) => /(^|\/)\.env(\.local|\.test(\.local)?)?$/.test(path));
}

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

/** What becomes of each repo's dependencies outside its checkout. Refuses one that no worktree can have. */
export async function outsideDependencyNotices(repos: RepoSpec[], clones: Clones, git: Git): Promise<string[]> {
  const checkouts = repos.map(({ path }) => path);
  const notices: string[] = [];
  for (const repo of repos) {
    const dependencies = await outsideDependencies(clones.of(repo.gitDir, git), repo, checkouts);
    for (const { manifest, path } of dependencies.filter(({ sibling }) => !sibling)) {
      const problem = `${repo.name}: ${manifest} depends on ${path}, and a worktree can have only what is right beside the checkout.`;
      if (repo.settings.setup) notices.push(problem);
      else
        throw new Refusal(
          "outside-dependency",
          `${problem} Move it there, or give .candyland.json a \`setup\` that does without it.`,
        );
    }
    const copies = new Set(dependencies.flatMap(({ sibling }) => (sibling ? relative(repo.path, sibling) : [])));
    if (copies.size === 0) continue;
    notices.push(
      `${repo.name}: each worktree gets a copy of ${listOf([...copies])}, with your uncommitted edits. ` +
        "No change to that is delivered, unless you add it with --repo.",
    );
  }
  return notices;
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
export const typedSecretNotices = (redactor: Redactor, typed: string[], what = "launch"): string[] =>
  redactor.secretsIn(typed.join("\n")).map((name) => {
    const remedy = /^\w+$/.test(name) ? `Write $${name}` : "Name the file";
    return `This ${what} spells out the value of ${name}, which is stored with it. ${remedy} instead.`;
  });

/** The user's title is used as it is. A repo that squashes takes it for the commit's subject. */
export const titleNotices = (repos: RepoSpec[], title: string | undefined): string[] =>
  repos.flatMap((repo) =>
    (title ? subjectProblems(title, commitStyleOf(repo)) : []).map(
      (problem) => `${repo.name}: --title is used as it is. ${problem}`,
    ),
  );
