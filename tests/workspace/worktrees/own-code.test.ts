import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { runCommand } from "../../../apps/candyland/src/workspace/setup/run-command.ts";
import { statePathOf } from "../../../apps/candyland/src/workspace/worktrees/state-folder.ts";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const project = { "src/pkg/__init__.py": 'WHERE = "checkout"\n', "src/pkg/old.py": "" };
const printWhere = 'python -c "import pkg; print(pkg.WHERE)"';

/** Activates a virtualenv outside the checkout, and returns its site-packages. */
async function activateVirtualenv(world) {
  const venv = join(world.folder, "venv");
  await world.exec("python3", ["-m", "venv", "--without-pip", venv], { cwd: world.folder });
  Object.assign(world.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${world.env.PATH}` });
  const ask = ["-c", "import site; print(site.getsitepackages()[0])"];
  return (await world.exec(join(venv, "bin/python"), ask, { cwd: world.folder })).stdout.trim();
}

function link(target, path) {
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}

async function worktreeOf(world, app, files = {}, place = "task-a") {
  const workspace = await openWorkspace(world, app.path);
  const worktree = await workspace.repo.worktree(place, workspace.base);
  writeFiles(worktree.path, files);
  const run = async (command) => (await runCommand(worktree, command, 30_000)).output.trim();
  return { ...workspace, worktree, run };
}

const finder = (checkout) => `import sys, os, importlib.util
class Finder:
    def find_spec(self, name, path=None, target=None):
        stem = os.path.join(${JSON.stringify(checkout)}, "src", *name.split("."))
        for file in (os.path.join(stem, "__init__.py"), stem + ".py"):
            if os.path.exists(file):
                return importlib.util.spec_from_file_location(name, file)
sys.meta_path.append(Finder())
`;

const installs = {
  "a .pth file": (site, checkout) => writeFiles(site, { "pkg.pth": `${checkout}/src\n` }),
  "an editable finder": (site, checkout) =>
    writeFiles(site, { "pkg.pth": "import pkg_finder\n", "pkg_finder.py": finder(checkout) }),
  "a link": (site, checkout) => link(join(checkout, "src/pkg"), join(site, "pkg")),
  "a plain pip install": (site, checkout) =>
    writeFiles(site, {
      "pkg/__init__.py": 'WHERE = "installed copy"\n',
      "pkg/old.py": "",
      "pkg-1.dist-info/RECORD": "pkg/__init__.py,,\npkg/old.py,,\npkg-1.dist-info/RECORD,,\n",
      "pkg-1.dist-info/direct_url.json": JSON.stringify({ dir_info: {}, url: `file://${checkout}` }),
    }),
};

test.for(Object.keys(installs))("Python imports the worktree's code where %s leads to the checkout", async (kind) => {
  const world = await createWorld();
  const app = await world.repo({ files: project });
  const site = await activateVirtualenv(world);
  installs[kind](site, app.path);
  const files = { "src/pkg/__init__.py": 'WHERE = "worktree"\n', "src/pkg/new.py": "" };
  const { worktree, run } = await worktreeOf(world, app, files);
  rmSync(join(worktree.path, "src/pkg/old.py"));

  expect(await run(printWhere)).toBe("worktree");
  expect(await run(`PYTHONPATH=tests ${printWhere}`)).toBe("worktree");
  expect(await run('python -c "import pkg.new, pkg.old"')).toContain("No module named 'pkg.old'");
});

test("an install that set-up pointed at one worktree does not serve another, and the user's sitecustomize still runs", async () => {
  const world = await createWorld();
  const app = await world.repo({ files: project });
  const site = await activateVirtualenv(world);
  writeFiles(world.folder, { "custom/sitecustomize.py": 'print("customized")\n' });
  world.env.PYTHONPATH = join(world.folder, "custom");
  const other = await worktreeOf(world, app, { "src/pkg/__init__.py": 'WHERE = "other"\n' }, "task-b");
  installs["a .pth file"](site, other.worktree.path);

  const { run } = await worktreeOf(world, app, { "src/pkg/__init__.py": 'WHERE = "own"\n' });

  expect(await run(printWhere)).toBe("customized\nown");
});

