import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { locateHome } from "../../apps/candyland/src/config/home.ts";
import { loadSettings } from "../../apps/candyland/src/config/settings/settings.ts";
import { combineForges } from "../../apps/candyland/src/forge/forges.ts";
import { github } from "../../apps/candyland/src/forge/github/github.ts";
import { Sandboxes } from "../../apps/candyland/src/sandbox/sandboxes.ts";
import { SshProxy } from "../../apps/candyland/src/sandbox/ssh/proxy.ts";
import { inspectRepo } from "../../apps/candyland/src/services/launch/repo/inspect-repo.ts";
import { Checker } from "../../apps/candyland/src/workspace/checks/checker.ts";
import { Checkout } from "../../apps/candyland/src/workspace/clone/checkout/checkout.ts";
import { ClonedRepo } from "../../apps/candyland/src/workspace/clone/cloned-repo.ts";
import { Clones } from "../../apps/candyland/src/workspace/clone/clones.ts";
import { Git } from "../../apps/candyland/src/workspace/git/git.ts";
import { commitAll } from "../../apps/candyland/src/workspace/git/working-commits.ts";
import { programs } from "../support/programs.ts";

/** Whether the git on the test's own PATH has this version or a later one. */
export function hasGit(version: string) {
  const [found] = execFileSync("git", ["--version"], { encoding: "utf8" }).match(/\d+\.\d+/);
  return found.localeCompare(version, "en", { numeric: true }) >= 0;
}

export const addGlobalConfig = (world, text: string) => appendFileSync(join(world.env.HOME, ".gitconfig"), text);

export const forgeOf = ({ folder, env }) => combineForges([github(loadSettings(join(folder, "none.json"), env), env)]);

function sandboxOf({ env }, spec, clones) {
  if (env.CANDYLAND_SANDBOX === "off") return undefined;
  const home = { ...locateHome(env), clones: clones.folder, worktrees: clones.worktreesFolder };
  return {
    sandboxes: new Sandboxes(home, new SshProxy("http://127.0.0.1:1", programs.sandboxSsh)),
    opened: { write: [env.CANDYLAND_SANDBOX_WRITE].filter(Boolean), read: [] },
    checkouts: [spec.path],
    login: async () => ({}),
    report: () => true,
  };
}

/** Inspects a checkout and opens it as a piece of work would, with real git and no sidecar. */
export async function openWorkspace(world, path: string, { workId = "r-1", clones, checkTimeoutMs = 20_000 } = {}) {
  const git = new Git(world.folder, world.env, 60_000);
  clones ??= new Clones(join(world.folder, "clones"), join(world.folder, "worktrees"));
  const options = { git, forge: forgeOf(world), clones, verify: [], deliver: "branch", level: "L3" };
  const { spec, notices } = await inspectRepo(options, { name: "app", ...(await Checkout.containing(path, git)) });
  return { ...openRepo(world, spec, { workId, clones, checkTimeoutMs }), notices };
}

/** Opens a repo whose spec is known. `context` replaces parts of what its work gives it. */
export function openRepo(world, spec, { workId, clones, ...context }) {
  const git = new Git(world.folder, world.env, 60_000);
  const folder = join(world.folder, "work", workId);
  const repo = new ClonedRepo(spec, {
    attachments: () => [],
    workId,
    folder,
    clones,
    git,
    checkTimeoutMs: 20_000,
    credentials: [],
    otherCheckouts: [],
    sandbox: sandboxOf(world, spec, clones),
    learnSecrets() {},
    ...context,
  });
  const base = spec.baseCommit;

  const stored = [];
  const results = {
    add: (entry, tree) => stored.unshift({ ...entry, tree }),
    resultsFor: (tree) => stored.filter((entry) => entry.tree === tree),
    redact: (output) => output,
  };
  const checker = new Checker(repo, results, "fresh");

  /** Edits a worktree as a coder would, and commits it as Candyland does. */
  async function build(files, slot = "task-a") {
    const worktree = await repo.worktree(slot, base);
    await repo.runSetup(worktree);
    writeFiles(worktree.path, files);
    await repo.runSetupForHooks(worktree);
    return { worktree, ...(await commitAll(worktree, "Work", base)) };
  }

  const check = (commit: string, commands = spec.checks) => checker.check({ commit, base, commands, added: [] });
  const checkTask = (commit: string) =>
    new Checker(repo, results, "incremental").check({ commit, base, commands: spec.checks, added: [] });
  const changesIn = async (commit: string) =>
    (await repo.clone.git.list(["diff-tree", "-r", "--name-only", "-z", base, commit])).sort();
  return { repo, spec, base, clones, build, check, checkTask, changesIn };
}
