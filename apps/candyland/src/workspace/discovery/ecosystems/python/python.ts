import { posix } from "node:path";
import picomatch from "picomatch";
import { nearestFolder } from "../../../clone/root.ts";
import { pathFrom } from "../../../test-changes/file-names.ts";
import { testsRunIn } from "../../../test-changes/test-counts.ts";
import { quoted, unwrapped } from "../../command-line.ts";
import { type Ecosystem, hasTests, type Project, test } from "../../ecosystem.ts";
import { isOwn, outermost, outside, type Tree } from "../../tree.ts";
import { pipEnvironment } from "./pip.ts";
import { dependenciesOf, type Pyproject, packageNameOf, pyprojectIn, testExtrasOf, testGroupsOf } from "./pyproject.ts";
import { pytestConfigIn, type Runner, runnerOf, TEST_FILE } from "./runners.ts";

const MANIFEST =
  /^(pyproject\.toml|setup\.(py|cfg)|requirements[^/]*\.txt|tox\.(ini|toml)|pytest\.(ini|toml)|manage\.py)$/;

/** How a project's dependencies are installed, and what must precede a command for it to use them. */
interface Environment extends Pick<Project, "program" | "setup" | "variables"> {
  prefix: string | undefined;
}

const flags = (flag: string, names: string[]) => names.map((name) => ` ${flag} ${quoted(name)}`).join("");

/** The folder of the uv.lock that applies: the project's own, or that of a workspace that lists it. */
async function uvRootOf(repo: Tree, folder: string): Promise<string | undefined> {
  const root = nearestFolder(`${folder}/uv.lock`, new Set(repo.foldersWith(/^uv\.lock$/)));
  if (root === undefined || root === folder) return root;
  const { members = [], exclude = [] } = (await pyprojectIn(repo.at(root))).tool.uv?.workspace ?? {};
  return picomatch.isMatch(pathFrom(root, folder), members, { ignore: exclude }) ? root : undefined;
}

async function uvEnvironment(root: Tree, pyproject: Pyproject, runner: Runner | undefined): Promise<Environment> {
  const groups = testGroupsOf(pyproject).filter((name) => name !== "dev");
  const chosen = flags("--extra", testExtrasOf(pyproject)) + flags("--group", groups);
  const isWorkspace = (await pyprojectIn(root)).tool.uv?.workspace !== undefined;
  const tool = runner?.name === "pytest" || runner?.name === "tox" ? runner.name : undefined;
  const isMissing = tool !== undefined && !(await root.read("uv.lock"))?.includes(`name = "${tool}"`);
  // The members of a workspace share one virtualenv, from which an exact sync would remove the others' packages.
  const sync = `uv sync --frozen${isWorkspace ? " --all-packages --inexact" : ""}${chosen}`;
  return { program: "uv", setup: [sync], prefix: `uv run${chosen}${isMissing ? ` --with ${tool}` : ""}` };
}

function poetryEnvironment(pyproject: Pyproject): Environment {
  const groups = testGroupsOf(pyproject).filter((name) => pyproject.tool.poetry?.group[name]?.optional);
  const install = `poetry install${flags("--with", groups)}${flags("--extras", testExtrasOf(pyproject))}`;
  return { program: "poetry", setup: [install], prefix: "poetry run" };
}

async function environmentOf(repo: Tree, folder: string, runner: Runner | undefined, tests: string[]) {
  const tree = repo.at(folder);
  const pyproject = await pyprojectIn(tree);
  const uvRoot = await uvRootOf(repo, folder);
  if (uvRoot !== undefined) return uvEnvironment(repo.at(uvRoot), pyproject, runner);
  if (tree.has("poetry.lock")) return poetryEnvironment(pyproject);
  if (!runner) return undefined;
  const { setup, variables } = await pipEnvironment(tree, pyproject, runner, tests);
  return { program: "python3", setup, variables, prefix: variables };
}

