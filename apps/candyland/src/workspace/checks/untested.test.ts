import { expect, test } from "vitest";
import { runsAnyTest } from "./test-commands.ts";
import { untestedFiles } from "./untested.ts";

const rootOf = (all) => ({
  files: Object.keys(all),
  read: async (file) => all[file],
  paths: async () => Object.keys(all),
});
const isTest = (command, tree = {}) => runsAnyTest([command], rootOf(tree));
const withScripts = (scripts, name = "app") => JSON.stringify({ name, scripts });

function untested(files, checks, { tree = {}, areNamed = false } = {}) {
  const all = { ...Object.fromEntries(files.map((file) => [file, ""])), ...tree };
  const root = rootOf(all);
  const results = checks.map((check) => (typeof check === "string" ? { command: check, output: "" } : check));
  return untestedFiles({ root, base: root, files, results, areNamed });
}

test.for([
  "true",
  "npm run build",
  "pnpm typecheck && pnpm run lint:css",
  "npx --no-install tsc --noEmit",
  "cargo check --workspace",
  "cd ./sdk && GOWORK=off go build ./...",
  "uv run ruff check .",
  "mvn -q clean compile",
  "npm install --no-package-lock && npm run build",
  "pip install -e . && mypy .",
  'echo "No tests; sorry" && exit 0',
  "shellcheck tests/run.sh",
  "vendor/bin/phpstan analyse",
  'PATH="$PWD/.venv/bin:$PATH" ruff check .',
  "bash -n tests/run.sh",
  "python3 -m compileall -q .",
  "uv run pytest --collect-only -q",
  "cargo test --no-run",
  "cc -c test/tests.c -o /dev/null",
  "cmake -B build && cmake --build build",
  "javac Test.java",
  "pre-commit run -a",
  "./gradlew build -x test",
  "mvn -q package -DskipTests",
  "make -C docs html",
  "sphinx-build -W docs out",
  "go test -c ./pkg",
])("%s is no test", async (command) => expect(await isTest(command)).toBe(false));

test.for([
  "npm run build && npm test",
  "./ci.sh",
  "make -C docs doctest",
  "sphinx-build -b doctest docs out",
  "go test -count=1 ./...",
  "make build test",
  "npm run build-and-test",
  "mvn verify",
  "test ! -e broken",
  "echo 1 | ./app",
  "npm install-test",
  "tsd",
  "cc t.c -o t && ./t",
  "cmake --build build --target test",
  "mvn verify -DskipTests=false",
  "CI=1 pytest --cov",
])("%s counts as a test", async (command) => expect(await isTest(command)).toBe(true));

test.for([
  [{ test: 'echo "No tests yet" && exit 0' }, false],
  [{ test: "npm run lint", lint: "./lint.sh" }, false],
  [{ test: "npm run check", check: "eslint . && npm test" }, false],
  [{ test: "npm run lint && npm run unit", unit: "node test.js" }, true],
  [{ test: "eslint .", posttest: "mocha" }, true],
  [{ test: "cd web && npm test" }, true],
  [{ test: "npm test --workspaces" }, true],
])("with the scripts %j, whether npm test runs a test is %s", async ([scripts, expected]) => {
  expect(await isTest("npm test", { "package.json": withScripts(scripts) })).toBe(expected);
});

test.for([
  [".PHONY: test\ntest:\n\t@echo TODO\n\nother:\n\tpytest\n", false],
  ["test: lint style ## Runs the tests\nstyle:\n\t-ruff check .\n", false],
  ["test: unit\n\t@echo done\nunit: ; ./run\n", true],
  ["test: $(SUITES)\n\t@echo done\n", true],
  ["test:\n\t@echo start\n\nifdef CI\n\tpytest\nendif\n", true],
])("with the Makefile %j, whether make test runs a test is %s", async ([Makefile, expected]) => {
  expect(await isTest("make test", { Makefile })).toBe(expected);
});

test.for([
  ["node test.js", false],
  ["node --test test/", false],
  ["npm test -w packages/b", false],
  ["pnpm -r --filter b test", false],
  ["cd packages/b && jest", false],
  ["npm test --workspaces --if-present", true],
  ["pnpm -r test", true],
  ["turbo run test", true],
  ["npm test --workspace=@acme/a", true],
  ["cd packages/a && npm test", true],
  ["mocha 'packages/*/*.test.js'", true],
  ["node --test", true],
  ["vitest run --config test/config.js", true],
])("whether the root's `%s` tests a package that has its own test script is %s", async ([script, isTested]) => {
  const tree = {
    "package.json": withScripts({ test: script }),
    "test/config.js": "",
    "packages/a/package.json": withScripts({ test: "node --test" }, "@acme/a"),
    "packages/a/a.test.js": "",
    "packages/b/package.json": "{}",
  };
  const files = ["index.js", "packages/a/a.js", "packages/b/b.js"];
  expect(await untested(files, ["npm test"], { tree })).toEqual(isTested ? [] : ["packages/a/a.js"]);
});

test("C is tested only where something builds it for the tests, and a shell script always may be", async () => {
  const files = ["src/main.c", "bin/run.sh"];
  expect(await untested(files, ["npm test"])).toEqual(["src/main.c"]);
  for (const [check, tree] of [
    ["npm test", { "binding.gyp": "" }],
    ["npm test", { "package.json": withScripts({ pretest: "cc src/main.c", test: "node test.js" }) }],
    ["pytest", { "setup.py": "" }],
    ["cargo test --workspace", { "build.rs": "" }],
    ["go test ./...", { "src/main.go": "" }],
  ]) {
    expect(await untested(files, [check], { tree })).toEqual([]);
  }
});

