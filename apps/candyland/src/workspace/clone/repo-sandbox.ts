import { dirname, isAbsolute, join } from "node:path";
import type { Env } from "@candyland/process";
import { isInside } from "../../config/paths.ts";
import type { OpenedPaths } from "../../config/settings/repo-settings.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { Refusal } from "../../errors.ts";
import type { Sandboxes } from "../../sandbox/sandboxes.ts";
import {
  type InSandbox,
  type RepoPolicy,
  type WorktreeFolders,
  withoutSandbox,
  worktreeSandbox,
} from "../../sandbox/worktree-sandbox.ts";
import { shellQuoted } from "../../text/strings.ts";
import { type ConfigEntry, withConfigVariables } from "../git/config.ts";
import { withLinkVariables } from "../links/link-state.ts";
import type { WorktreeKind } from "../worktrees/slots.ts";
import { statePathOf } from "../worktrees/state-folder.ts";
import type { Checkout } from "./checkout/checkout.ts";
import type { Clone } from "./clone.ts";
import { readSandboxPaths } from "./sandbox-paths.ts";

/** What the sandboxes of one piece of work have in common. */
export interface WorkSandbox {
  sandboxes: Sandboxes;
  /** What the user has opened for every repo. */
  opened: OpenedPaths;
  /** The checkouts of all the work's repos. */
  checkouts: string[];
  /** The variables that carry the forge's login, where the sandbox hides the place in which it is stored. */
  login(): Promise<Env>;
  report: RepoPolicy["report"];
}

const NO_SIGNING: ConfigEntry[] = [
  ["commit.gpgSign", "false"],
  ["tag.gpgSign", "false"],
];

/** The sandboxes of one repo's worktrees, for one piece of work. Without `work`, the sandbox is off. */
export class RepoSandbox {
  #policy: Promise<RepoPolicy> | undefined;
  #opened: Promise<OpenedPaths> | undefined;

  constructor(
    private readonly repo: { spec: RepoSpec; checkout: Checkout; clone: Clone },
    private readonly work: WorkSandbox | undefined,
  ) {}

  of(path: string, gitFolder: string, kind: WorktreeKind): InSandbox {
    const { work, repo } = this;
    if (!work) return withLinkVariables(withoutSandbox, gitFolder);
    // The folder around a worktree is its own too, so that `../build` works.
    const around = isInside(path, repo.clone.worktreesFolder) ? [dirname(path)] : [];
    const folders: WorktreeFolders = {
      path,
      gitFolder,
      forTools: [statePathOf(gitFolder, "builds"), ...around],
      temp: statePathOf(gitFolder, "temp"),
      cacheChanges: statePathOf(gitFolder, "cacheChanges"),
      // What an agent does in its shell must not change what a check installs.
      caches: join(repo.clone.cachesFolder, kind === "checks" ? "checks" : "agents"),
    };
    return async (needs, task) => {
      this.#policy ??= this.#readPolicy(work);
      return withLinkVariables(worktreeSandbox(await this.#policy, folders), gitFolder)(needs, task);
    };
  }

  /** What the user has opened. It is read whenever the flow starts, as it does after a block. Undefined if the sandbox is off. */
  async opened(): Promise<OpenedPaths | undefined> {
    const { work } = this;
    if (!work) return undefined;
    const { spec, checkout, clone } = this.repo;
    // Only its operator opens paths on a worker.
    if (spec.isMirror) return work.opened;
    this.#opened ??= readSandboxPaths(checkout, clone, spec).then(
      ({ opened }) => opened,
      (error) => {
        // The user may be halfway through an edit of the file.
        if (error instanceof Refusal) return spec.settings.sandbox;
        throw error;
      },
    );
    const own = await this.#opened;
    return { write: [...work.opened.write, ...own.write], read: [...work.opened.read, ...own.read] };
  }

  async protectsCheckout(): Promise<boolean> {
    const { path } = this.repo.spec;
    return (await this.opened())?.write.every((opened) => !isInside(opened, path)) ?? false;
  }

  async #readPolicy({ sandboxes, checkouts, login, report }: WorkSandbox): Promise<RepoPolicy> {
    const { spec, checkout, clone } = this.repo;
    const { env } = checkout.git;
    const [settings, variables, opened] = await Promise.all([clone.settings(), login(), this.opened()]);
    const setting = (name: string) => settings.findLast(({ key }) => key === name)?.value;
    const signingKey = setting("user.signingkey")?.replace(/^~/, env.HOME ?? "~");
    const maySign = NO_SIGNING.some(([key]) => (setting(key.toLowerCase()) ?? "false") !== "false");
    return {
      sandboxes,
      env,
      report,
      checkouts: [...checkouts, spec.gitDir],
      opened: opened ?? spec.settings.sandbox,
      login: variables,
      noSigning: maySign ? withConfigVariables(env, NO_SIGNING) : {},
      secrets: signingKey && isAbsolute(signingKey) ? [signingKey, signingKey.replace(/\.pub$/, "")] : [],
      usersTexts: [
        ...checkouts,
        ...spec.checks,
        ...(spec.settings.setup ?? []),
        ...settings.flatMap(({ key, value }) => [key, value]),
      ],
      ssh: {
        cwd: clone.path,
        env,
        command: env.GIT_SSH_COMMAND ?? setting("core.sshcommand") ?? shellQuoted(env.GIT_SSH ?? "ssh"),
      },
    };
  }
}
