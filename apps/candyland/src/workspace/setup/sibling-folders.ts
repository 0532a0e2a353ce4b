import { constants, existsSync, lstatSync } from "node:fs";
import { cp, symlink } from "node:fs/promises";
import { basename, dirname, join, posix, relative, resolve, sep } from "node:path";
import type { Env } from "@candyland/process";
import { locateHome } from "../../config/home.ts";
import { isInside, realPathOf } from "../../config/paths.ts";
import type { RepoSpec } from "../../config/settings/spec.ts";
import { hiddenPaths } from "../../sandbox/hidden-paths.ts";
import type { Clone } from "../clone/clone.ts";
import { replaceIn } from "../files/confined.ts";
import { namesIn } from "../files/folders.ts";
import { readRegularText } from "../files/regular-file.ts";
import { VERSION_FILES } from "./copied-files.ts";
import { isManifest, MANIFEST_NAMES, pathDependenciesIn } from "./path-dependencies.ts";

/** A dependency that is on the user's disk, outside the checkout. */
interface OutsideDependency {
  /** The manifest that names it, and the dependency itself. Both are relative to the checkout. */
  manifest: string;
  path: string;
  /** The folder or file beside the checkout that holds it. Undefined if it is further away. */
  sibling: string | undefined;
}

type Place = Pick<RepoSpec, "path" | "baseCommit">;

/** Those of the base, and those that they have in turn. The work's `otherCheckouts` are left out, since they are linked. */
export async function outsideDependencies(clone: Clone, repo: Place, otherCheckouts: string[]) {
  const root = await clone.rootAt(repo.baseCommit);
  const manifests = new Map<string, string | undefined>();
  for (const file of await manifestsThatMayLeave(clone, repo.baseCommit))
    manifests.set(join(repo.path, file), await root.read(file));

  const found: OutsideDependency[] = [];
  const isOutside = (path: string) =>
    ![repo.path, ...otherCheckouts].some((checkout) => isInside(realPathOf(path) ?? path, checkout));
  // The loop also visits the manifests that it adds.
  for (const [file, text = ""] of manifests) {
    const targets = pathDependenciesIn(basename(file), text).map((path) => resolve(dirname(file), path));
    for (const target of targets.filter((path) => existsSync(path) && isOutside(path))) {
      const own = namesIn(target).filter(isManifest);
      const sibling = siblingHolding(target, repo.path);
      // Some folder is at almost any path that only goes up, so there it must look like a project.
      if (!sibling && own.length === 0 && isInside(repo.path, target)) continue;
      found.push({ manifest: relative(repo.path, file), path: relative(repo.path, target), sibling });
      for (const next of own.map((name) => join(target, name)))
        if (!manifests.has(next)) manifests.set(next, readRegularText(next));
    }
  }
  return found;
}

/** One search spares reading every manifest of a monorepo. */
async function manifestsThatMayLeave(clone: Clone, commit: string): Promise<string[]> {
  const listed = await clone.cached("manifests-that-may-leave", [commit], async () => {
    const flags = ["-z", "-I", "--only-matching", "--no-color", "--no-line-number", "--no-column", "-E"];
    const pathspecs = MANIFEST_NAMES.map((name) => `:(glob)**/${name}`);
    const output = await clone.git.readIfAny(["grep", ...flags, "(\\.\\.[/\\\\]+)+", commit, "--", ...pathspecs]);
    const matches = [...(output ?? "").matchAll(/^\w+:([^\0]+)\0(.*)$/gm)];
    const leaving = matches.filter(([, file = "", ups = ""]) =>
      posix.join(posix.dirname(file), ups.replaceAll("\\", "/")).startsWith("../"),
    );
    return [...new Set(leaving.map(([, file]) => file))].join("\0");
  });
  return listed.split("\0").filter(Boolean);
}

function siblingHolding(path: string, checkout: string): string | undefined {
  const parent = dirname(checkout);
  const [name] = relative(parent, path).split(sep);
  return name && isInside(path, parent) ? join(parent, name) : undefined;
}

/** The version files that apply to the checkout from a folder above it. Those in the home apply to worktrees as it is. */
export function versionFilesAbove(checkout: string, home: string): string[] {
  const folders: string[] = [];
  for (let folder = dirname(checkout); !isInside(home, folder) && folder !== dirname(folder); folder = dirname(folder))
    folders.push(folder);
  return VERSION_FILES.flatMap((name) => folders.map((folder) => join(folder, name)).find(existsSync) ?? []);
}

/** A manifest could name any path, and the copy is made outside the sandbox, so it must leave out what that hides. */
export function neverCopied(env: Env): string[] {
  const { root, store, worktrees } = locateHome(env);
  return [...hiddenPaths(env), ...[root, store, worktrees].flatMap((path) => realPathOf(path) ?? [])];
}

/**
 * Copies files and folders into the folder around a worktree. A link would not do: installs write to a dependency's
 * folder, and put its real path in the lockfile. What is in one of the real paths `hidden` is left out. Returns
 * the files and links that it copied, relative to that folder.
 */
export async function copyBeside(worktreePath: string, originals: string[], hidden: string[] = []): Promise<string[]> {
  const copied: string[] = [];
  for (const original of originals.filter((path) => basename(path) !== basename(worktreePath))) {
    await replaceIn(dirname(worktreePath), basename(original), async (copy) => {
      for (const file of await copyProject(original, copy, hidden)) copied.push(posix.join(basename(original), file));
    });
  }
  return copied;
}

/** Leaves out history and builds, and links to installed packages, which would all take long to copy. */
async function copyProject(project: string, copy: string, hidden: string[]): Promise<string[]> {
  const files: string[] = [];
  const installed: [original: string, link: string][] = [];
  const isWanted = (source: string, destination: string) => {
    if (hidden.some((path) => isInside(source, path))) return false;
    const name = basename(source);
    if (name === "node_modules") installed.push([source, destination]);
    const isCargoBuild = name === "target" && existsSync(join(dirname(source), "Cargo.toml"));
    const stats = lstatSync(source);
    const isCopyable = stats.isFile() || stats.isDirectory() || stats.isSymbolicLink();
    if (isCopyable && !stats.isDirectory() && name !== ".git")
      files.push(relative(copy, destination).replaceAll(sep, "/"));
    return isCopyable && !isCargoBuild && ![".git", ".venv", "node_modules"].includes(name);
  };
  const options = {
    recursive: true,
    verbatimSymlinks: true,
    preserveTimestamps: true,
    mode: constants.COPYFILE_FICLONE,
  };
  await cp(realPathOf(project) ?? project, copy, { ...options, filter: isWanted });
  for (const [original, link] of installed) await symlink(original, link, "junction");
  return files;
}
