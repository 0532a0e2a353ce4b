import type { Env } from "@candyland/process";
import type { WorkArea } from "./work-area.ts";

export interface Dependency {
  /** Absent if the manifest gives only a path. */
  name?: string;
  /** Set if it is taken from a folder or a file. It is relative to the manifest, or absolute. */
  path?: string;
  /** The registry or repository that it comes from, where the ecosystem needs that to override it. */
  source?: string;
  /** Whether those who install the package do without it. */
  isForDevelopment?: boolean;
}

export interface Manifest {
  /** The package that it defines. */
  name?: string;
  /** Whether that package is never published. */
  isPrivate?: boolean;
  dependencies: Dependency[];
}

/** A package of a library, in a form that a consumer can install. */
export interface LinkedPackage {
  name: string;
  /** The absolute path of an archive or a folder. */
  location: string;
  source?: string;
}

/** What one manifest is to be linked to. */
export interface Redirection {
  /** The package that is to replace a dependency, if one is. */
  packageFor(dependency: Dependency): LinkedPackage | undefined;
  /** Packages that it is to have even if it does not name them. */
  added: LinkedPackage[];
  /** Every package that is linked, including those that the others depend on. */
  all: LinkedPackage[];
}

interface PackRequest {
  library: WorkArea;
  /** The package's folder in the library. */
  folder: string;
  /** An empty folder for the result. */
  output: string;
  /** Leads to the linked packages that this one depends on. */
  redirection: Redirection;
}

/** How the consumers of one ecosystem are made to use a library's unreleased code. */
export interface Linker {
  /** Matches the paths of manifests. */
  manifests: RegExp;
  /** The names of the files that `updateLockfile` may write. */
  lockfiles: string[];
  /** Throws if the text does not parse. */
  read(text: string, file: string): Manifest;
  rewrite(text: string, file: string, redirection: Redirection): string;
  /** Builds what the package in `folder` needs before others can load it. */
  compile?(library: WorkArea, folder: string): Promise<void>;
  /** Returns the package's location. Without this, it is the package's own folder. */
  pack?(request: PackRequest): Promise<string>;
  /** Brings the lockfile that covers `folder` up to date with the rewritten manifests. */
  updateLockfile(consumer: WorkArea, folder: string): Promise<void>;
  /**
   * Returns the variables for every later process, and writes any files beside the worktree. If the manifests are to be
   * restored, this is all that keeps the link.
   */
  configure(consumer: WorkArea, packages: LinkedPackage[], areManifestsRestored: boolean): Promise<Env>;
  /** Describes the copy that the project in `folder` would load in place of the linked one, if there is such a copy. */
  otherCopy(consumer: WorkArea, folder: string, linked: LinkedPackage): Promise<string | undefined>;
  /** Whether a lockfile shows a link to one of these packages, other than by its path. */
  showsLink?(lockfile: string, names: string[]): boolean;
}
