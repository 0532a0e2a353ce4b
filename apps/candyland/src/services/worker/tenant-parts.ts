import { mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import type { Logger } from "pino";
import type { Home } from "../../config/home.ts";
import type { Settings } from "../../config/settings/settings.ts";
import type { ConcurrencyLimit } from "../../engine/concurrency.ts";
import { Sandboxes } from "../../sandbox/sandboxes.ts";
import type { SshProxy } from "../../sandbox/ssh/proxy.ts";
import { Clones } from "../../workspace/clone/clones.ts";
import { Git } from "../../workspace/git/git.ts";
import type { Needs } from "../dependencies.ts";
import { Mirrors } from "./mirrors.ts";
import type { Slots } from "./slots.ts";

/** What all runs on a worker share. */
export interface WorkerParts extends Needs<"runtimes" | "forge"> {
  /** Its `store` holds a folder for each sidecar. */
  home: Home;
  /** The folders that no run may read, besides those of its own sidecar. */
  closed: string[];
  settings: Settings;
  env: Env;
  assets: string;
  version: string;
  /** Where agents reach their tools. */
  url: string;
  ssh: SshProxy;
  concurrency: ConcurrencyLimit;
  slots: Slots;
  log: Logger;
  /** Tells the worker's operator. */
  say(line: string): void;
}

export type TenantParts = ReturnType<typeof tenantParts>;

/** Each sidecar's runs have folders of their own, and their sandboxes show no other sidecar's. */
export function tenantParts(worker: WorkerParts, name: string) {
  const folder = join(worker.home.store, name);
  const home: Home = {
    ...worker.home,
    root: folder,
    store: join(folder, "copies"),
    clones: join(folder, "repos"),
    work: join(folder, "work"),
    attachments: join(folder, "attachments"),
    worktrees: join(worker.home.worktrees, name),
  };
  mkdirSync(home.work, { recursive: true, mode: 0o700 });
  const clones = new Clones(home.clones, home.worktrees);
  const git = new Git(home.work, worker.env, worker.settings.gitTimeoutMs);
  const filesFolder = join(worker.home.root, "files");
  return {
    ...worker,
    home,
    clones,
    git,
    filesFolder,
    workFolder: home.work,
    sandboxes: new Sandboxes(home, worker.ssh, { closed: worker.closed }),
    mirrors: new Mirrors(join(folder, "mirrors"), filesFolder, clones, git),
  };
}
