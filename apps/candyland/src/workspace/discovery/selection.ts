import { posix } from "node:path";
import { nearestFolder, type Root } from "../clone/root.ts";
import { isProgramSource, isUnder } from "../test-changes/file-names.ts";
import { inFolder, splitFolder } from "./command-line.ts";
import { checksOf, discoverProjects, lintChecks } from "./discover.ts";
import type { Project } from "./ecosystem.ts";
import { Tree } from "./tree.ts";

export interface Selection {
  /** The repo's files before the change. A project that the change adds has no checks yet. */
  base: Root;
  /** The repo's checks. If one was not discovered, it may need any of the others, so all run. */
  commands: string[];
  files: string[];
  /** A task runs the checks of what it touches, and finished work those of all that it can affect. */
  reach: "touched" | "affected";
  /** The files that refer to a folder or a package by one of these names. */
  filesMentioning(names: string[]): Promise<string[]>;
}

const contains = (folder: string, other: string) => folder === other || isUnder(other, folder);

/** The checks that a change calls for, in their own order. If in doubt, that is all of them. */
export async function selectChecks(selection: Selection): Promise<string[]> {
  const { commands, files, reach } = selection;
  const tree = await Tree.of(selection.base);
  const projects = await discoverProjects(tree);
  const touched = touchedFolders(projects, selection);
  if (files.length === 0 || projects.every(({ folder }) => touched.has(folder))) return commands;
  const lints = await lintChecks(tree);
  const discovered = new Set([...projects.flatMap(checksOf).map(({ command }) => command), ...lints]);
  if (!commands.every((command) => discovered.has(command))) return commands;

  const changed = reach === "affected" ? await withDependents(projects, touched, selection) : touched;
  // The checks of an outer project, such as a workspace's root, may include those inside it.
  const isChecked = (folder: string) => [...changed].some((each) => contains(folder, each));
  const checked = projects.filter(({ folder }) => isChecked(folder));
  const wanted = checked.flatMap(checksOf).filter(({ command }) => commands.includes(command));
  if (reach === "affected" && !wanted.some(({ kind }) => kind === "test")) return commands;

  const chosen = [
    ...wanted.map(({ command }) => command),
    ...lints.filter((lint) => isChecked(splitFolder(lint).folder)),
  ];
  const needed = new Set([...chosen, ...buildsFor(projects, chosen)]);
  const selected = commands.filter((command) => needed.has(command));
  return reach === "touched" ? selected.flatMap((command) => narrowed(command, projects, touched)) : selected;
}

/** A file beside the projects, such as a lockfile or a shared configuration, touches all that are below its folder. */
function touchedFolders(projects: Project[], { files, reach }: Selection): Set<string> {
  const folders = new Set(projects.map(({ folder }) => folder));
  const owners = new Set<string>();
  const sharing = new Set<string>();
  for (const file of files) {
    const owner = nearestFolder(file, folders);
    const isOwnSource = reach === "touched" && owner !== undefined && isProgramSource(file);
    (isOwnSource ? owners : sharing).add(owner ?? ".");
  }
  return new Set(
    [...folders].filter((folder) => owners.has(folder) || [...sharing].some((each) => contains(each, folder))),
  );
}

/** Any project can use the root's own code, or an alias that the root gives to a folder, without naming either. */
const servesAll = (file: string) =>
  !file.includes("/") && (isProgramSource(file) || /^[tj]sconfig.*\.json$/.test(file));

/** Adds the folders that depend on these, directly or not: by containing them, by their manifests, or by naming them. */
async function withDependents(projects: Project[], touched: Set<string>, { filesMentioning }: Selection) {
  const subprojects = new Set(projects.map(({ folder }) => folder).filter((folder) => folder !== "."));
  // Source code outside the subprojects, as in `shared/`, may pass a dependency on.
  const folderOf = (file: string) =>
    nearestFolder(file, subprojects) ?? (isProgramSource(file) ? posix.dirname(file) : ".");
  const namesOf = (folder: string) =>
    subprojects.has(folder) ? [posix.basename(folder)] : folder.split("/").filter((name) => name !== ".");

  const affected = new Set(touched);
  let added = [...touched];
  while (added.length > 0 && [...subprojects].some((folder) => !affected.has(folder))) {
    const packages = projects.flatMap(({ folder, name }) => (name && added.includes(folder) ? name : []));
    const declaring = projects.filter(({ dependsOn }) => dependsOn?.some((name) => packages.includes(name)));
    const mentions = await filesMentioning([...packages, ...added.flatMap(namesOf)]);
    if (mentions.some(servesAll)) return new Set([...affected, ...subprojects]);
    const outer = added.flatMap((folder) => nearestFolder(folder, subprojects) ?? []);
    const dependents = new Set([...outer, ...declaring.map(({ folder }) => folder), ...mentions.map(folderOf)]);
    added = [...dependents].filter((folder) => folder !== "." && !affected.has(folder));
    for (const folder of added) affected.add(folder);
  }
  return affected;
}

/** The builds whose output these commands may load: those of their dependencies, and of the packages below them. */
function buildsFor(projects: Project[], commands: string[]): string[] {
  const folders = new Set(commands.map((command) => splitFolder(command).folder));
  const isBelow = ({ folder, program }: Project) =>
    projects.some((outer) => outer.program === program && folders.has(outer.folder) && contains(outer.folder, folder));
  const needed = new Set(projects.filter(isBelow));
  for (const { dependsOn = [] } of needed) {
    for (const project of projects.filter(({ name }) => name && dependsOn.includes(name))) needed.add(project);
  }
  const builds = [...needed].filter(({ isLoadedFromBuild }) => isLoadedFromBuild).flatMap(checksOf);
  return builds.filter(({ kind }) => kind === "build").map(({ command }) => command);
}

/** A check of a whole workspace gives way to those of the touched members, if each of them has one. */
function narrowed(command: string, projects: Project[], touched: Set<string>): string[] {
  const { folder: workspace } = splitFolder(command);
  const members = [...touched].filter((folder) => contains(workspace, folder));
  const own = members.map((member) => {
    const shares = projects.flatMap((project) => (project.folder === member ? (project.shares ?? []) : []));
    const share = shares.find(({ folder, whole }) => inFolder(folder, whole) === command);
    return share && inFolder(share.folder, share.own);
  });
  return own.length > 0 && own.every((each) => each !== undefined) ? own : [command];
}

/** The checks of the subprojects that a change has removed or moved. What is no source, such as a note, may stay behind. */
export async function checksOfRemovedProjects(commands: string[], base: Root, head: Root): Promise<string[]> {
  const tree = await Tree.of(head);
  const isProjectIn = async (root: Root, folder: string) =>
    (await discoverProjects(root)).some((project) => project.folder === folder);
  const removed: string[] = [];
  for (const command of commands) {
    const { folder } = splitFolder(command);
    const { all } = tree.at(folder);
    if (folder === "." || all.some(isProgramSource)) continue;
    if (all.length === 0 || (!(await isProjectIn(tree, folder)) && (await isProjectIn(base, folder))))
      removed.push(command);
  }
  return removed;
}
