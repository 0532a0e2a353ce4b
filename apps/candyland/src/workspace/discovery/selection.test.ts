import { expect, test } from "vitest";
import { discoverChecks } from "./discover.ts";
import { empty, json, rootOf } from "./fixtures/roots.ts";
import { selectChecks } from "./selection.ts";

const member = (name, more = {}) => ({ [`p/${name}/package.json`]: json({ name, scripts: { test: "a" }, ...more }) });
const workspace = (scripts = {}) => ({
  "package.json": json({ workspaces: ["p/*"], scripts }),
  ...member("core"),
  ...member("lib", { dependencies: { core: "*" } }),
  ...member("app", { devDependencies: { lib: "*" } }),
  ...member("other"),
});
const testsOf = (...names) => names.map((name) => `cd ./p/${name} && npm test`);

const mentionsIn = (tree) => async (names) =>
  Object.keys(tree).filter((file) => names.some((name) => tree[file].includes(`/${name}`)));

async function select(tree, files, reach, more = []) {
  const base = rootOf(tree);
  const commands = [...(await discoverChecks(base)), ...more];
  return selectChecks({ base, commands, files, reach, filesMentioning: mentionsIn(tree) });
}

test.for([
  [["p/core/a.js"], ["core"], ["core", "lib", "app"]],
  [
    ["p/app/a.js", "p/other/a.json"],
    ["app", "other"],
    ["app", "other"],
  ],
  [["package-lock.json"], ["core", "lib", "app", "other"], ["core", "lib", "app", "other"]],
  [["p/new/a.js"], [], ["core", "lib", "app", "other"]],
  [[], ["core", "lib", "app", "other"], ["core", "lib", "app", "other"]],
])("a change to %j checks %j in its task, and %j at the end", async ([files, touched, affected]) => {
  expect(await select(workspace(), files, "touched")).toEqual(testsOf(...touched));
  expect(await select(workspace(), files, "affected")).toEqual(testsOf(...affected));
});

test("a file outside every project calls for every check", async () => {
  const tree = { ...member("a"), ...member("b") };
  expect(await select(tree, ["shared/a.js"], "touched")).toEqual(testsOf("a", "b"));
});

test("with a check that was not discovered, all run", async () => {
  expect(await select(workspace(), ["p/app/a.js"], "affected", ["./ci.sh"])).toEqual([
    ...testsOf("core", "lib", "app", "other"),
    "./ci.sh",
  ]);
});

test("a dependency is built for the tests that load it, and is not tested itself", async () => {
  const tree = { ...workspace(), ...member("core", { main: "dist/a.js", scripts: { build: "a", test: "b" } }) };
  expect(await select(tree, ["p/app/a.js"], "touched")).toEqual(["cd ./p/core && npm run build", ...testsOf("app")]);
});

test("only a task narrows a workspace's command to its members", async () => {
  const node = workspace({ test: "npm test --workspaces" });
  const cargo = {
    "Cargo.toml": '[workspace]\nmembers = ["c/*"]',
    "c/a/Cargo.toml": '[package]\nname = "a"',
    "c/b/Cargo.toml": '[package]\nname = "b"',
  };

  expect(await select(node, ["p/lib/a.js"], "touched")).toEqual(testsOf("lib"));
  expect(await select(node, ["p/lib/a.js", "a.js"], "touched")).toEqual(["npm test"]);
  expect(await select(node, ["p/lib/a.js"], "affected")).toEqual(["npm test"]);
  expect(await select(cargo, ["c/a/a.rs"], "touched")).toEqual(["cargo check --package a", "cargo test --package a"]);
  expect(await select(cargo, ["c/a/a.rs"], "affected")).toEqual(["cargo check --workspace", "cargo test --workspace"]);
});

test("a Go module is checked with those that require it", async () => {
  const tree = {
    "a/go.mod": "module example.com/a",
    "b/go.mod": "module example.com/b\nrequire (\n\texample.com/a v0.0.0 // indirect\n)",
    "c/go.mod": "module example.com/c",
    ...empty("a/a.go", "b/b.go", "c/c.go"),
  };
  const selected = await select(tree, ["a/a.go"], "affected");
  expect(selected.filter((command) => command.includes("test"))).toEqual([
    "cd ./a && go test ./...",
    "cd ./b && go test ./...",
  ]);
});

test.for([
  ["index.js", ["core", "lib", "app", "other"]],
  ["tsconfig.base.json", ["core", "lib", "app", "other"]],
  ["package-lock.json", ["core", "lib", "app"]],
])("if the root's %s names a changed project, the end checks %j", async ([file, affected]) => {
  const tree = { ...workspace(), [file]: "./p/core" };
  expect(await select(tree, ["p/core/a.js"], "affected")).toEqual(testsOf(...affected));
});

test("a project that uses a workspace is checked with any of its members", async () => {
  const tree = {
    "engine/Cargo.toml": '[workspace]\nmembers = ["c/*"]',
    "engine/c/parser/Cargo.toml": '[package]\nname = "parser"',
    ...member("app"),
    "p/app/build.sh": "cd ../../engine && cargo build",
  };
  expect(await select(tree, ["engine/c/parser/a.rs"], "affected")).toContain(...testsOf("app"));
});

test("a member that has tests is checked whatever its name, unless it is among the examples", async () => {
  const user = json({ scripts: { test: "a" }, dependencies: { core: "*" } });
  const tree = {
    "package.json": json({ workspaces: ["p/*", "examples/*"] }),
    ...member("core"),
    "p/templates/package.json": user,
    "p/docs/package.json": json({ scripts: { build: "a" }, dependencies: { core: "*" } }),
    "examples/a/package.json": user,
  };
  expect(await select(tree, ["p/core/a.js"], "affected")).toEqual(testsOf("core", "templates"));
});
