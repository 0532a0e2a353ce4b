import { expect, test } from "vitest";
import { discoverChecks, discoverSetup } from "./discover.ts";
import { empty, rootOf } from "./fixtures/roots.ts";

const goChecks = (...starts) => starts.flatMap((start) => [`${start} build ./...`, `${start} test ./...`]);
const pkg = (scripts, more = {}) => ({ "package.json": JSON.stringify({ scripts, ...more }) });
const IN_VIRTUALENV = 'PATH="$PWD/.venv/bin:$PATH" PYTHONPATH="$PYTHONPATH:$PWD"';
const makefile = { Makefile: "test: build\n\ttrue\n" };

test.for([
  ["its own script first", pkg({ "candyland-check": "a", "daedalus-check": "b" }), ["npm run candyland-check"]],
  ["daedalus-check before typecheck", pkg({ "daedalus-check": "a", typecheck: "b" }), ["npm run daedalus-check"]],
  ["typecheck before tsc", { ...pkg({ typecheck: "a" }), "tsconfig.json": "{}" }, ["npm run typecheck"]],
  ["tsc before build", { ...pkg({ build: "a" }), "tsconfig.json": "{}" }, ["npx --no-install tsc --noEmit"]],
  ["references", { ...pkg({}), "tsconfig.json": '{ "references": [{ "path": "a" }] }' }, ["npx --no-install tsc -b"]],
  [
    "empty or commented-out references",
    { ...pkg({}), "tsconfig.json": '{\n// "references": [{}],\n"references": [ ] }' },
    ["npx --no-install tsc --noEmit"],
  ],
  ["build and test", pkg({ build: "a", test: "b" }), ["npm run build", "npm test"]],
  ["npm's placeholder", pkg({ test: 'echo "Error: no test specified" && exit 1' }), []],
  [
    "pnpm",
    { ...pkg({ test: "a" }), "pnpm-lock.yaml": "", "tsconfig.json": "" },
    ["pnpm exec tsc --noEmit", "pnpm test"],
  ],
  ["bun", { ...pkg({ test: "a" }), "bun.lock": "" }, ["bun run test"]],
  [
    "two lockfiles",
    { ...pkg({ test: "a" }, { packageManager: "yarn@4.0.0" }), "pnpm-lock.yaml": "", "yarn.lock": "" },
    ["yarn test"],
  ],
  ["a broken package.json", { "package.json": "{" }, []],
  [
    "Rust beside Go",
    { "Cargo.toml": "", "go.mod": "" },
    ["cargo check --workspace", "cargo test --workspace", ...goChecks("go")],
  ],
  [
    "nested Go modules",
    empty("go.mod", "a.go", "sdk/go.mod", "sdk/v/b.go", "it's $x/go.mod", "it's $x/c.go"),
    goChecks("go", "cd './it'\\''s $x' && go", "cd ./sdk && go"),
  ],
  [
    "Go modules that are test data or only pin tools",
    empty("go.mod", "a.go", "testdata/x/go.mod", "testdata/x/a.go", "tools/go.mod", "tools/tools.go"),
    goChecks("go"),
  ],
  [
    "a go.work, and a module that it leaves out",
    {
      "go.work": 'go 1.22\nuse ./a/ // first\nuse (\n\t"./b"\n\t// ./c\n)\n',
      ...empty(...["a", "b", "c"].flatMap((name) => [`${name}/go.mod`, `${name}/x.go`])),
    },
    goChecks("cd ./a && go", "cd ./b && go", "cd ./c && GOWORK=off go"),
  ],
  ["Maven's wrapper", empty("pom.xml", "mvnw"), ["sh mvnw --batch-mode test"]],
  [
    "Maven and make beside a package that only builds",
    { "pom.xml": "", ...makefile, ...pkg({ build: "a" }) },
    ["npm run build", "mvn --batch-mode test", "make test"],
  ],
  ["pytest", { "setup.cfg": "[metadata]\r\n[tool:pytest]\r\n" }, [`${IN_VIRTUALENV} pytest`]],
  ["uv", { "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": 'name = "pytest"' }, ["uv run pytest"]],
  ["poetry", { "pytest.ini": "", "poetry.lock": "" }, ["poetry run pytest"]],
  ["Python without pytest", { "pyproject.toml": "[project]" }, []],
  ["a Makefile alone", makefile, ["make test"]],
  ["a Makefile beside another ecosystem", { ...makefile, ...pkg({ test: "a" }) }, ["npm test", "make test"]],
  [
    "a Makefile that only repeats other checks",
    {
      Makefile: "test: ## Test\r\n\t@npm run test\r\n\tgo test -v ./...\r\n\r\nall:\r\n\tcc\r\n",
      "go.mod": "",
      ...pkg({ test: "a" }),
    },
    ["npm test", ...goChecks("go")],
  ],
  ["a Makefile with no such target", { Makefile: "test := 1\nunit-test:\n.PHONY: test\n" }, []],
])("checks are discovered: %s", async ([, files, checks]) => {
  expect(await discoverChecks(rootOf(files))).toEqual(checks);
});

test.for([
  [{ ...pkg({}), "package-lock.json": "" }, ["npm ci"]],
  [{ ...pkg({}), "pnpm-lock.yaml": "", "uv.lock": "" }, ["pnpm install --frozen-lockfile", "uv sync --frozen"]],
  [pkg({}, { devDependencies: { a: "1" } }), ["npm install --no-package-lock"]],
  [pkg({}), []],
  [{ "yarn.lock": "" }, []],
])("set-up is the lockfile's install: %j", async ([files, commands]) => {
  expect(await discoverSetup(rootOf(files))).toEqual(commands);
});
