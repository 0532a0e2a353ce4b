import { readdirSync } from "node:fs";
import { join } from "node:path";
import QuickLRU from "quick-lru";
import type { Git } from "../git.ts";

const MAX_BYTES = 2 ** 28;
const KEPT_LISTINGS = 16;
/** Fewer listings are kept of a large repo, but always two: a base and a head. */
const KEPT_PATHS = 40_000;
const KEPT_MS = 5 * 60_000;

/** All that one tree holds, at any depth. */
export class TreeListing {
  /** The mode, type and id of each file, link and submodule, by its path. */
  readonly entries = new Map<string, string>();
  readonly folders = new Set<string>();
  /** The names in the root folder. */
  readonly topNames: string[] = [];

  /** `output` is that of `git ls-tree -r -t -z`. */
  constructor(output: string) {
    for (const line of output.split("\0").filter(Boolean)) {
      const tab = line.indexOf("\t");
      const path = line.slice(tab + 1);
      if (line.startsWith("040000")) this.folders.add(path);
      else this.entries.set(path, line.slice(0, tab));
      if (!path.includes("/")) this.topNames.push(path);
    }
  }

  get paths(): string[] {
    return [...this.entries.keys()];
  }

  /** The id of the file or the link at `path`. */
  blobAt(path: string): string | undefined {
    return this.entries.get(path)?.match(/ blob (\w+)$/)?.[1];
  }

  /**
   * What a worktree holds besides this tree's files, in which a folder is one entry that ends in a slash. It follows no
   * link. It lists more than git where it cannot be sure: a submodule, a folder that cannot be read, a name that is not
   * UTF-8, and a name that a system which ignores case or composes accents spells differently.
   */
  extrasIn(worktree: string, folder = ""): string[] {
    const entries = entriesIn(join(worktree, folder));
    if (!entries) return [folder];
    return entries.flatMap((entry) => {
      const path = folder + entry.name;
      if (path === ".git") return [];
      if (entry.isDirectory()) return this.folders.has(path) ? this.extrasIn(worktree, `${path}/`) : `${path}/`;
      return this.entries.has(path) && !isMisread(path) ? [] : path;
    });
  }
}

/** Whether a name's bytes may not have been UTF-8, in which case the string does not lead to the file. */
export const isMisread = (path: string): boolean => path.includes("\uFFFD");

function entriesIn(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return undefined;
  }
}

/** The listings that were last asked for. Each is as large as its repo, so an idle sidecar keeps none. */
export class TreeListings {
  readonly #byTree = new QuickLRU<string, TreeListing>({ maxSize: KEPT_LISTINGS });
  #expiry: NodeJS.Timeout | undefined;

  async of(git: Git, tree: string): Promise<TreeListing> {
    const listing =
      this.#byTree.get(tree) ??
      new TreeListing(await git.read(["ls-tree", "-r", "-t", "-z", tree], { maxBytes: MAX_BYTES }));
    this.#byTree.set(tree, listing);
    this.#byTree.resize(Math.min(KEPT_LISTINGS, Math.max(2, Math.floor(KEPT_PATHS / listing.entries.size))));
    clearTimeout(this.#expiry);
    this.#expiry = setTimeout(() => this.#byTree.clear(), KEPT_MS).unref();
    return listing;
  }
}
