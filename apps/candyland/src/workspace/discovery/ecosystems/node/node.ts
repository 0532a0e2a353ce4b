import { posix } from "node:path";
import { testsRunBy } from "../../../checks/test-commands.ts";
import { nearestFolder } from "../../../clone/root.ts";
import { looksLikeTest, pathFrom } from "../../../test-changes/file-names.ts";
import { inFolder } from "../../command-line.ts";
import type { Check, Ecosystem, Project, TestRun } from "../../ecosystem.ts";
import { isOwn, type Tree } from "../../tree.ts";
import { membersOf, PACKAGE_JSON, type Package, packageIn } from "./package-json.ts";
import { hasLockfile, installCommands, managerOf, runScript } from "./package-managers.ts";
import { searches, visits } from "./reach.ts";
import { buildChecksOf, type NodePackage, needsBuild, testChecksOf, testScriptsOf } from "./scripts.ts";

const FIXTURES = /(^|\/)(_*fixtures?_*|testdata|templates?|node_modules)(\/|$)/;

/** A script that does nothing but run the `test` script of every member. */
const ONLY_DELEGATES =
  /^(npm (run )?test (--workspaces|-ws)|pnpm (run )?(-r|--recursive) (run )?test|yarn workspaces (foreach( -\w+| --all)* )?run test)( --if-present)?$/;

async function testCommandsOf(checks: Check[], tree: Tree): Promise<string[]> {
  const tests = checks.filter(({ kind }) => kind === "test");
  return (await Promise.all(tests.map(({ command }) => testsRunBy(command, tree)))).flat();
}

interface Workspace {
  folder: string;
  root: NodePackage;
  /** The root's own checks. */
  checks: Check[];
}

/** A member gets only the checks that the root's scripts do not give it. */
async function memberOf({ folder, root, checks }: Workspace, path: string, member: NodePackage): Promise<Project> {
  const { name, dependsOn, manager } = member;
  const mustBuild = !root.scripts.has("build") && (await needsBuild(member));
  const isCompiled = root.scripts.has("build") || checks.some(({ kind }) => kind === "build");
  const builds = mustBuild || !isCompiled ? await buildChecksOf(member, { mustBuild, mayGuess: false }) : [];
  const commands = await testCommandsOf(checks, root.tree);
  const isVisited = commands.some((command) => visits(command, root.tree, { folder: path, name }));

  const hasHooks = root.scripts.has("pretest") || root.scripts.has("posttest");
  const isDelegatedTo = !hasHooks && ONLY_DELEGATES.test(root.scripts.get("test") ?? "") && member.scripts.has("test");
  const whole = runScript(manager, "test");
  return {
    folder: posix.join(folder, path),
    program: manager.program,
    setup: [],
    checks: [...builds, ...(isVisited ? [] : await testChecksOf(member))],
    name,
    dependsOn,
    shares: isDelegatedTo ? [{ folder, whole, own: inFolder(path, whole) }] : [],
    isLoadedFromBuild: mustBuild,
  };
}

/** A package with its own install, and the members of its workspace. */
async function workspaceIn(tree: Tree, folder: string): Promise<Project[]> {
  const json = await packageIn(tree);
  const manager = managerOf(tree, json);
  const root: NodePackage = { ...json, tree, manager };
  const members = [...(await membersOf(tree))].map(([path, pkg]) => ({ ...pkg, path, tree: tree.at(path), manager }));
  const packages = [root, ...members];

  const mustBuild = (await Promise.all(packages.map(needsBuild))).includes(true);
  // The tsconfig.json of a workspace is often only a base for those of its members.
  const namesFiles = /"(include|files|references)"/.test((await tree.read("tsconfig.json")) ?? "");
  const mayGuess = members.length === 0 || namesFiles || !mustBuild;
  const checks = [...(await buildChecksOf(root, { mustBuild, mayGuess })), ...(await testChecksOf(root))];
  const hasDependencies = packages.some(({ dependsOn }) => dependsOn.length > 0);
  const own: Project = {
    folder,
    program: manager.program,
    setup: installCommands(tree, manager, hasDependencies),
    checks,
    name: root.name,
    dependsOn: root.dependsOn,
    isLoadedFromBuild: mustBuild,
  };

  const others: Project[] = [];
  for (const member of members) others.push(await memberOf({ folder, root, checks }, member.path, member));
  // Whichever builds the packages goes first.
  return root.scripts.has("build") || !mustBuild ? [own, ...others] : [...others, own];
}

async function projects(tree: Tree): Promise<Project[]> {
  const found = new Map<string, Project>();
  for (const folder of tree.projectFolders(PACKAGE_JSON)) {
    if (found.has(folder)) continue;
    const outer = found.get(nearestFolder(folder, new Set(found.keys())) ?? "");
    const pkg = await packageIn(tree, folder);
    const isOwnInstall = hasLockfile(tree.at(folder), managerOf(tree.at(folder), pkg));
    // A package.json inside a package may only set the module type, or serve a script.
    if (outer && testScriptsOf(pkg).length === 0 && !(isOwnInstall && pkg.scripts.has("build"))) continue;

    const workspace = await workspaceIn(tree.at(folder), folder);
    if (folder !== "." && workspace.every(({ checks }) => checks.length === 0)) continue;
    const isVisited = outer !== undefined && (await isTestedBy(outer, tree, folder, pkg.name));
    for (const project of workspace) found.set(project.folder, isVisited ? { ...project, checks: [] } : project);
  }
  return [...found.values()];
}

async function isTestedBy(outer: Project, repo: Tree, folder: string, name: string | undefined): Promise<boolean> {
  const tree = repo.at(outer.folder);
  const nested = { folder: pathFrom(outer.folder, folder), name };
  return (await testCommandsOf(outer.checks, tree)).some((command) => visits(command, tree, nested));
}

/** Whether a nested package has its own tests, its own install, or is a program beside the repo's, such as its website. */
function standsApart(tree: Tree, folder: string, pkg: Package): boolean {
  if (testScriptsOf(pkg).length > 0) return true;
  if (looksLikeTest(`${folder}/`)) return false;
  const own = tree.at(folder);
  return hasLockfile(own, managerOf(own, pkg)) || (!isOwn(`${folder}/`) && pkg.scripts.size > 0);
}

/** All but the sources of nested packages that stand apart, and that the run did not reach. */
async function covered(tree: Tree, sources: string[], { commands }: TestRun): Promise<string[]> {
  const packages = new Set(tree.foldersWith(PACKAGE_JSON).filter((folder) => !FIXTURES.test(folder)));
  const packageOf = (file: string) => nearestFolder(file, packages) ?? ".";
  const leftOut = new Set<string>();
  for (const folder of new Set(sources.map(packageOf))) {
    const pkg = await packageIn(tree, folder);
    if (folder === "." || !standsApart(tree, folder, pkg)) continue;
    const nested = { folder, name: pkg.name };
    if (!commands.some((command) => visits(command, tree, nested) || searches(command, tree, nested)))
      leftOut.add(folder);
  }
  return sources.filter((file) => !leftOut.has(packageOf(file)));
}

export const node: Ecosystem = {
  manifests: ["package.json", "pnpm-workspace.yaml"],
  source: /\.([cm]?[jt]sx?|vue|svelte)$/,
  testCommand:
    /^((npm|pnpm|yarn|bun)( run)? (tests?|unit|test:(ci|run|unit))|(yarn run )?(jest|vitest|mocha|ava|tap|(ng|react-scripts) test)|(node|tsx)( \S+)* --test)( |$)/,
  nativeBuild: /^binding\.gyp$/,
  projects,
  covered,
};
