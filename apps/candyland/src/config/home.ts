import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { homeFiles } from "@candyland/contracts";
import type { Env } from "@candyland/process";

/** Holds the worktrees of the default home, beside it. */
export const DEFAULT_WORKTREES = "candyland-worktrees";

export type Home = ReturnType<typeof locateHome>;

/**
 * The paths of everything in the home. `dataPath` moves only the store, and is remembered while that store has
 * unfinished work.
 */
export function locateHome(env: Env, dataPath?: string) {
  const defaultRoot = join(homedir(), homeFiles.defaultHome);
  const root = resolve(env.CANDYLAND_HOME || defaultRoot);
  return {
    ...pathsIn(root),
    store: resolve(dataPath || storeOfUnfinishedWork(root) || join(root, "db")),
    config: join(root, "config.json"),
    /** The key of the client certificate for Temporal, which is wherever the user keeps it. */
    temporalKey: env.CANDYLAND_TEMPORAL_TLS_KEY?.trim(),
    worktrees: root === defaultRoot ? worktreesOfDefaultHome(root) : join(root, "worktrees"),
  };
}

/** A worker keeps its data apart from that of a sidecar on the same machine, and shares only the settings. */
export function workersHome(home: Home): Home {
  const own = join(home.root, "worker");
  return { ...home, ...pathsIn(own), store: join(own, "sidecars"), worktrees: `${home.worktrees}-of-worker` };
}

function pathsIn(root: string) {
  return {
    root,
    endpoint: join(root, homeFiles.endpoint),
    unfinished: join(root, homeFiles.unfinished),
    notices: join(root, homeFiles.notices),
    log: join(root, homeFiles.log),
    sessionKey: join(root, "session.key"),
    key: join(root, "x25519.key"),
    clones: join(root, "repos"),
    work: join(root, "work"),
    agents: join(root, "agents"),
    attachments: join(root, "attachments"),
    processes: join(root, "processes"),
  };
}

export const isUnderDotFolder = (path: string): boolean => path.split(sep).some((name) => name.startsWith("."));

/**
 * Tools such as Express and some globs refuse a path under a dot folder, so the worktrees are beside the default home.
 * A worktree cannot move, so they stay inside for as long as some work holds one there. They also do if the user has
 * made the home a link, to keep the data on another disk.
 */
function worktreesOfDefaultHome(root: string): string {
  const inside = join(root, "worktrees");
  const isHeld = linkTargetsIn(join(root, "work")).some((target) => target.startsWith(inside + sep));
  const isLink = lstatSync(root, { throwIfNoEntry: false })?.isSymbolicLink();
  return isHeld || isLink ? inside : join(dirname(root), DEFAULT_WORKTREES);
}

/** A link to a worktree is at `<work>/<slot>/<repo>`. */
function linkTargetsIn(folder: string, depth = 3): string[] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isSymbolicLink()) return resolve(readlinkSync(path));
    return entry.isDirectory() && depth > 1 ? linkTargetsIn(path, depth - 1) : [];
  });
}

function storeOfUnfinishedWork(root: string): string {
  const marker = join(root, homeFiles.unfinished);
  return existsSync(marker) ? readFileSync(marker, "utf8") : "";
}
