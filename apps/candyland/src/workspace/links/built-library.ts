import { join } from "node:path";
import PQueue from "p-queue";
import { Blocked } from "../../errors.ts";
import { slugify } from "../../text/strings.ts";
import { digestOf } from "../digest.ts";
import { ensureRealFolder } from "../files/confined.ts";
import type { LinkedPackage } from "./linker.ts";
import { type Package, packageMeant, type RepoManifests, type Use } from "./manifests.ts";
import { FailedCommand, type WorkArea } from "./work-area.ts";

interface LibraryPackage {
  library: BuiltLibrary;
  pkg: Package;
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
export function libraryPackageFor(use: Use, libraries: BuiltLibrary[]): LibraryPackage | undefined {
  return libraries.flatMap((library) => {
    const pkg = packageMeant(use, library.manifests);
    return pkg ? [{ library, pkg }] : [];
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
  pack(pkg: Package): Promise<LinkedPackage[]> {
    const packed = this.#packed.get(pkg) ?? this.#pack(pkg);
    this.#packed.set(pkg, packed);
    return packed;
  }

  async #pack(pkg: Package): Promise<LinkedPackage[]> {
    const { linker, name, folder } = pkg;
    const needed: LinkedPackage[] = [];
    for (const other of this.#dependenciesOf(pkg)) {
      // Packages that depend on each other would wait for each other for ever.
      if (!this.#reaches(other.pkg, pkg)) needed.push(...(await other.library.pack(other.pkg)));
    }
    await this.compile(pkg);
    const location = await this.#inTurn(async () => {
      if (!linker.pack) return join(this.area.path, folder);
      // Some package managers cache an archive by its path, so each has a folder with a name of its own.
      const output = await ensureRealFolder(
        this.area.around,
        `${slugify(name)}-${digestOf(this.link.id, pkg.file).slice(0, 12)}`,
      );
      const packageFor = (dependency: { name?: string }) => needed.find(({ name }) => name === dependency.name);
      return linker.pack({ library: this.area, folder, output, redirection: { packageFor, added: [], all: needed } });
    });
    return [{ name, location }, ...needed];
  }

  /** The packages of this library and of its own libraries that those who install `manifest` need too. */
  #dependenciesOf(manifest: Package): LibraryPackage[] {
    const needed = manifest.dependencies.filter(({ isForDevelopment }) => !isForDevelopment);
    return needed.flatMap(
      (dependency) =>
        libraryPackageFor({ consumer: this.manifests, manifest, dependency }, [this, ...this.libraries]) ?? [],
    );
  }

  #reaches(from: Package, to: Package): boolean {
    const reached = new Set([from]);
    for (const manifest of reached) for (const { pkg } of this.#dependenciesOf(manifest)) reached.add(pkg);
    return reached.has(to);
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.#commands.add(task).catch((error) => {
      throw error instanceof FailedCommand ? cannotBuild(this.link, error) : error;
    });
  }
}
