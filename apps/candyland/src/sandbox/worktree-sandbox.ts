import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Env, Exit, Launch } from "@candyland/process";
import { isInside, realPathOf } from "../config/paths.ts";
import type { OpenedPaths } from "../config/settings/repo-settings.ts";
import { Blocked } from "../errors.ts";
import type { WorkingSandbox } from "./availability.ts";
import { cachesOf, ownGradleDaemons, substituteFor } from "./caches.ts";
import { type Denial, denialsIn } from "./denials.ts";
import { hiddenPaths } from "./hidden-paths.ts";
import { openedRules, rulesAbove } from "./opened-paths.ts";
import { ruleAt, rulesFor } from "./rules.ts";
import type { Overlay, PathRule } from "./sandbox.ts";
import type { Sandboxes } from "./sandboxes.ts";
import type { UsersSsh } from "./ssh/proxy.ts";

/** What the sandboxes of one piece of work in one repo have in common. */
export interface RepoPolicy {
  sandboxes: Sandboxes;
  /** The work's environment. */
  env: Env;
  /** The variables with which the forge's client is logged in. */
  login: Env;
  /** The variables that keep git from signing, for which it would lack the keys. */
  noSigning: Env;
  opened: OpenedPaths;
  checkouts: string[];
  /** Files of the user's that are secret and may be anywhere, such as a signing key. */
  secrets: string[];
  /** The user's own commands and settings, which may name files in a temp folder. */
  usersTexts: string[];
  ssh: UsersSsh;
  /** Tells the user of a denial, and returns whether that was news. */
  report(message: string): boolean;
}

/** The folders of one worktree. */
export interface WorktreeFolders {
  path: string;
  gitFolder: string;
  /** Further folders of its own, for what tools keep outside a project. */
  forTools: [string, ...string[]];
  temp: string;
  /** Holds what is written to the user's caches. */
  cacheChanges: string;
  /** Holds the caches that stand in for the user's, where there is no overlay. Other worktrees share it. */
  caches: string;
}

/** What one process needs besides its worktree. No agent may be able to put a link in the place of one of these paths. */
export interface Needs {
  write?: string[];
  read?: string[];
  hidden?: string[];
  /** Further worktrees that it may write to. */
  worktrees?: Pick<WorktreeFolders, "path" | "gitFolder">[];
  /** Whether it runs the project's tools, which need their caches. Only one such process may run in a worktree at a time. */
  runsTools?: boolean;
  /** Candyland's own git never signs in a worktree, so its hooks may see the user's setting. */
  isOwnGit?: boolean;
}

interface ReportedDenial extends Pick<Denial, "canBeAllowed"> {
  /** It names the path, and the setting that opens it. */
  message: string;
  /** Whether the user had not been told of it before. */
  isNew: boolean;
}

/** A sandbox that is ready for a process. */
export interface OpenSandbox {
  isOn: boolean;
  /** `programs` are files that it needs, and that may be in a temp folder. */
  wrap<L extends Pick<Launch, "env">>(launch: L, programs?: string[]): L & Pick<Launch, "sandbox">;
  /** Throws if the sandbox itself failed, which must not be taken for a failure of the command. */
  requireStarted(exit: Exit, output: string): void;
  /** Finds the denials in what `who` printed, and tells the user of them. */
  reportDenials(output: string, who: string): ReportedDenial[];
}

/** Runs `task`, which starts a process in the worktree's sandbox and waits for it. */
export type InSandbox = <T>(needs: Needs, task: (sandbox: OpenSandbox) => Promise<T>) => Promise<T>;

export const withoutSandbox: InSandbox = (_needs, task) =>
  task({ isOn: false, wrap: (launch) => launch, requireStarted() {}, reportDenials: () => [] });

