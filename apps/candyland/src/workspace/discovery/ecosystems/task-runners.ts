import { JUSTFILE, justRecipeFor, MAKEFILE, recipeFor, taskFileOf } from "../../checks/recipes.ts";
import { nearestFolder } from "../../clone/root.ts";
import { inFolder, splitFolder, unwrapped } from "../command-line.ts";
import { hasTests, type Project, test, withVariables } from "../ecosystem.ts";
import type { Tree } from "../tree.ts";

const runners = [
  { program: "make", file: MAKEFILE, recipe: recipeFor },
  { program: "just", file: JUSTFILE, recipe: justRecipeFor },
];

/** What remains of a command without its wrappers, its flags, and a folder in which it would look for tests anyway. */
function comparable(line: string): string {
  const { folder, command } = splitFolder(line);
  const words = unwrapped(command).split(" ");
  return [folder, ...words.filter((word) => !/^(-.*|run|tests\/?)$/.test(word))].join(" ");
}

/** The `test` target of make or just, unless it only runs commands that were already found. */
async function projectIn(tree: Tree, folder: string, found: Project[]): Promise<Project[]> {
  const known = found.flatMap((project) => project.checks.map(({ command }) => inFolder(project.folder, command)));
  const isKnown = (line: string) => known.some((command) => comparable(command) === comparable(inFolder(folder, line)));
  for (const { program, file, recipe } of runners) {
    const lines = recipe("test", (await taskFileOf(tree.at(folder), file)) ?? "")?.filter(Boolean);
    if (!lines) continue;
    if (lines.length > 0 && lines.every(isKnown)) return [];
    return [{ folder, program, setup: [], checks: [test(withVariables(`${program} test`, folder, found))] }];
  }
  return [];
}

/** A subfolder counts only if no tested project contains it, since a recursive build has a Makefile in every folder. */
export async function taskRunnerProjects(tree: Tree, found: Project[]): Promise<Project[]> {
  const own: Project[] = [];
  const tested = new Set(found.filter(hasTests).map(({ folder }) => folder));
  for (const folder of tree.projectFolders(new RegExp(`${MAKEFILE.source}|${JUSTFILE.source}`))) {
    if (folder !== "." && (folder.split("/").length > 2 || nearestFolder(`${folder}/Makefile`, tested))) continue;
    const projects = await projectIn(tree, folder, found);
    if (projects.length > 0) tested.add(folder);
    own.push(...projects);
  }
  return own;
}
