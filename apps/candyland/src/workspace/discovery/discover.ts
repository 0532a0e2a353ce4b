import { type Env, findProgram } from "@candyland/process";
import { findLintChecks } from "../ci-files/lint-checks.ts";
import type { Root } from "../clone/root.ts";
import { inFolder } from "./command-line.ts";
import { type Check, type Ecosystem, hasTests, type Project, withVariables } from "./ecosystem.ts";
import { dotnet } from "./ecosystems/dotnet.ts";
import { go } from "./ecosystems/go.ts";
import { gradle } from "./ecosystems/gradle.ts";
import { maven } from "./ecosystems/maven.ts";
import { node } from "./ecosystems/node/node.ts";
import { php } from "./ecosystems/php.ts";
import { python } from "./ecosystems/python/python.ts";
import { ruby } from "./ecosystems/ruby.ts";
import { rust } from "./ecosystems/rust.ts";
import { taskRunnerProjects } from "./ecosystems/task-runners.ts";
import { Tree } from "./tree.ts";

export const ecosystems: Ecosystem[] = [node, rust, go, python, maven, gradle, ruby, dotnet, php];

/** Globs for the names of the files, other than lockfiles, that decide what set-up installs. */
export const manifests = ecosystems.flatMap((ecosystem) => ecosystem.manifests);

/** The repo's projects, in the order in which their commands run. */
export async function discoverProjects(root: Root): Promise<Project[]> {
  const tree = await Tree.of(root);
  const found: Project[] = [];
  for (const ecosystem of ecosystems) found.push(...(await ecosystem.projects(tree, found)));
  return [...found, ...(await taskRunnerProjects(tree, found))];
}

/** The commands that install a repo's dependencies. With `env`, those of `skippedProjects` are left out. */
export async function discoverSetup(root: Root, env?: Env): Promise<string[]> {
  const projects = runnable(await discoverProjects(root), env);
  return [...new Set(projects.flatMap(({ folder, setup }) => setup.map((command) => inFolder(folder, command))))];
}

/** The commands that build, test and lint a repo. With `env`, those of `skippedProjects` are left out. */
export async function discoverChecks(root: Root, env?: Env): Promise<string[]> {
  const tree = await Tree.of(root);
  const checks = runnable(await discoverProjects(tree), env).flatMap(checksOf);
  return [...new Set([...checks.map(({ command }) => command), ...(await lintChecks(tree))])];
}

/** The discovered checks that are left out if they fail on the base. CI installs linters, which the user may lack. */
export async function optionalChecks(root: Root): Promise<string[]> {
  const tree = await Tree.of(root);
  const optional = (await discoverProjects(tree)).flatMap(checksOf).filter(({ isOptional }) => isOptional);
  return [...optional.map(({ command }) => command), ...(await lintChecks(tree))];
}

/** The lint and format checks that only the repo's CI names. */
export async function lintChecks(root: Root): Promise<string[]> {
  const tree = await Tree.of(root);
  const projects = await discoverProjects(tree);
  const known = new Set(projects.flatMap(checksOf).map(({ command }) => command));
  const lints = (await findLintChecks(tree)).map(({ folder, command }) =>
    inFolder(folder, withVariables(command, folder, projects)),
  );
  return lints.filter((command) => !known.has(command));
}

/** A project's checks, as command lines for the repo's root. */
export const checksOf = ({ folder, checks }: Project): Check[] =>
  checks.map((check) => ({ ...check, command: inFolder(folder, check.command) }));

/** The subprojects that are neither set up nor checked, because their program is not installed. */
export async function skippedProjects(root: Root, env: Env): Promise<Project[]> {
  const projects = await discoverProjects(root);
  const kept = new Set(runnable(projects, env));
  return projects.filter((project) => !kept.has(project) && project.checks.length > 0);
}

/** Nobody installs the tools of every subproject. If no test would be left, all stay, so that the launch is refused. */
function runnable(projects: Project[], env: Env | undefined): Project[] {
  const kept = projects.filter(({ folder, program }) => !env || folder === "." || findProgram(program, env));
  return kept.some(hasTests) ? kept : projects;
}