/** Whether the pytest configuration in the root of `tree` is meant to run the tests of a project inside it too. */
async function runsTestsOf(tree: Tree, nested: string): Promise<boolean> {
  const config = await pytestConfigIn(tree);
  if (config === undefined || ["uv.lock", "poetry.lock"].some((name) => tree.at(nested).has(name))) return false;
  const setting = config.match(/^testpaths\s*=\s*(\[[^\]]*|.*(\n[ \t].*)*)/m)?.[1];
  if (setting === undefined) return (await pytestConfigIn(tree.at(nested))) === undefined;
  const globs = (setting.match(/[^\s,"'[]+/g) ?? []).map((path) => posix.join(path, "**"));
  return tree.at(nested).all.some((path) => TEST_FILE.test(path) && picomatch.isMatch(`${nested}/${path}`, globs));
}

/** The subfolders with a manifest and with tests that no run in an outer folder includes. */
async function subprojectsOf(tree: Tree): Promise<string[]> {
  const found: string[] = [];
  for (const folder of tree.projectFolders(MANIFEST).filter((each) => each !== ".")) {
    const outer = nearestFolder(folder, new Set(found)) ?? ".";
    const isPackage = tree.at(folder).has("__init__.py");
    if (isPackage || !tree.at(folder).all.some((path) => TEST_FILE.test(path))) continue;
    if (!(await runsTestsOf(tree.at(outer), pathFrom(outer, folder)))) found.push(folder);
  }
  return found;
}

async function projectIn(repo: Tree, folder: string, isAlone: boolean): Promise<Project[]> {
  const tree = repo.at(folder);
  const nested = outermost(await subprojectsOf(tree));
  const tests = outside(
    nested,
    tree.all.filter((path) => TEST_FILE.test(path) && isOwn(path)),
  );
  // Without a manifest, a file with such a name among another language's code may be any script.
  const isPython = tree.files.some((name) => MANIFEST.test(name));
  const hasSuite = tests.some((path) => isPython || isAlone || /^(tests?\/)?test_[^/]*$|^tests\/.*test_/.test(path));
  const isConfigured = (await pytestConfigIn(tree)) !== undefined;
  const runner = hasSuite || (isConfigured && nested.length === 0) ? await runnerOf(tree, tests) : undefined;
  if (runner?.name === "pytest") runner.command += flags("--ignore", nested);

  const environment = await environmentOf(repo, folder, runner, tests);
  if (!environment) return [];
  const { prefix, ...installation } = environment;
  const pyproject = await pyprojectIn(tree);
  const name = pyproject.project?.name ?? pyproject.tool.poetry?.name;
  // Run as a module, pytest finds the code in the project's folder, which no configuration tells it of.
  const asModule = runner?.name === "pytest" && !isConfigured && installation.program !== "python3" && "python -m";
  const checks = runner ? [test([prefix, asModule, runner.command].filter(Boolean).join(" "))] : [];
  return [{ folder, ...installation, checks, name: name && packageNameOf(name), dependsOn: dependenciesOf(pyproject) }];
}

export const python: Ecosystem = {
  manifests: [
    "pyproject.toml",
    "*requirements*.txt",
    "requirements/*.txt",
    "setup.py",
    "setup.cfg",
    "tox.ini",
    "Pipfile",
  ],
  source: /\.py$/,
  testCommand: /^(pytest|py\.test|unittest|tox -e py|python[\d.]* manage\.py test)( |$)/,
  nativeBuild: /^(setup\.py|meson\.build|CMakeLists\.txt)$/,
  async projects(tree, others) {
    const found: Project[] = [];
    for (const folder of [".", ...(await subprojectsOf(tree))]) {
      found.push(...(await projectIn(tree, folder, !others.some(hasTests))));
    }
    return found;
  },
  async covered(tree, sources, { commands, output }) {
    // tox passes if its environment has no commands.
    const isInDoubt = commands.every((command) => unwrapped(command).startsWith("tox ")) && !testsRunIn(output);
    const apart = [...(await subprojectsOf(tree)), ...tree.foldersLockedBy(/^(uv|poetry|Pipfile)\.lock$/)];
    return isInDoubt ? [] : outside(apart, sources);
  },
};