/** The sandbox for whatever runs in one worktree: an agent, set-up, a check, a proof, or git with its hooks. */
export const worktreeSandbox =
  (repo: RepoPolicy, folders: WorktreeFolders): InSandbox =>
  async (needs, task) => {
    const { sandboxes } = repo;
    const working = await sandboxes.require(repo.env);
    const { sandbox, program } = working;
    const forTools = needs.runsTools ? [folders.caches, ...folders.forTools] : [];
    for (const folder of [folders.temp, ...forTools]) mkdirSync(folder, { recursive: true });

    const opened = openedRules(repo.opened, sandboxes.closed, repo.checkouts);
    const caches = needs.runsTools ? await arrangeCaches(repo, folders, working, opened) : TEMP_CACHES;
    const rules = [
      ...rulesFor("hidden", [...hiddenPaths(repo.env), ...repo.secrets, ...caches.hidden]),
      ...rulesFor("read", repo.checkouts),
      ...rulesFor("read", needs.read ?? []),
      ...rulesFor("hidden", needs.hidden ?? []),
      ...opened,
      ...rulesFor("hidden", sandboxes.closed),
      ...rulesFor("read", sandboxes.readable),
      ...rulesFor("write", [...forTools, ...(needs.write ?? [])]),
      ...[folders, ...(needs.worktrees ?? [])].flatMap(({ path, gitFolder }) => [
        ...rulesFor("write", [path, gitFolder]),
        // Candyland finds the git folder through this file.
        ...rulesFor("read", [join(path, ".git")]),
      ]),
    ];
    rules.push(...rulesAbove(rules, opened));
    const policy = { rules, overlays: caches.overlays, tempFolder: folders.temp };
    const place = {
      cwd: folders.path,
      home: realPathOf(repo.env.HOME ?? ""),
      rules,
      checkouts: realPaths(repo.checkouts),
      closed: realPaths(sandboxes.closed),
      isOnWorker: sandboxes.isOnWorker,
    };

    const grant = sandboxes.ssh.grant(repo.ssh);
    return task({
      isOn: true,
      wrap(launch, programs = []) {
        const usersTexts = [...repo.usersTexts, ...programs, ...realPaths(programs)];
        const wrapped = sandbox.wrap(
          program,
          { ...policy, usersTexts },
          { ...launch.env, ...repo.login, ...(!needs.isOwnGit && repo.noSigning), ...caches.env, ...grant.env },
        );
        place.rules = wrapped.rules;
        return { ...launch, env: wrapped.env, sandbox: wrapped.sandbox };
      },
      requireStarted({ code }, output) {
        if (code === 0 || !sandbox.ownError.test(output) || output.trim().includes("\n")) return;
        const remedy = "Run `detritus doctor`, fix what it or this names, then resume.";
        throw new Blocked("no-sandbox", `The sandbox could not start: ${output.trim()}\n${remedy}`);
      },
      reportDenials: (output, who) =>
        denialsIn(output, place).map(({ action, remedy, canBeAllowed }) => {
          const message = `The sandbox kept ${who} from ${action}. ${remedy}`;
          return { message, canBeAllowed, isNew: repo.report(message) };
        }),
    }).finally(grant.revoke);
  };

/** A git filter may still want a cache, as one that runs `uv` or `npx` does. */
const TEMP_CACHES = { hidden: [], overlays: [], env: { XDG_CACHE_HOME: "/tmp/.cache", npm_config_cache: "/tmp/.npm" } };

const realPaths = (paths: string[]) => paths.flatMap((path) => realPathOf(path) ?? []);

/**
 * Tools may write to their caches, but never to the user's. Each cache gets an overlay where that works, so that what
 * the user has downloaded is there. Otherwise a folder of Candyland's stands in for it.
 */
async function arrangeCaches(
  { env, sandboxes }: RepoPolicy,
  folders: WorktreeFolders,
  working: WorkingSandbox,
  opened: PathRule[],
) {
  const caches = cachesOf(env);
  const arranged = { ...ownGradleDaemons(caches, folders.forTools[0], env), overlays: [] as Overlay[] };
  for (const cache of caches) {
    const path = realPathOf(cache.path ?? "");
    if (path && ruleAt(path, opened).access === "write") continue;
    const isOverlaid = path && arranged.overlays.some((overlay) => isInside(path, overlay.path));
    if (!path || !(isOverlaid || (await sandboxes.canOverlay(working, path)))) {
      Object.assign(arranged.env, substituteFor(cache, folders.caches, env));
      continue;
    }
    if (!isOverlaid) arranged.overlays.push({ path, changesFolder: join(folders.cacheChanges, cache.variable) });
    // A settings file of the tool's could name a place that has no overlay.
    arranged.env[cache.variable] = path;
  }
  return arranged;
}
