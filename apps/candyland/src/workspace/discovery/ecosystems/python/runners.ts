import { isTest } from "../../../checks/test-commands.ts";
import type { Tree } from "../../tree.ts";
import { pyprojectIn } from "./pyproject.ts";

export const TEST_FILE = /(^|\/)(test_[^/]*|[^/]*_test|tests?)\.py$/;
const MOST_FILES_READ = 20;

const pytestConfigs = {
  "pytest.ini": /^/,
  ".pytest.ini": /^/,
  "pytest.toml": /^/,
  "pyproject.toml": /^\[tool\.pytest[.\]]/m,
  "tox.ini": /^\[pytest\]/m,
  "setup.cfg": /^\[tool:pytest\]/m,
  "conftest.py": /^/,
};

/** The text of the file that configures pytest, if there is one. */
export async function pytestConfigIn(tree: Tree): Promise<string | undefined> {
  for (const [file, pattern] of Object.entries(pytestConfigs)) {
    const text = await tree.read(file);
    if (text !== undefined && pattern.test(text)) return text;
  }
  return undefined;
}

/** The lines of a setting of tox's default environment. */
export async function toxSetting(tree: Tree, key: string): Promise<string[]> {
  const section = (await tree.read("tox.ini"))?.split(/^(?=\[)/m).find((text) => text.startsWith("[testenv]"));
  const value = section?.split(/^(?=\w)/m).find((text) => text.split("=")[0]?.trim() === key) ?? "";
  const lines = value.slice(value.indexOf("=") + 1).split("\n");
  return lines.map((line) => line.replace(/(^|\s)#.*/, "").trim()).filter(Boolean);
}

/** Whether the tests need tox, because it runs something other than plain pytest. */
async function needsTox(tree: Tree): Promise<boolean> {
  if (tree.has("tox.toml") || (await pyprojectIn(tree)).tool.tox) return true;
  const commands = (await toxSetting(tree, "commands")).filter(isTest);
  const preparations = await Promise.all(
    ["setenv", "set_env", "changedir", "commands_pre"].map((key) => toxSetting(tree, key)),
  );
  return commands.length > 0 && (preparations.flat().length > 0 || !commands.some((line) => line.includes("pytest")));
}

async function mentionsPytest(tree: Tree): Promise<boolean> {
  const manifests = tree.all.filter((path) =>
    /^(pyproject\.toml|setup\.(py|cfg)|tox\.ini|[^/]*requirements.*\.txt)$/.test(path),
  );
  const texts = await Promise.all(manifests.map((path) => tree.read(path)));
  return texts.some((text) => text?.includes("pytest")) || tree.foldersWith(/^conftest\.py$/).length > 0;
}

/** unittest passes over the tests that it cannot find, so it is chosen only if it is known to find them all. */
async function unittestCommand(tree: Tree, tests: string[]): Promise<string | undefined> {
  const folders = new Set(tests.map((path) => path.replace(/\/?[^/]+$/, "")));
  const [folder = ""] = folders;
  if (folders.size > 1 || tests.length > MOST_FILES_READ || !/^(tests?)?$/.test(folder)) return undefined;
  for (const path of tests) {
    const text = (await tree.read(path)) ?? "";
    const isPlain = /\bunittest\b/.test(text) && !/pytest|^(async )?def test|^class Test\w*:/m.test(text);
    if (!isPlain || !/(^|\/)test[^/]*$/.test(path)) return undefined;
  }
  const isPackage = folder === "" || tree.has(`${folder}/__init__.py`);
  return isPackage ? "python3 -m unittest" : `python3 -m unittest discover -s ${folder}`;
}

export interface Runner {
  name: "pytest" | "tox" | "django" | "unittest";
  command: string;
}

/** What runs a project's tests. pytest is the default, since it also runs those written for unittest. */
export async function runnerOf(tree: Tree, tests: string[]): Promise<Runner> {
  const pytest: Runner = { name: "pytest", command: "pytest" };
  if ((await pytestConfigIn(tree)) !== undefined) return pytest;
  if (await needsTox(tree)) return { name: "tox", command: "tox -e py" };
  if (await mentionsPytest(tree)) return pytest;
  if (tree.has("manage.py")) return { name: "django", command: "python3 manage.py test --noinput" };
  const command = await unittestCommand(tree, tests);
  return command ? { name: "unittest", command } : pytest;
}
