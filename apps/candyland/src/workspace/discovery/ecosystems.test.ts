import { expect, test } from "vitest";
import { untestedFiles } from "../checks/untested.ts";
import { inFolder, splitFolder } from "./command-line.ts";
import { discoverChecks, discoverSetup, optionalChecks, skippedProjects } from "./discover.ts";
import { empty, json, rootOf } from "./fixtures/roots.ts";

const IN_VIRTUALENV = 'PATH="$PWD/.venv/bin:$PATH" PYTHONPATH="$PYTHONPATH:$PWD"';
const BUNDLE_INSTALL = "bundle check || (bundle config set --local path vendor/bundle && bundle install)";
const GRADLE_TEST = "--no-daemon --console=plain --warning-mode=all test";
const UNITTEST = "import unittest\nclass T(unittest.TestCase):\n  def test_a(self): pass\n";
const scripts = (scripts, more = {}) => ({ "package.json": json({ scripts, ...more }) });
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));
const uvProject = (toml) => ({ "pyproject.toml": toml, "uv.lock": 'name = "pytest"', ...empty("pytest.ini") });
const solution = {
  "App.sln": '"src\\App\\App.csproj"\r\n"src\\Cli\\Cli.csproj"\r\n"test\\Specs\\Specs.csproj"',
  "test/Specs/Specs.csproj":
    '<PackageReference Include="xunit"/><ProjectReference Include="..\\..\\src\\App\\App.csproj"/>',
  ...empty("src/App/App.csproj", "src/Cli/Cli.csproj"),
};

