import { existsSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@candyland/process";
import { expect, test } from "vitest";
import { builds, changedBy, linkedWorld, node, plansBoth, repoWith, tipOf } from "../../flows/links/scenario.ts";

/** A build backend that needs nothing from a registry. */
const BACKEND = `import pathlib, re, zipfile

def build_wheel(folder, config_settings=None, metadata_directory=None):
    project = pathlib.Path("pyproject.toml").read_text()
    version = re.search('version = "(.*)"', project)[1]
    needs = "Requires-Dist: extra\\n" if "extra" in project else ""
    name, info = f"tiny-{version}-py3-none-any.whl", f"tiny-{version}.dist-info"
    with zipfile.ZipFile(f"{folder}/{name}", "w") as wheel:
        wheel.write("tiny.py")
        wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\\nName: tiny\\nVersion: {version}\\n{needs}")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        wheel.writestr(f"{info}/RECORD", "")
    return name
`;
const BUILD_SYSTEM = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n';
const pyproject = (name, version, ...needs) =>
  `[project]\nname = "${name}"\nversion = "${version}"\nrequires-python = ">=3.8"\ndependencies = ${JSON.stringify(needs)}\n`;
const unittest = (call, value) =>
  `import tiny, unittest\nclass App(unittest.TestCase):\n  def test(self): self.assertEqual(tiny.${call}(), ${value})\n`;

const python = (file, manifestFor) => ({
  kind: "python",
  released: { tiny: "def one(): return 1\n", extra: "unit = 1\n" },
  lib: {
    "pyproject.toml": pyproject("tiny", "1.0.0") + BUILD_SYSTEM,
    "backend.py": BACKEND,
    "tiny.py": "def one(): return 1\n",
  },
  libChange: {
    "pyproject.toml": pyproject("tiny", "1.1.0", "extra") + BUILD_SYSTEM,
    "tiny.py": "import extra\ndef one(): return 1\ndef two(): return 1 + extra.unit\n",
  },
  app: { [file]: manifestFor("tiny>=1.0"), "test_app.py": unittest("one", 1) },
  appChange: { [file]: manifestFor("Tiny >= 1.1"), "test_app.py": unittest("two", 2) },
});

const goMod = (name, needs = "") =>
  `module example.com/${name}\n\ngo 1.19\n${needs && `\nrequire example.com/${needs}\n`}`;
/** A test would have the `testing` package compiled, which takes long with an empty cache. */
const goMain = (call, value) =>
  `package main\n\nimport "example.com/tiny"\n\nfunc main() {\n\tif tiny.${call}() != ${value} {\n\t\tpanic("wrong")\n\t}\n}\n`;
const GO_ONE = "package tiny\n\nfunc One() int { return 1 }\n";
const go = {
  kind: "go",
  released: { tiny: GO_ONE, extra: "package extra\n\nconst Unit = 1\n" },
  lib: { "go.mod": goMod("tiny"), "one.go": GO_ONE },
  libChange: {
    "go.mod": goMod("tiny", "extra v1.0.0"),
    "two.go": 'package tiny\n\nimport "example.com/extra"\n\nfunc Two() int { return 1 + extra.Unit }\n',
  },
  app: { "go.mod": goMod("app", "tiny v1.0.0"), "main.go": goMain("One", 1) },
  appChange: { "go.mod": goMod("app", "tiny v1.1.0"), "main.go": goMain("Two", 2) },
};

const crate = (name, version, needs = "") =>
  `[package]\nname = "${name}"\nversion = "${version}"\nedition = "2021"\n\n[dependencies]\n${needs}\n`;
const RUST_ONE = "pub fn one() -> u8 { 1 }\n";
const cargo = {
  kind: "cargo",
  released: { tiny: RUST_ONE, extra: "pub const UNIT: u8 = 1;\n" },
  lib: { "Cargo.toml": crate("tiny", "1.0.0"), "src/lib.rs": RUST_ONE },
  libChange: {
    "Cargo.toml": crate("tiny", "1.1.0", 'extra = "1"'),
    "src/lib.rs": `${RUST_ONE}pub fn two() -> u8 { 1 + extra::UNIT }\n`,
  },
  app: {
    "Cargo.toml": crate("app", "1.0.0", 'tiny = "1"'),
    "src/lib.rs": "#[test] fn app() { assert_eq!(tiny::one(), 1); }\n",
  },
  appChange: {
    "Cargo.toml": crate("app", "1.0.0", 'tiny = "1.1"'),
    "src/lib.rs": "#[test] fn app() { assert_eq!(tiny::two(), 2); }\n",
  },
};

/** `command` is how the app's coder runs its tests. Not every system has a package for the optional ones. */
const toolchains = {
  npm: { ...node, kind: "npm", lock: "npm install --package-lock-only", command: "npm test" },
  pnpm: { ...node, kind: "npm", lock: "pnpm install --lockfile-only", command: "pnpm test" },
  Yarn: { ...node, kind: "npm", lock: "yarn install", command: "yarn test", isOptional: true },
  pip: {
    ...python("requirements.txt", (requirement) => `# The library\r\n${requirement}  # pinned\r\n`),
    setup: "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt",
    command: ".venv/bin/python -m unittest",
  },
  uv: {
    ...python("pyproject.toml", (requirement) => pyproject("app", "1.0.0", requirement)),
    lock: "uv lock",
    isOptional: true,
    command: "uv run python -m unittest",
  },
  Go: { ...go, lock: "go mod tidy", command: "go run ." },
  Cargo: {
    ...cargo,
    lock: "cargo generate-lockfile",
    command: "cargo test --lib",
    verify: "cargo test --lib --locked",
  },
};

test.for(Object.keys(toolchains))(
  "with %s, a consumer that asks for the coming version is tested against the library's tip, and nothing of the link is committed",
  async (name, { skip }) => {
    const { kind, released, lock, setup, isOptional = false, command, verify = command, ...files } = toolchains[name];
    const { world, registry } = await linkedWorld({ CANDYLAND_SANDBOX: "on" });
    skip(isOptional && !findProgram(command.split(" ")[0], world.env), `${name} is not installed`);
    for (const [name, code] of Object.entries(released)) await registry[kind](name, code);
    const app = await repoWith(world, "app", { files: files.app, lock, settings: { setup, verify } });
    const lib = await repoWith(world, "tiny", { files: files.lib, settings: { verify: "true" } });
    const passed = join(world.folder, "passed-for-the-coder");
    world.setScenario([
      plansBoth,
      builds("lib", files.libChange),
      builds("app", files.appChange, { bash: `${command} && touch '${passed}'; git add -A` }),
    ]);

    const run = await world.run();

    expect(run, JSON.stringify(run.reason)).toMatchObject({ status: "done" });
    expect(existsSync(passed)).toBe(true);
    expect(await changedBy(app)).toEqual(Object.keys(files.appChange).sort());
    expect(await app.remote.files(app.remote.pulls[0].head)).toMatchObject(files.appChange);
    expect(app.remote.pulls[0]).toMatchObject({ draft: true, body: expect.stringContaining(await tipOf(lib)) });
  },
);
