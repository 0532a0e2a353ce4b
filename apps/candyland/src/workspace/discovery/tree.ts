import { posix } from "node:path";
import { parse as parseToml } from "smol-toml";
import type { z } from "zod";
import { nearestFolder, type Root } from "../clone/root.ts";

/** Folders whose manifests are not the repo's own projects: samples, documentation, and other people's code. */
const NOT_OWN =
  /(^|\/)(\.[^/]+|_*fixtures?_*|test[-_]?data|examples?|samples?|demos?|templates?|docs?|website|playgrounds?|bench(es|marks?)?|perf([-_]test(s|ing))?|fuzz|vendor(ed)?|third[-_]?party|external|node_modules|site-packages|[^/]*\{\{[^/]*)\//i;
const AMONG_TESTS = /(^|\/)(tests?|specs?|__tests__|e2e)\//i;

export const isOwn = (path: string): boolean => !NOT_OWN.test(path);

/** The files of a repo, or of one folder in it, with paths that start there. Each file is read at most once. */
export class Tree implements Root {
  readonly #texts = new Map<string, Promise<string | undefined>>();
  readonly #subtrees = new Map<string, Tree>();
  readonly #paths: Set<string>;
  #files: string[] | undefined;

  private constructor(
    readonly all: string[],
    private readonly readFile: Root["read"],
  ) {
    this.#paths = new Set(all);
  }

  static async of(root: Root): Promise<Tree> {
    return root instanceof Tree ? root : new Tree((await root.paths()).toSorted(), root.read);
  }

  get files(): string[] {
    this.#files ??= [...new Set(this.all.map((path) => path.replace(/\/.*/s, "")))];
    return this.#files;
  }

  async paths(): Promise<string[]> {
    return this.all;
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  async read(path: string): Promise<string | undefined> {
    if (!this.has(path)) return undefined;
    const text = this.#texts.get(path) ?? this.readFile(path).then((raw) => raw?.replace(/^\uFEFF|\r/g, ""));
    this.#texts.set(path, text);
    return text;
  }

  /** A manifest that is missing or does not parse counts as empty: fixing it may be the very work that was asked for. */
  async parse<T>(path: string, parser: (text: string) => unknown, schema: z.ZodType<T>): Promise<T> {
    const text = (await this.read(path)) ?? "";
    try {
      return schema.parse(parser(text));
    } catch {
      return schema.parse({});
    }
  }

  toml<T>(path: string, schema: z.ZodType<T>): Promise<T> {
    return this.parse(path, parseToml, schema);
  }

  at(folder: string): Tree {
    if (folder === ".") return this;
    const subtree =
      this.#subtrees.get(folder) ?? new Tree(this.#below(folder), (path) => this.read(`${folder}/${path}`));
    this.#subtrees.set(folder, subtree);
    return subtree;
  }

  /** Every folder that contains a file with such a name, the outer ones first. */
  foldersWith(name: RegExp): string[] {
    const found = this.all.filter((path) => name.test(path.slice(path.lastIndexOf("/") + 1)));
    const folders = new Set(found.map(posix.dirname));
    return [...(folders.delete(".") ? ["."] : []), ...[...folders].sort()];
  }

  /** Of those, the ones that may be projects of this repo. */
  projectFolders(name: RegExp): string[] {
    const isSubproject = (path: string) => isOwn(path) && !AMONG_TESTS.test(path);
    return this.foldersWith(name).filter((folder) => folder === "." || isSubproject(`${folder}/`));
  }

  /** The folders, other than those of tests, that are installed by themselves from such a lockfile. */
  foldersLockedBy(lockfile: RegExp): string[] {
    return this.foldersWith(lockfile).filter((folder) => !AMONG_TESTS.test(`${folder}/`));
  }

  /** The paths are sorted, so those of one folder are adjacent. "0" is the character after the slash. */
  #below(folder: string): string[] {
    const paths = this.all.slice(this.#indexOf(`${folder}/`), this.#indexOf(`${folder}0`));
    return paths.map((path) => path.slice(folder.length + 1));
  }

  /** The index of the first path that does not sort before `path`. */
  #indexOf(path: string): number {
    let [low, high] = [0, this.all.length];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if ((this.all[middle] ?? "") < path) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

/** The folders that are in none of the others. */
export function outermost(folders: string[]): string[] {
  const all = new Set(folders);
  return folders.filter((folder) => nearestFolder(folder, all) === undefined);
}

/** The files that are in none of these subfolders. */
export function outside(folders: string[], files: string[]): string[] {
  const nested = new Set(folders.filter((folder) => folder !== "."));
  return files.filter((file) => nearestFolder(file, nested) === undefined);
}
