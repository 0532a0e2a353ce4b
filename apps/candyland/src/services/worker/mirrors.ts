import { mkdirSync, realpathSync } from "node:fs";
import { join, win32 } from "node:path";
import QuickLRU from "quick-lru";
import { z } from "zod";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { ObjectId } from "../../text/object-id.ts";
import type { Clone } from "../../workspace/clone/clone.ts";
import type { Clones } from "../../workspace/clone/clones.ts";
import { digestOf } from "../../workspace/digest.ts";
import { foldersIn } from "../../workspace/files/folders.ts";
import type { Git } from "../../workspace/git/git.ts";
import type { CheckoutSettings } from "../../workspace/mirror/checkout-settings.ts";
import { Mirror } from "../../workspace/mirror/mirror.ts";
import { FileName, RefName } from "../../workspace/transfer/names.ts";

const KEPT_MS = 30 * 24 * 60 * 60 * 1000;
const MOST_OPEN = 200;

/** The parts of a sidecar's spec that become paths, refs and arguments here. */
const Names = z.object({
  name: FileName,
  base: RefName,
  baseCommit: ObjectId,
  defaultBranch: RefName.optional(),
  remote: RefName.nullable(),
});

const keyOf = ({ path, baseCommit }: RepoSpec) => `${baseCommit} ${path}`;

/** A worker's mirrors of one sidecar's checkouts: one for each, which all runs of that checkout share. */
export class Mirrors {
  readonly #folder: string;
  /** What `open` was given, for `prepare`. */
  readonly #settings = new QuickLRU<string, CheckoutSettings>({ maxSize: MOST_OPEN });

  /** `filesFolder` holds the operator's untracked files for each repo. */
  constructor(
    folder: string,
    private readonly filesFolder: string,
    private readonly clones: Clones,
    private readonly git: Git,
  ) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.#folder = realpathSync(folder);
  }

  /** Returns the repo's spec for this machine, and the clone that is to receive its commits. */
  async open(spec: RepoSpec, settings: CheckoutSettings): Promise<{ spec: RepoSpec; clone: Clone }> {
    Names.parse(spec);
    const mirror = this.#mirrorAt(this.#pathOf(spec));
    const { path, gitDir, clone } = mirror;
    await clone.queues.checkout.add(() => mirror.open(spec, settings));
    const local: RepoSpec = {
      ...spec,
      path,
      gitDir,
      isMirror: true,
      // A worker is not logged in to the forge as the user.
      hosted: spec.hosted && { ...spec.hosted, account: null },
    };
    this.#settings.set(keyOf(local), settings);
    return { spec: local, clone };
  }

  /** Makes the mirror ready for a run, once its clone has the base. `spec` is one that `open` returned. */
  async prepare(spec: RepoSpec): Promise<void> {
    const settings = this.#settings.get(keyOf(spec));
    if (!settings) throw new Error(`the mirror of ${spec.name} is not open`);
    const mirror = this.#mirrorAt(spec.path);
    const operatorsFolder = join(this.filesFolder, spec.name);
    await mirror.clone.queues.checkout.add(() => mirror.fill(spec, settings, operatorsFolder));
  }

  /** Deletes the mirrors that no run has opened for 30 days, with their clones and worktrees. */
  async dropUnused(): Promise<void> {
    const parents = foldersIn(this.#folder).map((name) => join(this.#folder, name));
    for (const path of parents.flatMap((parent) => foldersIn(parent).map((name) => join(parent, name)))) {
      const mirror = this.#mirrorAt(path);
      await mirror.clone.queues.checkout.add(async () => {
        if (Date.now() - (mirror.lastUsed ?? 0) > KEPT_MS) await mirror.remove();
      });
    }
  }

  /** Checkouts in one folder have mirrors in one folder, so that `../lib` holds. No mirror is inside another. */
  #pathOf({ path }: RepoSpec): string {
    // This reads the paths of every system.
    const { dir, base } = win32.parse(path);
    return join(this.#folder, digestOf(dir).slice(0, 12), FileName.parse(base || "repo"));
  }

  #mirrorAt(path: string): Mirror {
    return new Mirror(path, this.clones, this.git);
  }
}
