import { createHash } from "node:crypto";
import { basename, dirname, join } from "node:path";
import PQueue from "p-queue";
import QuickLRU from "quick-lru";
import { slugify } from "../../text/strings.ts";
import { foldersIn } from "../files/folders.ts";
import type { Git } from "../git/git.ts";
import { TreeListings } from "../git/reading/tree-listing.ts";
import { Clone, type CloneState } from "./clone.ts";

const CACHE_ENTRIES = 200;

/** Candyland's own clones, one for each repository, shared by all work on it. */
export class Clones {
  /** Held while a branch that several pieces of work write to is read or moved. */
  readonly branchLock = new PQueue({ concurrency: 1 });
  readonly #state = new Map<string, CloneState>();

  constructor(
    readonly folder: string,
    readonly worktreesFolder: string,
  ) {}

  of(gitDir: string, git: Git): Clone {
    const name = slugify(basename(basename(gitDir) === ".git" ? dirname(gitDir) : gitDir)) || "repo";
    const hash = createHash("sha256").update(gitDir).digest("hex").slice(0, 10);
    return this.at(join(this.folder, `${name}-${hash}.git`), git);
  }

  at(path: string, git: Git): Clone {
    const name = basename(path, ".git");
    const state = this.#state.get(name) ?? {
      queues: {
        maintenance: new PQueue({ concurrency: 1 }),
        checks: new PQueue({ concurrency: 1 }),
        checkout: new PQueue({ concurrency: 1 }),
      },
      cache: new QuickLRU({ maxSize: CACHE_ENTRIES }),
      listings: new TreeListings(),
      syncs: 0,
      worktreesFolder: join(this.worktreesFolder, name),
    };
    this.#state.set(name, state);
    return new Clone(path, git, state);
  }

  all(git: Git): Clone[] {
    const names = foldersIn(this.folder).filter((name) => name.endsWith(".git"));
    return names.map((name) => this.at(join(this.folder, name), git));
  }

  withWorktrees(git: Git): Clone[] {
    return foldersIn(this.worktreesFolder).map((name) => this.at(join(this.folder, `${name}.git`), git));
  }
}