test.for([
  [
    "Vue's template",
    scripts({ build: "vite build", "type-check": "vue-tsc --build", "test:unit": "vitest" }),
    [],
    ["npm run type-check", "npm run test:unit"],
  ],
  [
    "a test script that only lints",
    scripts({ test: "eslint .", "test:unit": "ava" }),
    [],
    ["npm test", "npm run test:unit"],
  ],
  ["a watch flag", scripts({ test: "jest --watchAll --coverage" }), [], ["npx --no-install jest --coverage"]],
  [
    "a watch flag in a called script",
    scripts({ pretest: "node gen.js", test: "npm run unit", unit: "TZ=UTC mocha -w" }),
    [],
    ["node gen.js && TZ=UTC npx --no-install mocha"],
  ],
  ["watching that is turned off", scripts({ test: "jest --watchAll=false --watchman" }), [], ["npm test"]],
  [
    "Yarn berry",
    { ...scripts({ test: "a" }), ...empty("yarn.lock", ".yarnrc.yml") },
    ["yarn install --immutable"],
    ["yarn test"],
  ],
  [
    "packageManager without a lockfile",
    scripts({ test: "a" }, { packageManager: "pnpm@9.0.0", dependencies: { a: "1" } }),
    ["pnpm install --no-frozen-lockfile"],
    ["pnpm test"],
  ],
  [
    "a workspace that is built before its tests",
    {
      ...scripts({ build: "a", typecheck: "b", test: "vitest" }),
      "pnpm-workspace.yaml": "\uFEFFpackages:\r\n  - ./packages/*\r\n",
      "packages/a/package.json": json({ exports: { ".": "./dist/index.js" } }),
    },
    [],
    ["pnpm run build", "pnpm run typecheck", "pnpm test"],
  ],
  [
    "a workspace with no scripts of its own",
    {
      "package.json": json({ workspaces: ["p/*", "examples/*", "!p/old"] }),
      "package-lock.json": "",
      ...within("p/app", scripts({ test: "a" }, { dependencies: { lib: "*" } })),
      ...within("p/lib", scripts({ build: "a", test: "b" }, { name: "lib", main: "dist/a.js" })),
      ...within("examples/a", scripts({ test: "a" })),
    },
    ["npm ci"],
    ["cd ./p/lib && npm run build", "cd ./p/lib && npm test", "cd ./p/app && npm test"],
  ],
  [
    "a nested package that the root's script tests",
    {
      ...scripts({ test: "cd web && npm test" }),
      ...within("web", { ...scripts({ test: "a" }), "package-lock.json": "" }),
    },
    ["cd ./web && npm ci"],
    ["npm test"],
  ],
  [
    "a backend and a front end",
    {
      ...within("back end", uvProject("")),
      ...within("frontend", { ...scripts({ test: "a" }), "bun.lock": "" }),
      ...empty("back end/tests/test_a.py"),
    },
    ["cd ./frontend && bun install --frozen-lockfile", "cd './back end' && uv sync --frozen"],
    ["cd ./frontend && bun run test", "cd './back end' && uv run pytest"],
  ],
  [
    "samples, documentation and vendored code",
    Object.assign(
      {},
      ...["docs", "examples/a", "test/app", "vendor/a", "a/fixtures/b", ".github/a"].map((folder) =>
        within(folder, { ...scripts({ test: "a" }), "Cargo.toml": "" }),
      ),
    ),
    [],
    [],
  ],
  [
    "uv with pytest in an extra",
    uvProject('[project.optional-dependencies]\ndocs = ["sphinx"]\ndev = ["PyTest>=8"]'),
    ["uv sync --frozen --extra dev"],
    ["uv run --extra dev pytest"],
  ],
  [
    "uv with pytest in a group",
    uvProject('[dependency-groups]\ndev = ["ruff"]\ntests = ["pytest"]'),
    ["uv sync --frozen --group tests"],
    ["uv run --group tests pytest"],
  ],
  [
    "Poetry with an optional group, and no configuration",
    {
      "pyproject.toml": '[tool.poetry.group.test]\noptional = true\ndependencies = { pytest = "*" }',
      ...empty("poetry.lock", "tests/test_a.py"),
    },
    ["poetry install --with test"],
    ["poetry run python -m pytest"],
  ],
  ["unittest", { "tests/test_a.py": UNITTEST }, [], [`${IN_VIRTUALENV} python3 -m unittest discover -s tests`]],
  [
    "a Python script in a Go module",
    empty("go.mod", "a.go", "scripts/test_upload.py"),
    [],
    ["go build ./...", "go test ./..."],
  ],
  ["Gradle's wrapper", empty("build.gradle.kts", "gradlew", "app/build.gradle.kts"), [], [`sh gradlew ${GRADLE_TEST}`]],
  ["Maven beside Gradle", empty("pom.xml", "build.gradle"), [], ["mvn --batch-mode test"]],
  ["an Android shell without tests", { ...scripts({ test: "a" }), "android/build.gradle": "" }, [], ["npm test"]],
  [
    "gems with minitest and RSpec",
    { Rakefile: "Minitest::TestTask.create", ...empty("Gemfile", "test/a_test.rb", "b/Gemfile", "b/spec/b_spec.rb") },
    [BUNDLE_INSTALL, `cd ./b && (${BUNDLE_INSTALL})`],
    ["bundle exec rake test", "cd ./b && bundle exec rspec"],
  ],
  [
    "minitest files that are named as specs",
    { Rakefile: "Rake::TestTask.new", ...empty("Gemfile", "test/spec_a.rb") },
    [BUNDLE_INSTALL],
    ["bundle exec rake test"],
  ],
  ["a Gemfile without tests", empty("Gemfile", "_config.yml"), [], []],
  ["a .NET solution", solution, ["dotnet restore ./App.sln"], ["dotnet test ./App.sln"]],
  [
    "PHPUnit",
    { "composer.json": json({ "require-dev": { "phpunit/phpunit": "*" } }), "phpunit.xml.dist": "" },
    ["composer install --no-interaction"],
    ["composer exec -- phpunit"],
  ],
  ["just", { justfile: "test *args: build\n  ./run\nbuild:\n  cc a.c\n" }, [], ["just test"]],
  ["a just recipe that needs an argument", { justfile: "test name:\n  ./run {{name}}\n" }, [], []],
  [
    "a recursive make",
    { Makefile: "test:\n\t$(MAKE) -C a test\n", "a/Makefile": "test:\n\t./run\n" },
    [],
    ["make test"],
  ],
])("%s", async ([, files, setup, checks]) => {
  expect(await discoverSetup(rootOf(files))).toEqual(setup);
  expect(await discoverChecks(rootOf(files))).toEqual(checks);
});

test.for([
  [
    empty("requirements.txt", "requirements-dev.txt"),
    "-r requirements.txt && .venv/bin/pip install -r requirements-dev.txt &&",
    "pytest",
  ],
  [
    { "pyproject.toml": '[build-system]\n[project.optional-dependencies]\ntest = ["a"]' },
    "install -e '.[test]' pytest)",
    "pytest",
  ],
  [{ "tox.ini": "[testenv]\ndeps =\n  mock\n  py27: six\ncommands = pytest" }, "install mock pytest)", "pytest"],
  [{ "tox.ini": "[testenv]\ncommands = python runtests.py" }, "install tox)", "tox -e py"],
  [{ "tests/test_b.py": UNITTEST, Makefile: "test:\n\tpython -m pytest tests\n" }, "install pytest)", "pytest"],
  [
    { "requirements.txt": "django", "manage.py": "" },
    "install -r requirements.txt)",
    "python3 manage.py test --noinput",
  ],
])("without a lockfile, %j installs with `%s` and runs %s", async ([files, install, runner]) => {
  const root = rootOf({ "tests/test_a.py": "def test_a(): pass", ...files });
  expect(await discoverSetup(root)).toEqual([expect.stringContaining(install)]);
  expect(await discoverChecks(root)).toEqual([`${IN_VIRTUALENV} ${runner}`]);
});

