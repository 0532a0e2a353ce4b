import { join } from "node:path";
import PQueue from "p-queue";
import { Blocked } from "../../errors.ts";
import { slugify } from "../../text/strings.ts";
import { digestOf } from "../digest.ts";
import { ensureRealFolder } from "../files/confined.ts";
import type { LinkedPackage } from "./linker.ts";
import { type Package, packageMeant, type RepoManifests, type Use } from "./manifests.ts";
import { FailedCommand, type WorkArea } from "./work-area.ts";

/** A package of a library. */
export interface Offer {
  library: BuiltLibrary;
  offered: Package;
}

interface LibraryCommit {
  repo: string;
  commit: string;
  id: string;
}

export const cannotBuild = ({ repo, commit }: LibraryCommit, failure: FailedCommand) =>
  new Blocked(
    "link-failed",
    `${repo} could not be built at ${commit.slice(0, 12)} for the repos that depend on it: ${failure.message}\n` +
      `Fix that, then resume. To test against its released version instead, set "links" to [] in their .candyland.json.`,
  );

/** The package that a dependency means, in the first of these libraries that has it. */
export function offerFor(use: Use, libraries: BuiltLibrary[]): Offer | undefined {
  return libraries.flatMap((library) => {
    const offered = packageMeant(use, library.manifests);
    return offered ? [{ library, offered }] : [];
  })[0];
}

/**
 * A library that is set up at one commit, in a worktree that no agent has used. Consumers can only read it. Each of its
 * packages is built when a consumer first needs it.
 */
export class BuiltLibrary {
  readonly #packed = new Map<Package, Promise<LinkedPackage[]>>();
  /** Only one process may use a worktree's caches at a time. */
  readonly #commands = new PQueue({ concurrency: 1 });

  constructor(
    readonly link: LibraryCommit,
    readonly area: WorkArea,
    readonly manifests: RepoManifests,
    /** The libraries that this one is linked to. */
    readonly libraries: BuiltLibrary[],
  ) {}

  compile({ linker, folder }: Package): Promise<void> {
    return this.#inTurn(async () => linker.compile?.(this.area, folder));
  }

  /** Returns the package, and after it the linked packages that it depends on. */
  pack(offered: Package): Promise<LinkedPackage[]> {
    const packed = this.#packed.get(offered) ?? this.#pack(offered);
    this.#packed.set(offered, packed);
    return packed;
  }

  async #pack(offered: Package): Promise<LinkedPackage[]> {
    const { linker, name, folder } = offered;
    const needed: LinkedPackage[] = [];
    for (const other of this.#dependenciesOf(offered)) {
      // Packages that depend on each other would wait for each other for ever.
      if (!this.#reaches(other.offered, offered)) needed.push(...(await other.library.pack(other.offered)));
    }
    await this.compile(offered);
    const location = await this.#inTurn(async () => {
      if (!linker.pack) return join(this.area.path, folder);
      // Some package managers cache an archive by its path, so each has a folder with a name of its own.
      const output = await ensureRealFolder(
        this.area.around,
        `${slugify(name)}-${digestOf(this.link.id, offered.file).slice(0, 12)}`,
      );
      const packageFor = (dependency: { name?: string }) => needed.find(({ name }) => name === dependency.name);
      return linker.pack({ library: this.area, folder, output, redirection: { packageFor, added: [], all: needed } });
    });
    return [{ name, location }, ...needed];
  }

  /** The packages of this library and of its own libraries that those who install `manifest` need too. */
  #dependenciesOf(manifest: Package): Offer[] {
    const needed = manifest.dependencies.filter(({ isForDevelopment }) => !isForDevelopment);
    return needed.flatMap(
      (dependency) => offerFor({ consumer: this.manifests, manifest, dependency }, [this, ...this.libraries]) ?? [],
    );
  }

  #reaches(from: Package, to: Package): boolean {
    const reached = new Set([from]);
    for (const manifest of reached) for (const { offered } of this.#dependenciesOf(manifest)) reached.add(offered);
    return reached.has(to);
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.#commands.add(task).catch((error) => {
      throw error instanceof FailedCommand ? cannotBuild(this.link, error) : error;
    });
  }
}