test("with build checks alone, nothing is tested, even if the user named them", async () => {
  expect(await untested(["a.js", "README.md"], ["npm run build"], { areNamed: true })).toEqual(["a.js", "README.md"]);
});

test("the tests of one language do not count for another", async () => {
  const files = ["web/a.tsx", "src/A.java", "lib/a.rb", "README.md"];
  expect(await untested(files, ["npm test"])).toEqual(["src/A.java", "lib/a.rb"]);
  expect(await untested(files, ["npm run build", "mvn --batch-mode test"])).toEqual(["web/a.tsx", "lib/a.rb"]);
});

test("a named test, and make test, count for every file", async () => {
  expect(await untested(["A.java"], ["npm test"], { areNamed: true })).toEqual([]);
  expect(await untested(["A.java"], ["npm test", "make test"])).toEqual([]);
});

test.for([
  [
    "cargo test --workspace",
    "a.rs",
    "running 0 tests\n\ntest result: ok. 0 passed; 0 failed;\n",
    "test result: ok. 1 passed;\n",
  ],
  ["go test ./...", "a.go", "?   \tapp\t[no test files]\n", "ok  \tapp/b\t0.1s\n"],
  ["mvn --batch-mode test", "A.java", "[INFO] No tests to run.\n", "[INFO] Tests run: 2, Failures: 0\n"],
  ["npm test", "a.js", "# tests 0\n# pass 0\n", "# tests 3\n# pass 3\n"],
  ["npm test", "a.js", "ok 1 - a # SKIP\nok 2 - suite\n# tests 1\n# pass 0\n# skipped 1\n", "# pass 1\n"],
  ["npm test", "a.js", "\u001b[34mℹ tests 2\u001b[39m\n\u001b[34mℹ pass 0\u001b[39m\n", "ℹ pass 1\n"],
  ["npm test", "a.js", "Tests:       2 skipped, 2 total\n", "Tests: 1 skipped, 1 passed, 2 total\n"],
  ["pytest", "a.py", "===== 2 skipped in 0.01s =====\n", "== 1 passed, 1 skipped in 0.01s ==\n"],
  ["pytest", "a.py", "Ran 2 tests in 0.000s\n\nOK (skipped=2)\n", "Ran 3 tests in 0.000s\n\nOK (skipped=2)\n"],
  ["npm test", "a.js", "No tests found, exiting with code 0\n", "Tests: 3 passed, 3 total\n"],
])("%s does not vouch for %s if it says that it ran no test", async ([command, file, none, some]) => {
  const tree = { "go.mod": "" };
  expect(await untested([file], [{ command, output: none }], { tree })).toEqual([file]);
  expect(await untested([file], [{ command, output: none + some }], { tree })).toEqual([]);
});

test("a Go module that the change adds is not tested", async () => {
  const tree = { "go.mod": "", "old/go.mod": "", "new/go.mod": "" };
  const checks = ["go test ./...", "cd ./old && go test ./..."];
  expect(await untested(["a/a.go", "old/b.go", "new/c/c.go"], checks, { tree })).toEqual(["new/c/c.go"]);
});

test.for([
  ['[package]\nexclude = ["member"]\n[workspace]\nmembers = ["member"]\nexclude = [\n"fuzz/",\n]\n', ["fuzz/a.rs"]],
  ["[package]\n", ["member/src/lib.rs", "fuzz/a.rs"]],
])("a crate outside the Cargo workspace is not tested: %j", async ([manifest, expected]) => {
  const tree = { "Cargo.toml": manifest, "member/Cargo.toml": "", "fuzz/Cargo.toml": "" };
  const files = ["src/lib.rs", "member/src/lib.rs", "fuzz/a.rs"];
  expect(await untested(files, ["cargo test --workspace"], { tree })).toEqual(expected);
});

test("a package that stands apart and has no tests is not tested by the root's", async () => {
  const builds = withScripts({ build: "vite build" });
  const tree = {
    "package.json": withScripts({ test: "jest" }),
    "client/package.json": builds,
    "client/package-lock.json": "",
    "website/package.json": builds,
    "packages/a/package.json": builds,
    "test/app/package.json": builds,
    "test/app/package-lock.json": "",
  };
  const files = ["client/a.js", "website/a.js", "packages/a/a.js", "test/app/a.js"];
  expect(await untested(files, ["npm test"], { tree })).toEqual(["client/a.js", "website/a.js"]);
});

test.for([
  ["pytest", ["a.js"]],
  ["cd api && go test ./...", ["a.js", "a.py"]],
  ["pytest && jest", []],
  ["pytest && ./more.sh", []],
])("`npm test` with the script `%s` leaves %j untested", async ([script, expected]) => {
  const tree = { "package.json": withScripts({ test: script }) };
  expect(await untested(["a.js", "a.py"], ["npm test"], { tree })).toEqual(expected);
});

test.for([
  ["pytest", "uv.lock", "a.py"],
  ["phpunit", "composer.lock", "a.php"],
])("%s does not test a folder that has its own %s", async ([check, lockfile, source]) => {
  const tree = { [lockfile]: "", [`worker/${lockfile}`]: "", [`tests/app/${lockfile}`]: "" };
  const files = [source, `worker/${source}`, `tests/app/${source}`];
  expect(await untested(files, [check], { tree })).toEqual([`worker/${source}`]);
});

test("the tests of one language do not count for Perl or Elm beside it", async () => {
  const tree = { "package.json": withScripts({ test: "node --test" }) };
  expect(await untested(["a.js", "b.pl", "Main.elm"], ["npm test"], { tree })).toEqual(["b.pl", "Main.elm"]);
});
