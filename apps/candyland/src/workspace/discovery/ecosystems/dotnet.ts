import { posix } from "node:path";
import { nearestFolder } from "../../clone/root.ts";
import { commandsIn, parseArguments } from "../../test-changes/shell-commands.ts";
import { testsRunIn } from "../../test-changes/test-counts.ts";
import { quoted } from "../command-line.ts";
import { build, type Ecosystem, type Project, test } from "../ecosystem.ts";
import { isOwn, outermost, type Tree } from "../tree.ts";

const SOLUTION = /\.slnx?$/;
const PROJECT_FILE = /\.(cs|fs|vb)proj$/;
const USES_TEST_FRAMEWORK = /Microsoft\.NET\.Test\.Sdk|xunit|nunit|MSTest|TUnit|<IsTestProject>\s*true/i;

/** The project files that a solution or a project refers to, directly or not. Every format puts their paths in quotes. */
async function projectFilesFrom(tree: Tree, entries: string[]): Promise<Set<string>> {
  const files = new Set(entries);
  for (const file of files) {
    const text = ((await tree.read(file)) ?? "").replace(/<!--[\s\S]*?-->/g, "");
    for (const path of text.match(/(?<=")[^"\n]+\.(cs|fs|vb)proj(?=")/g) ?? []) {
      files.add(posix.join(posix.dirname(file), path.replaceAll("\\", "/")));
    }
  }
  return files;
}

async function testProjectsAmong(tree: Tree, files: Iterable<string>): Promise<string[]> {
  const found: string[] = [];
  for (const file of [...files].filter((each) => PROJECT_FILE.test(each))) {
    const isNamedSo = /Tests?\.\w+$/.test(file) && tree.has(file);
    if (isNamedSo || USES_TEST_FRAMEWORK.test((await tree.read(file)) ?? "")) found.push(file);
  }
  return found;
}

/** Of several solutions in a folder, the one with the most projects. */
async function widestSolutionIn(tree: Tree): Promise<string[]> {
  const sizes = new Map<string, number>();
  for (const name of tree.files.filter((each) => SOLUTION.test(each))) {
    sizes.set(name, (await projectFilesFrom(tree, [name])).size);
  }
  return [...sizes.keys()].sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0)).slice(0, 1);
}

function projectFor(folder: string, entries: string[], runsTests: boolean): Project {
  const commands = (verb: string) => entries.map((entry) => `dotnet ${verb} ${quoted(`./${entry}`)}`);
  const checks = runsTests ? commands("test").map(test) : commands("build").map(build);
  return { folder, program: "dotnet", setup: commands("restore"), checks };
}

async function projects(tree: Tree): Promise<Project[]> {
  const found: Project[] = [];
  for (const folder of outermost(tree.projectFolders(SOLUTION))) {
    const solution = await widestSolutionIn(tree.at(folder));
    const members = await projectFilesFrom(
      tree,
      solution.map((name) => posix.join(folder, name)),
    );
    const runsTests = (await testProjectsAmong(tree, members)).length > 0;
    // A solution with no .NET project is Visual C++'s.
    if (runsTests || (folder === "." && members.size > 1)) found.push(projectFor(folder, solution, runsTests));
  }
  if (found.length > 0) return found;
  const tests = await testProjectsAmong(
    tree,
    tree.all.filter((path) => PROJECT_FILE.test(path) && isOwn(path)),
  );
  return tests.length > 0 ? [projectFor(".", tests, true)] : [];
}

export const dotnet: Ecosystem = {
  manifests: ["*.sln", "*.slnx", "*.csproj", "*.fsproj", "*.vbproj", "Directory.*.props", "packages.lock.json"],
  source: /\.(cs|fs|vb)$/,
  testCommand: /^dotnet test( |$)/,
  projects,
  /** A solution may hold projects that no test project refers to, and `dotnet test` passes in silence if it has none. */
  async covered(tree, sources, { commands, output }) {
    if (!testsRunIn(output)) return [];
    const operands = commands.flatMap((command) => parseArguments(commandsIn(command)[0]?.words ?? []).operands);
    const isEntry = (path: string) => SOLUTION.test(path) || PROJECT_FILE.test(path);
    const named = operands.map((path) => posix.join(path)).filter(isEntry);
    const members = await projectFilesFrom(tree, named.length > 0 ? named : tree.files.filter(isEntry));
    const tested = await projectFilesFrom(tree, await testProjectsAmong(tree, members));
    const [all, reached] = [new Set(tree.foldersWith(PROJECT_FILE)), new Set([...tested].map(posix.dirname))];
    return sources.filter((file) => reached.has(nearestFolder(file, all) ?? "."));
  },
};
