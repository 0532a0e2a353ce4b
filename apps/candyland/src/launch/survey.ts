import { join } from "node:path";
import type { Deliver, Level } from "@candyland/contracts";
import { findProgram } from "@candyland/process";
import { Refusal } from "../faults.ts";
import type { Forge } from "../forge/forge.ts";
import { REPO_SETTINGS_FILE, RepoSettings } from "../settings/repo-settings.ts";
import { parseSettings, readUserFile } from "../settings/settings-file.ts";
import type { HostedRepo, RepoSpec } from "../settings/spec.ts";
import { plural } from "../text.ts";
import { Checkout } from "../workspace/checkout.ts";
import type { Clone, Clones } from "../workspace/clone.ts";
import { filesToCopy, includePatterns } from "../workspace/copies.ts";
import { discoverChecks, discoverSetup } from "../workspace/ecosystems.ts";
import type { Git } from "../workspace/git.ts";
import { rootAt } from "../workspace/repo.ts";
import { chooseBase } from "./base-branch.ts";
import { requirePrograms } from "./programs.ts";

export interface Surveyor {
  git: Git;
  forge: Forge;
  clones: Clones;
  base: string | undefined;
  verify: string[];
  deliver: Deliver;
  level: Level;
}

/** Finds out all that work in one repo will need, and refuses the launch if something is missing. */
export async function survey(
  surveyor: Surveyor,
  place: Pick<RepoSpec, "name" | "path" | "gitDir">,
): Promise<{ spec: RepoSpec; notices: string[] }> {
  const { git, forge, clones, verify, deliver, level } = surveyor;
  const { name, path } = place;
  const checkout = new Checkout(path, git);
  const settingsFile = join(path, REPO_SETTINGS_FILE);
  const ownSettings = readUserFile(settingsFile);
  let settings = parseSettings(RepoSettings, ownSettings, settingsFile);
  if (level !== "L1") await checkout.requireIdentity();

  const remote = await checkout.chooseRemote(settings.remote);
  const recognised = remote === null ? null : await forge.recognise(await checkout.pushUrls(remote));
  const opensPr = recognised !== null && deliver === "pr" && level !== "L1";
  const hosted = opensPr ? await forge.admit(recognised) : recognised;
  const credentials = hosted ? forge.gitCredentials(hosted) : [];
  const { base, branchSeparator } = await chooseBase(checkout, remote, surveyor.base ?? settings.base, credentials);

  const clone = clones.of(place.gitDir, git);
  await clone.follow(checkout, false, credentials);
  const baseCommit = await clone.fetchBase({ remote, base, path });
  if (ownSettings === undefined) {
    settings = parseSettings(
      RepoSettings,
      await clone.readFile(baseCommit, REPO_SETTINGS_FILE),
      `${REPO_SETTINGS_FILE} on ${base}`,
    );
  }
  const root = await rootAt(clone, baseCommit);
  const checks = [verify, settings.verify].find((named) => named.length > 0) ?? (await discoverChecks(root));
  // Set-up may well be what installs the programs of the checks.
  if (level !== "L1")
    requirePrograms(
      settings.setup?.length
        ? settings.setup.slice(0, 1)
        : [...(settings.setup ?? (await discoverSetup(root))), ...checks],
      git.env,
      name,
    );
  const usesLfs = await requireLfs(clone, baseCommit, name);

  const destination = destinationOf(surveyor, { path, base, remote, hosted });
  const spec = { ...place, base, baseCommit, checks, destination, remote, hosted, branchSeparator, usesLfs, settings };
  return { spec, notices: await noticesFor(checkout, clone, spec) };
}

async function requireLfs({ git }: Clone, commit: string, name: string): Promise<boolean> {
  const usesLfs = await git.holds([
    "grep",
    "--quiet",
    "-E",
    "^[^#]*filter=lfs",
    commit,
    "--",
    ":(glob)**/.gitattributes",
  ]);
  if (!usesLfs || findProgram("git-lfs", git.env)) return usesLfs;
  throw new Refusal(
    400,
    "missing-program",
    `${name} keeps files in Git LFS, and git-lfs was not found on PATH. Install it.`,
  );
}

function destinationOf(
  { deliver, level }: Surveyor,
  repo: { path: string; base: string; remote: string | null; hosted: HostedRepo | null },
): string {
  const { path, base, remote, hosted } = repo;
  if (level === "L1") return "a report only; nothing will be changed";
  if (deliver === "branch") return `a branch in ${path}; no PR will open`;
  if (hosted) return `a pull request on ${hosted.host}/${hosted.owner}/${hosted.name}, into ${base}`;
  return `a branch in ${path}; no PR will open, since ${remote ? `the remote ${remote} is not GitHub` : "it has no remote"}`;
}

async function noticesFor(
  checkout: Checkout,
  clone: Clone,
  { name, base, baseCommit, checks, remote, settings }: RepoSpec,
): Promise<string[]> {
  // The checkout may not have the fresh base, so the count borrows the clone's objects.
  const borrowing = checkout.git.in(checkout.path, {
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(clone.path, "objects")),
  });
  const localOnly = Number(
    (await borrowing.readIfAny([
      "rev-list",
      "--count",
      "--ignore-missing",
      "HEAD",
      `refs/heads/${base}`,
      `^${baseCommit}`,
      "--",
    ])) ?? 0,
  );
  const uncommitted = Object.keys(await checkout.uncommitted()).length;
  const from = remote ? `${remote}/${base}` : base;
  const includesNothing = includePatterns(checkout).length > 0 && (await filesToCopy(checkout, [])).length === 0;
  const notices = [
    includesNothing && `${name}: .worktreeinclude matches no untracked file in your checkout.`,
    localOnly > 0 && `${name}: the work starts from ${from}, which leaves out ${plural(localOnly, "local commit")}.`,
    uncommitted > 0 &&
      `${name}: uncommitted changes (${plural(uncommitted, "path")}) stay in your checkout, and out of the work.`,
    checks.length === 0 && `${name}: no check was found, so the result will be unverified. Name one with --verify.`,
  ];
  for (const wanted of settings.copy) {
    const isThere = (await checkout.git.read(["ls-files", "--cached", "--others", "--directory", "--", wanted])) !== "";
    notices.push(!isThere && `${name}: copy names ${wanted}, which is not in your checkout.`);
  }
  return notices.filter((notice) => notice !== false);
}