test("a program and a package that npm link ties to the checkout are the worktree's", async () => {
  const world = await createWorld();
  const sources = (where) => ({
    "cli.js": `#!/usr/bin/env node\nconsole.log("${where}")`,
    "index.js": `console.log("${where}")`,
  });
  const app = await world.repo({ files: sources("checkout") });
  const global = join(world.folder, "global");
  link(app.path, join(global, "lib/node_modules/@acme/app"));
  link("../lib/node_modules/@acme/app/cli.js", join(global, "bin/app"));
  Object.assign(world.env, { PATH: `${global}/bin:${world.env.PATH}`, NODE_PATH: join(global, "lib/node_modules") });
  const { worktree, run } = await worktreeOf(world, app, sources("worktree"));

  expect(await run(`app && node -e 'require("@acme/app")'`)).toBe("worktree\nworktree");
  rmSync(join(worktree.path, "cli.js"));
  expect(await run("app")).toContain("[exit code 127]");
});

test("a Cargo build folder that the user's projects share is not the worktree's", async () => {
  const world = await createWorld();
  const app = await world.repo();
  writeFiles(world.env.HOME, { ".cargo/config.toml": '[build]\ntarget-dir = "/var/cache/cargo"\n' });
  const { worktree, run } = await worktreeOf(world, app);

  expect(await run('echo "$CARGO_TARGET_DIR"')).toContain(statePathOf(worktree.gitFolder, "builds"));
});

/** A stand-in for docker, whose every project has a container, a network, an image, and two volumes, one named outright. */
const DOCKER = `#!/bin/sh
project=$(echo "$*" | grep -o 'candyland-[0-9a-f]*')
case "$1 $2" in
  "container ls") echo "id-of-$project" ;;
  "network ls") echo "$project"_default ;;
  "volume ls") echo "$project"_data; echo shared-data ;;
  "image ls") echo "$project"-web:latest ;;
  *) echo "$*" >> "$HOME/removed" ;;
esac
`;

test("each use of a worktree has a Compose project of its own, which is removed afterwards", async () => {
  const world = await createWorld();
  writeFiles(world.folder, { "tools/docker": DOCKER });
  world.env.PATH = `${world.folder}/tools:${world.env.PATH}`;
  const app = await world.repo({ files: { "compose.yaml": "name: app\n" } });
  const first = await worktreeOf(world, app);
  const name = await first.run("echo $COMPOSE_PROJECT_NAME");
  const afterRestart = await worktreeOf(world, app);
  expect(await afterRestart.run("echo $COMPOSE_PROJECT_NAME")).toBe(name);

  await afterRestart.repo.discard("task-a");

  expect(readFileSync(join(world.env.HOME, "removed"), "utf8").trim().split("\n")).toEqual([
    `container rm --force --volumes id-of-${name}`,
    `network rm ${name}_default`,
    `volume rm ${name}_data`,
    `image rm ${name}-web:latest`,
  ]);
  const next = await worktreeOf(world, app);
  expect(next.worktree.path).toBe(first.worktree.path);
  expect(await next.run("echo $COMPOSE_PROJECT_NAME")).not.toBe(name);
});

test("agents, set-up and checks run the worktree's Python code, outside the user's Compose project", async () => {
  const note = (who) => `echo "${who} $COMPOSE_PROJECT_NAME $(${printWhere} 2>&1 | tail -1)" >> "$HOME/seen"`;
  const world = await createWorld({
    env: { COMPOSE_PROJECT_NAME: "users-own", CANDYLAND_PROOF: "report" },
    scenario: [
      { job: "build", steps: [{ write: { "src/pkg/__init__.py": "def (\n" } }, { bash: note("coder") }] },
      { job: "repair", steps: [{ write: { "src/pkg/__init__.py": 'WHERE = "repaired"\n' } }] },
    ],
  });
  const settings = { setup: note("setup"), verify: `${printWhere} && ${note("check")}` };
  const app = await world.repo({
    files: { ...project, ".gitignore": "__pycache__\n", ".candyland.json": JSON.stringify(settings) },
  });
  installs["a .pth file"](await activateVirtualenv(world), app.path);

  expect(await world.run({ noPlan: true, env: world.env })).toMatchObject({
    status: "done",
    reason: { code: "unproved" },
  });

  const seen = readFileSync(join(world.env.HOME, "seen"), "utf8").replace(/candyland-\w+/g, "own");
  expect(seen).not.toContain("users-own");
  expect(seen).toContain("coder own SyntaxError");
  expect(seen).toMatch(/setup own repaired\ncheck own repaired\n$/);
});
