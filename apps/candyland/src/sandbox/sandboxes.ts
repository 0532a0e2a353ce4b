import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import type { Env } from "@candyland/process";
import type { Home } from "../config/home.ts";
import { requireSandbox, type WorkingSandbox } from "./availability.ts";
import type { SshProxy } from "./ssh/proxy.ts";

/** What all sandboxes of one sidecar share: its own folders, and what it has found to work on this machine. */
export class Sandboxes {
  /** The token, the keys, the store and the worktrees are in these, and no setting opens them. */
  readonly closed: string[];
  /** What every sandbox may read within the closed folders. */
  readonly readable: string[];
  readonly isOnWorker: boolean;
  readonly #working = new Map<string | undefined, WorkingSandbox>();
  readonly #overlays = new Map<string, Promise<boolean>>();

  constructor(
    private readonly home: Pick<Home, "root" | "store" | "clones" | "worktrees" | "work" | "agents" | "temporalKey">,
    readonly ssh: SshProxy,
    worker?: { closed: string[] },
  ) {
    this.isOnWorker = worker !== undefined;
    this.closed = [home.root, home.store, home.worktrees, ...(worker?.closed ?? [])].concat(home.temporalKey || []);
    this.readable = [home.clones, home.worktrees, home.work, ssh.client, process.execPath];
  }

  /** Throws unless a sandbox starts in this environment. */
  async require(env: Env): Promise<WorkingSandbox> {
    const working = this.#working.get(env.PATH) ?? (await requireSandbox(env));
    this.#working.set(env.PATH, working);
    return working;
  }

  /** Whether changes to the folder at `path` can be stored in Candyland's home. */
  canOverlay({ sandbox, program }: WorkingSandbox, path: string): Promise<boolean> {
    const key = `${program}\0${path}`;
    const answer = this.#overlays.get(key) ?? sandbox.canOverlay(program, { path, changesFolder: this.#probeFolder() });
    this.#overlays.set(key, answer);
    return answer;
  }

  /** It is deleted with the agents' files, when the sidecar next starts. */
  #probeFolder(): string {
    mkdirSync(this.home.agents, { recursive: true, mode: 0o700 });
    return mkdtempSync(join(this.home.agents, "overlay-"));
  }
}
