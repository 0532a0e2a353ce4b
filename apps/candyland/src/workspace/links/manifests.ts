import { join, posix, resolve } from "node:path";
import { isInside } from "../../config/paths.ts";
import type { Root } from "../clone/root.ts";
import { cargo } from "./ecosystems/cargo.ts";
import { go } from "./ecosystems/go.ts";
import { npm } from "./ecosystems/npm.ts";
import { python } from "./ecosystems/python.ts";
import type { Dependency, Linker, Manifest } from "./linker.ts";

export const linkers: Linker[] = [npm, python, go, cargo];

/** The manifests in these folders are other people's code, or test data. */
const NOT_OWN = /(^|\/)(node_modules|vendor|third[_-]party|site-packages|testdata|(__)?fixtures?(__)?)\//;

export interface ManifestFile extends Manifest {
  linker: Linker;
  file: string;
  folder: string;
  text: string;
}

/** The manifests of one repo, those nearest to its root first, and the path of the user's checkout of it. */
export interface RepoManifests {
  checkout: string;
  manifests: ManifestFile[];
}

export type Package = ManifestFile & { name: string };

export async function readManifests(checkout: string, root: Pick<Root, "paths" | "read">): Promise<RepoManifests> {
  const files = (await root.paths()).filter((file) => !NOT_OWN.test(file));
  const manifests: ManifestFile[] = [];
  for (const file of files.toSorted((a, b) => a.split("/").length - b.split("/").length)) {
    if (linkers.some((linker) => linker.manifests.test(file)))
      manifests.push(...parseManifest(file, await root.read(file)));
  }
  return { checkout, manifests };
}

/** A manifest that does not parse is passed over. Set-up or a check reports that in the tool's own words. */
export function parseManifest(file: string, text: string | undefined): ManifestFile[] {
  const linker = linkers.find((linker) => linker.manifests.test(file));
  if (!linker || text === undefined) return [];
  try {
    return [{ ...linker.read(text, file), linker, file, folder: posix.dirname(file), text }];
  } catch {
    return [];
  }
}

export const packagesOf = ({ manifests }: RepoManifests): Package[] =>
  manifests.filter((manifest): manifest is Package => manifest.name !== undefined);

/** A private package in a subfolder is its repo's own, and may well share its name with one in a registry. */
const isForOthers = ({ isPrivate, folder }: Package): boolean => !isPrivate || folder === ".";

/** One dependency in one manifest of a repo. */
export interface Use {
  consumer: RepoManifests;
  manifest: ManifestFile;
  dependency: Dependency;
}

export const usesIn = (consumer: RepoManifests): Use[] =>
  consumer.manifests.flatMap((manifest) =>
    manifest.dependencies.map((dependency) => ({ consumer, manifest, dependency })),
  );

/** Where a dependency's path leads on the user's machine, if it leaves the consumer's checkout. */
function outsidePathOf({ consumer, manifest, dependency: { path } }: Use): string | undefined {
  const target = path === undefined ? undefined : resolve(consumer.checkout, manifest.folder, path);
  return target && !isInside(target, consumer.checkout) ? target : undefined;
}

export function isByPath(use: Use, library: Pick<RepoManifests, "checkout">): boolean {
  const target = outsidePathOf(use);
  return target !== undefined && isInside(target, library.checkout);
}

/** The package of `library` that a dependency means. A name that the consumer itself defines is its own. */
export function packageMeant(use: Use, library: RepoManifests): Package | undefined {
  const { consumer, manifest, dependency } = use;
  const isNamed = ({ linker, name }: Package) => linker === manifest.linker && name === dependency.name;
  const isAtPath = ({ linker, folder }: Package) =>
    linker === manifest.linker && join(library.checkout, folder) === outsidePathOf(use);
  const packages = packagesOf(library);
  if (consumer === library) return packages.find(isNamed);
  if (packagesOf(consumer).some(isNamed)) return undefined;
  return packages.find(isAtPath) ?? packages.filter(isForOthers).find(isNamed);
}

/** The packages that a consumer gets from a library which its settings name, and none of its manifests does. */
export const undeclaredPackages = (consumer: RepoManifests, library: RepoManifests): Package[] =>
  packagesOf(library).filter(
    (pkg) => isForOthers(pkg) && consumer.manifests.some(({ linker }) => linker === pkg.linker),
  );
