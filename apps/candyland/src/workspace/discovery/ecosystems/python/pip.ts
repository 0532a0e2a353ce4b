import { quoted } from "../../command-line.ts";
import type { Tree } from "../../tree.ts";
import { type Pyproject, requirementsOfGroup, testExtrasOf, testGroupsOf } from "./pyproject.ts";
import { type Runner, toxSetting } from "./runners.ts";

const MAIN_REQUIREMENTS = /^requirements(\/(base|common|main))?\.txt$/;
const TEST_REQUIREMENTS = /^(requirements[-_./]test(s|ing)?|tests?[-_/]requirements)\.txt$/;
const DEV_REQUIREMENTS = /^(requirements[-_./](dev|development|local)|dev[-_]requirements)\.txt$/;

function requirementFiles(tree: Tree): string[] {
  const matching = (pattern: RegExp) => tree.all.filter((path) => pattern.test(path));
  const forTests = matching(TEST_REQUIREMENTS);
  return [...matching(MAIN_REQUIREMENTS), ...(forTests.length > 0 ? forTests : matching(DEV_REQUIREMENTS))];
}

/** setup.py is a program, so this is a guess. pip only warns of an extra that does not exist. */
async function setuptoolsExtras(tree: Tree): Promise<string[]> {
  const text = `${await tree.read("setup.cfg")}\n${await tree.read("setup.py")}`;
  const extras = text.includes("extras_require") ? ["test", "tests", "testing", "dev"] : [];
  return extras.filter((name) => new RegExp(`["']${name}["']\\s*:|^${name}\\s*=`, "m").test(text)).slice(0, 1);
}

/** The project with its extras for tests. An application that has no build system cannot be installed itself. */
async function projectArguments(tree: Tree, pyproject: Pyproject): Promise<string[]> {
  const extras = [...testExtrasOf(pyproject), ...(await setuptoolsExtras(tree))];
  if (pyproject["build-system"] || tree.has("setup.py")) return ["-e", extras.length > 0 ? `.[${extras.join()}]` : "."];
  const { dependencies = [], "optional-dependencies": optional = {} } = pyproject.project ?? {};
  return [...dependencies, ...extras.flatMap((name) => optional[name] ?? [])];
}

/** The arguments of each `pip install`. Files go alone, since hashes in one would be required of everything else. */
async function installsFor(tree: Tree, pyproject: Pyproject, runner: Runner): Promise<string[][]> {
  if (runner.name === "tox") return [["tox"]];
  const toxDependencies = (await toxSetting(tree, "deps")).filter((line) => /^\w[^:{]*$/.test(line));
  const rest = new Set([
    ...(await projectArguments(tree, pyproject)),
    ...testGroupsOf(pyproject).flatMap((name) => requirementsOfGroup(pyproject, name)),
    ...toxDependencies,
    ...(runner.name === "pytest" ? ["pytest"] : []),
  ]);
  return [...requirementFiles(tree).map((file) => ["-r", file]), [...rest]].filter((args) => args.length > 0);
}

/** Commands that succeed if the user's own environment has the runner, and if it has all that the tests import. */
function probesFor({ name, command }: Runner, tests: string[]): { starts: string; loads: string } {
  if (name === "pytest") return { starts: "pytest --version", loads: `${command} --collect-only -q` };
  if (name === "tox") return { starts: "tox --version", loads: "tox --version" };
  if (name === "django") return { starts: "python3 -m django --version", loads: "python3 manage.py check" };
  const modules = tests.map((path) => quoted(path.replace(/\.py$/, "").replaceAll("/", ".")));
  const imports = "import importlib, sys; list(map(importlib.import_module, sys.argv[1:]))";
  return { starts: "python3 --version", loads: `python3 -c ${quoted(imports)} ${modules.join(" ")}` };
}

/**
 * The user's environment is used if it can load the tests. Otherwise the worktree gets a virtualenv. If that cannot be
 * installed and no module was missing, the fault is in the code, so the checks are left to fail in the user's environment.
 */
export async function pipEnvironment(tree: Tree, pyproject: Pyproject, runner: Runner, tests: string[]) {
  if (process.platform === "win32") return { setup: [], variables: undefined };
  // A released copy of the project may be installed, and must not be imported in place of this one.
  const sources = tree.at("src").all.some((path) => path.endsWith(".py")) ? "$PWD/src:$PWD" : "$PWD";
  const imports = `PYTHONPATH="$PYTHONPATH:${sources}"`;
  const variables = `PATH="$PWD/.venv/bin:$PATH" ${imports}`;

  const installs = (await installsFor(tree, pyproject, runner)).map(
    (args) => `.venv/bin/pip install ${args.map(quoted).join(" ")}`,
  );
  if (installs.length === 0) return { setup: [], variables };
  const { starts, loads } = probesFor(runner, tests);
  const lacksNothing = `${starts} && ! ${imports} ${loads} 2>&1 | grep 'No module named'`;
  const install = ["python3 -m venv .venv", ...installs].join(" && ");
  return { setup: [`${imports} ${loads} || (${install}) || (rm -rf .venv && ${lacksNothing})`], variables };
}