test("a crate's other features are tested by an optional check", async () => {
  const root = rootOf({ "Cargo.toml": '[features]\ndefault = ["std"]\nstd = []\nserde = []' });
  expect(await optionalChecks(root)).toEqual(["cargo test --workspace --all-features"]);
  expect(await discoverChecks(root)).toContain("cargo test --workspace --all-features");
});

test("a subproject whose program is missing is skipped, unless no test would be left", async () => {
  const mobile = empty("mobile/build.gradle", "mobile/src/test/A.java");
  const [env, root] = [{ PATH: "" }, rootOf({ ...scripts({ test: "a" }), ...mobile })];

  expect(await discoverChecks(root, env)).toEqual(["npm test"]);
  expect(await skippedProjects(root, env)).toMatchObject([{ folder: "mobile", program: "gradle" }]);
  expect(await discoverChecks(rootOf(mobile), env)).toEqual([`cd ./mobile && gradle ${GRADLE_TEST}`]);
});

test.for([".", "a/b", "it's $x", "-é; rm"])("the folder %s is read back from a command line", (folder) => {
  expect(splitFolder(inFolder(folder, "npm test"))).toEqual({ folder, command: "npm test" });
});

const DOTNET_PASSED = "Passed!  - Failed:     0, Passed:     3, Skipped:     0, Total:     3";
const MINITEST_PASSED = "1 runs, 1 assertions, 0 failures, 0 errors, 0 skips";
const workflow = (run) => ({ ".github/workflows/ci.yml": json({ on: "push", jobs: { a: { steps: [{ run }] } } }) });

test.for([
  [
    "a project whose checks were left out",
    { ...within("a", scripts({ test: "a" })), ...within("b", scripts({ test: "b" })) },
    { "cd ./a && npm test": "" },
    ["a/a.js", "a/a.css", "README.md"],
    ["b/b.js", "b/b.css", "tool.js"],
  ],
  [
    "a project that the root's make may not reach",
    { Makefile: "test:\n\t./run\n", ...within("b", scripts({ test: "b" })) },
    { "make test": "" },
    ["a.c"],
    ["b/b.js"],
  ],
  [
    "another language than make tests",
    { Makefile: "test:\n\tgo test ./...\n" },
    { "make test": "" },
    ["a.go"],
    ["a.py"],
  ],
  ["a language in which an unknown command has no tests", empty("test/a.c"), { "./ci.sh": "" }, ["a.h"], ["a.py"]],
  ["what only CI's linter read", workflow("shellcheck a.sh"), { "shellcheck a.sh": "" }, [], ["a.sh"]],
  [
    "a nested Python project",
    empty("setup.py", "tests/test_a.py", "b/setup.py", "b/tests/test_b.py"),
    { "pytest --ignore b": "" },
    ["a.py"],
    ["b/b.py"],
  ],
  [
    "a module that the pom does not list",
    {
      "pom.xml": "<project><modules><module>a</module><!-- <module>b</module> --></modules></project>",
      ...empty("a/pom.xml", "b/pom.xml"),
    },
    { "mvn --batch-mode test": "" },
    ["a/A.java"],
    ["b/B.java"],
  ],
  [
    "a build that Gradle's settings do not include",
    {
      "settings.gradle": "include ':a'\n// include ':b'",
      ...empty("a/build.gradle", "b/build.gradle", "c/build.gradle"),
    },
    { [`gradle ${GRADLE_TEST}`]: "> Task :c:test" },
    ["a/A.java", "c/C.java"],
    ["b/B.java"],
  ],
  [
    "a project that no test refers to",
    solution,
    { "dotnet test ./App.sln": DOTNET_PASSED },
    ["src/App/A.cs"],
    ["src/Cli/B.cs"],
  ],
  ["a nested gem", empty("Gemfile", "b/Gemfile"), { "bundle exec rake test": MINITEST_PASSED }, ["a.rb"], ["b/b.rb"]],
  [
    "what a silent runner passed",
    solution,
    { "dotnet test ./App.sln": "", "rake test": "", "tox -e py": "" },
    [],
    ["src/App/A.cs", "a.rb", "a.py"],
  ],
])("%s is untested", async ([, tree, outputs, tested, untested]) => {
  const files = [...tested, ...untested];
  const root = rootOf({ ...empty(...files), ...tree });
  const results = Object.entries(outputs).map(([command, output]) => ({ command, output }));
  expect(await untestedFiles({ root, base: root, files, results, areNamed: false })).toEqual(untested);
});

test("tests that are shell scripts do not cover a language that the change brings in", async () => {
  const before = empty("tests/run.sh", "a.c");
  const change = { root: rootOf({ ...before, "App.java": "" }), base: rootOf(before), files: ["a.c", "App.java"] };
  const results = [{ command: "sh tests/run.sh", output: "" }];
  expect(await untestedFiles({ ...change, results, areNamed: false })).toEqual(["App.java"]);
});
