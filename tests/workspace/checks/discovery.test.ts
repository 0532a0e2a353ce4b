import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { Repo } from "../../../apps/candyland/src/workspace/repo.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const backend = {
  ".candyland.json": null,
  ".gitignore": "__pycache__/\n",
  "back end/requirements.txt": "tiny\n",
  "back end/src/calc.py": "import tiny\ntwo = tiny.one + 1\n",
  "back end/tests/test_calc.py":
    "import calc, unittest\nclass Calc(unittest.TestCase):\n  def test(self): self.assertEqual(calc.two, 2)\n",
};
const fault = { "back end/src/calc.py": "two = 3\n" };

/** pip can reach no index, and finds only what is in `wheels`. */
async function createOfflineWorld() {
  const world = await createWorld();
  const wheels = join(world.folder, "wheels");
  Object.assign(world.env, { PIP_NO_INDEX: "1", PIP_FIND_LINKS: wheels });
  const open = async () =>
    openWorkspace(world, (await world.repo({ files: backend })).path, { checkTimeoutMs: 150_000 });
  return { world, wheels, open };
}

test("a Python subproject's requirements go into a virtualenv that is no part of the change", async () => {
  const { world, wheels, open } = await createOfflineWorld();
  writeFiles(wheels, {
    "tiny.py": "one = 1\n",
    "tiny-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1.0\n",
    "tiny-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tiny-1.0.dist-info/RECORD": "",
  });
  const zip = ["-m", "zipfile", "-c", "tiny-1.0-py3-none-any.whl", "tiny.py", "tiny-1.0.dist-info"];
  await world.exec("python3", zip, { cwd: wheels });
  const { build, check, changesIn } = await open();

  const { worktree, commit } = await build({ "back end/src/calc.py": "import tiny\ntwo = tiny.one * 2\n" });

  expect(existsSync(join(worktree.path, "back end/.venv"))).toBe(true);
  expect(await changesIn(commit)).toEqual(["back end/src/calc.py"]);
  expect(await check(commit)).toMatchObject([{ status: "green" }]);
}, 240_000);

test("the user's virtualenv is used if it works, but not the copy of the project that is installed there", async () => {
  const { world, open } = await createOfflineWorld();
  const venv = join(world.folder, "venv");
  await world.exec("python3", ["-m", "venv", "--without-pip", venv]);
  const site = await world.exec(join(venv, "bin/python3"), ["-c", "import site; print(site.getsitepackages()[0])"]);
  writeFiles(site.stdout.trim(), { "tiny.py": "one = 1\n", "calc.py": "two = 2\n" });
  Object.assign(world.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${world.env.PATH}` });
  const { build, check } = await open();

  const { worktree, commit } = await build(fault);

  expect(existsSync(join(worktree.path, "back end/.venv"))).toBe(false);
  expect(await check(commit)).toMatchObject([{ status: "red", output: expect.stringContaining("3 != 2") }]);
});

test("a project depends on another through a link, or through shared source that names it", async () => {
  const world = await createWorld();
  const manifest = JSON.stringify({ scripts: { test: "node --test" } });
  const app = await world.repo({
    files: {
      ...Object.fromEntries(["api", "linked", "other", "web"].map((name) => [`${name}/package.json`, manifest])),
      ".candyland.json": null,
      "api/schema.json": "{}",
      "other/README.md": "See ../api",
      "shared/client/schema.js": 'require("../../api/schema.json");',
      "web/main.js": 'require("../shared/client/schema.js");',
    },
  });
  const link = "ln -s ../api/schema.json linked/schema.json && git add linked && git commit -m Link";
  await app.asUser(() => world.exec("sh", ["-c", link], { cwd: app.path }));
  const { repo, spec, base, build } = await openWorkspace(world, app.path);
  const { commit } = await build({ "api/schema.json": "[]" });

  const selected = await new Repo(repo).selectChecks({ base, head: commit, checks: spec.checks }, "affected");

  expect(selected).toEqual(["api", "linked", "web"].map((name) => `cd ./${name} && npm test`));
});

test("set-up fails if a module is missing and cannot be installed", async () => {
  const { base, check } = await (await createOfflineWorld()).open();
  await expect(check(base)).rejects.toThrow("No matching distribution found for tiny");
}, 240_000);
