import { existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";
import { openWorkspace } from "../workspace.ts";

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

async function appWithSharedPackage() {
  const world = await createWorld();
  const repos = join(world.folder, "repos");
  writeFiles(repos, {
    "shared/package.json": json({ name: "shared", version: "1.0.0", scripts: { prepare: "cp source.js index.js" } }),
    "shared/source.js": "module.exports = 1;\n",
  });
  const manifest = {
    name: "app",
    dependencies: { shared: "file:../shared" },
    scripts: { test: `node -e "process.exit(require('shared') - 1)"` },
  };
  const files = { ".candyland.json": "{}", ".gitignore": "node_modules\n", "package.json": json(manifest) };
  const app = await world.repo({ files });
  await app.asUser(() => world.exec("npm", ["install", "--ignore-scripts", "--offline", "--no-audit"]));
  // npm 10 runs a linked package's `prepare` in spite of that flag.
  rmSync(join(repos, "shared", "index.js"), { force: true });
  await app.commit({}, "Add the lockfile");
  return { world, app, shared: join(repos, "shared") };
}

test("a package beside the checkout is installed, and neither it nor the lockfile changes", async () => {
  const { world, app, shared } = await appWithSharedPackage();
  const { repo, base, build, check, changesIn } = await openWorkspace(world, app.path);
  const { path } = await repo.worktree("task-a", base);
  await world.exec("npm", ["install", "--offline", "--no-audit"], { cwd: path });

  const { commit } = await build({ "a.txt": "a\n" });

  expect(await changesIn(commit)).toEqual(["a.txt"]);
  expect(await check(commit)).toMatchObject([{ command: "npm test", status: "green" }]);
  expect(existsSync(join(shared, "index.js"))).toBe(false);
});

test("checks see the user's sibling folder as it is now, and never an agent's edit of its copy", async () => {
  const { world, app, shared } = await appWithSharedPackage();
  const { base, build, check } = await openWorkspace(world, app.path);
  expect(await check(base)).toMatchObject([{ status: "green" }]);
  writeFiles(shared, { "source.js": "module.exports = 2;\n" });

  const { commit } = await build({ "a.txt": "a\n", "../shared/source.js": "module.exports = 1;\n" });

  expect(await check(commit)).toMatchObject([{ status: "red" }]);
  expect(readFileSync(join(shared, "source.js"), "utf8")).toBe("module.exports = 2;\n");
});

test("a crate in a workspace beside the checkout builds, with the crate beside that which it needs", async () => {
  const world = await createWorld({ env: { RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup") } });
  const crate = (name, rest = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\n${rest}`;
  writeFiles(join(world.folder, "repos"), {
    "libs/Cargo.toml": '[workspace]\nmembers = ["one"]\n[workspace.package]\nedition = "2021"\n',
    "libs/one/Cargo.toml": crate("one", 'edition.workspace = true\n[dependencies]\ntwo = { path = "../../two" }\n'),
    "libs/one/src/lib.rs": "pub use two::TWO;\n",
    "two/Cargo.toml": crate("two"),
    "two/src/lib.rs": "pub const TWO: u8 = 2;\n",
  });
  const app = await world.repo({
    files: {
      "rust/Cargo.toml": crate("app", 'edition = "2021"\n[dependencies.one]\npath = "../../libs/one"\n'),
      "rust/src/lib.rs": "pub use one::TWO;\n",
    },
  });
  const { base, check } = await openWorkspace(world, app.path);

  expect(await check(base, ["cd rust && cargo check --offline"])).toMatchObject([{ status: "green" }]);
});

test("Python imports a package beside the checkout, and does not look for it in the worktree", async () => {
  const world = await createWorld();
  writeFiles(join(world.folder, "repos"), { "shared/src/shared.py": "" });
  const app = await world.repo({
    files: { "requirements.txt": "-e ../shared\n", ".candyland.json": json({ setup: "true" }) },
  });
  const { base, check } = await openWorkspace(world, app.path);

  const imports = 'PYTHONPATH="$PYTHONPATH:$PWD/../shared/src" python3 -c "import shared"';
  expect(await check(base, [imports])).toMatchObject([{ status: "green" }]);
});

test("a manifest brings nothing beside a worktree that the sandbox hides", async () => {
  const world = await createWorld();
  const repos = join(world.folder, "repos");
  Object.assign(world.env, { CANDYLAND_HOME: join(repos, "data"), KUBECONFIG: join(repos, "shared/cluster") });
  writeFiles(repos, { "data/endpoint.json": "", "shared/cluster": "", "shared/index.js": "" });
  const dependencies = { data: "file:../data", shared: "file:../shared" };
  const app = await world.repo({ files: { "package.json": json({ dependencies }) } });
  const { repo, base } = await openWorkspace(world, app.path);

  const { path } = await repo.worktree("task-a", base);

  const isCopied = (file) => existsSync(join(path, "..", file));
  expect(["data", "shared/cluster", "shared/index.js"].filter(isCopied)).toEqual(["shared/index.js"]);
});

test("a version file in a folder above the checkout applies to a worktree too", async () => {
  const world = await createWorld();
  writeFiles(join(world.folder, "repos"), { ".tool-versions": "nodejs 20\n" });
  const { base, check } = await openWorkspace(world, (await world.repo()).path);

  expect(await check(base, ["grep nodejs ../.tool-versions"])).toMatchObject([{ status: "green" }]);
});
