import { type BuiltLibrary, libraryPackageFor } from "./built-library.ts";
import type { Dependency, LinkedPackage, Linker, Redirection } from "./linker.ts";
import {
  isByPath,
  type ManifestFile,
  packageMeant,
  type RepoManifests,
  undeclaredPackages,
  usesIn,
} from "./manifests.ts";
import { isSibling } from "./sibling-copies.ts";

/** A manifest of the consumer, with the packages that it takes from the libraries. */
interface LinkedManifest {
  manifest: ManifestFile;
  packages: LinkedPackage[];
  redirection: Redirection;
}

/** What is to be linked in one ecosystem. */
export interface LinkPlan {
  linker: Linker;
  manifests: LinkedManifest[];
  all: LinkedPackage[];
}

/** Finds the consumer's dependencies on the libraries in one ecosystem, and has those packages built. */
export async function planLinks(linker: Linker, consumer: RepoManifests, libraries: BuiltLibrary[]): Promise<LinkPlan> {
  const all: LinkedPackage[] = [];
  /** Notes a package with those that it depends on, and returns it. */
  const note = ([linked, ...needed]: LinkedPackage[], source?: string) => {
    for (const one of linked ? [{ ...linked, source }, ...needed] : []) {
      const known = all.find(({ name }) => name === one.name);
      if (known) known.source ??= one.source;
      else all.push({ ...one });
    }
    return linked ?? [];
  };

  const manifests: LinkedManifest[] = [];
  for (const [n, manifest] of consumer.manifests.filter((manifest) => manifest.linker === linker).entries()) {
    const targetOf = (dependency: Dependency) => {
      const use = { consumer, manifest, dependency };
      return libraries.some((library) => isSibling(use, library)) ? undefined : libraryPackageFor(use, libraries);
    };
    const declared = [];
    for (const dependency of manifest.dependencies) {
      const found = targetOf(dependency);
      if (found) declared.push(note(await found.library.pack(found.pkg), dependency.source));
    }
    const added = [];
    for (const library of n === 0 ? libraries.filter((library) => !isDeclared(consumer, library)) : []) {
      const undeclared = undeclaredPackages(consumer, library.manifests).filter((pkg) => pkg.linker === linker);
      for (const pkg of undeclared) added.push(note(await library.pack(pkg)));
    }

    const packages = [...declared, ...added].flat();
    const packageFor = (dependency: Dependency) => packages.find(({ name }) => name === targetOf(dependency)?.pkg.name);
    if (packages.length > 0)
      manifests.push({ manifest, packages, redirection: { packageFor, added: added.flat(), all } });
  }
  return { linker, manifests, all };
}

const isDeclared = (consumer: RepoManifests, { manifests: library }: BuiltLibrary): boolean =>
  usesIn(consumer).some((use) => isByPath(use, library) || packageMeant(use, library));
