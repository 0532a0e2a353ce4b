import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { parseManifest } from "./manifests.ts";

/** The manifest with its dependency on `name` redirected to /built/lib. */
function rewritten(file, text, name = "lib") {
  const [{ linker }] = parseManifest(file, text);
  const linked = { name, location: "/built/lib" };
  const packageFor = (dependency) => (dependency.name === name ? linked : undefined);
  return linker.rewrite(text, file, { packageFor, added: [], all: [linked] });
}

test("a peer, an alias and an override in package.json all lead to the library", () => {
  const manifest = { peerDependencies: { lib: "^2" }, dependencies: { old: "npm:lib@1" }, overrides: { lib: "1" } };

  expect(JSON.parse(rewritten("package.json", JSON.stringify(manifest)))).toEqual({
    peerDependencies: { lib: "*" },
    dependencies: { old: "file:/built/lib" },
    overrides: { lib: "file:/built/lib" },
    devDependencies: { lib: "file:/built/lib" },
  });
});

test("a Python requirement keeps its extras and its marker, and other lines stay as they are", () => {
  const text = "-r base.txt\nLib[fast]>=2 ; python_version > '3'  # why\nlibrary==1 \\\n  --hash=sha256:00\n";

  expect(rewritten("requirements.txt", text)).toBe(
    "-r base.txt\nlib[fast] @ file:///built/lib ; python_version > '3'\nlibrary==1 \\\n  --hash=sha256:00\n",
  );
  expect(rewritten("setup.py", "setup(packages=['lib'], install_requires=['a[b]', 'lib>=2'])")).toBe(
    "setup(packages=['lib'], install_requires=['a[b]', 'lib @ file:///built/lib'])",
  );
  expect(rewritten("setup.cfg", "[options]\ninstall_requires =\n  lib>=2\npackages = lib\n")).toBe(
    "[options]\ninstall_requires =\n  lib @ file:///built/lib\npackages = lib\n",
  );
});

test("pyproject.toml loses uv's source for the library, and Poetry's table gets its path", () => {
  const text = `
    dependency-groups.dev = ["lib", { include-group = "lint" }]
    tool.uv.sources.lib = { git = "https://example.com/lib" }
    tool.poetry.dependencies.lib = { version = "^2", extras = ["fast"] }`;

  const { tool, "dependency-groups": groups } = parse(rewritten("pyproject.toml", text));

  expect(groups).toEqual({ dev: ["lib @ file:///built/lib", { "include-group": "lint" }] });
  expect(tool.uv.sources).toEqual({});
  expect(tool.poetry.dependencies.lib).toEqual({ path: "/built/lib", extras: ["fast"] });
});

test("go.mod's own replacement of the library gives way", () => {
  const text = "module app\n\nreplace (\n\texample.com/lib => example.com/fork v1.0.0\n\tother => ./other\n)\n";

  expect(rewritten("go.mod", text, "example.com/lib")).toBe(
    'module app\n\nreplace (\n\tother => ./other\n)\n\nreplace example.com/lib => "/built/lib"\n',
  );
});

test("a crate keeps its features and its other name, and a member leaves the dependency to its workspace", () => {
  const text = `
    workspace.dependencies.short = { package = "lib", git = "https://example.com/lib", tag = "v2", features = ["a"] }
    dependencies.lib = { workspace = true }
    target."cfg(unix)".dev-dependencies.lib = "2"`;

  expect(parse(rewritten("Cargo.toml", text))).toEqual({
    workspace: { dependencies: { short: { package: "lib", features: ["a"], path: "/built/lib" } } },
    dependencies: { lib: { workspace: true } },
    target: { "cfg(unix)": { "dev-dependencies": { lib: { path: "/built/lib" } } } },
  });
});

test.each([
  ["requirements.txt", "constructor>=3\n"],
  ["pyproject.toml", 'project.dependencies = ["constructor>=3"]'],
])("a requirement in %s has no path just because every object has a property of its name", (file, text) => {
  const [{ dependencies }] = parseManifest(file, text);

  expect(dependencies).toEqual([{ name: "constructor", path: undefined, isForDevelopment: false }]);
});
