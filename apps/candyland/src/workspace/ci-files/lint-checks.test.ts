import { expect, test } from "vitest";
import { stringify } from "yaml";
import { findLintChecks } from "./lint-checks.ts";

const WORKFLOW = ".github/workflows/ci.yml";

const rootOf = (files) => ({
  files: Object.keys(files).filter((file) => !file.includes("/")),
  read: async (file) => files[file],
  paths: async () => Object.keys(files),
});
const workflow = (steps, job = {}, top = {}) => ({
  [WORKFLOW]: stringify({ on: ["push"], ...top, jobs: { lint: { ...job, steps } } }),
});
const running = (run) => workflow([{ run }]);
const pkg = (scripts, folder = "") => ({ [`${folder}package.json`]: JSON.stringify({ scripts }) });
const found = async (files) =>
  (await findLintChecks(rootOf(files))).map(({ folder, command }) =>
    folder === "." ? command : `${folder}: ${command}`,
  );

test.for([
  "cargo fmt --all -- --check",
  "cargo clippy --all-targets -- -D warnings",
  "go vet ./...",
  'test -z "$(gofmt -s -l .)"',
  "uv run --locked --group lint ruff format --check .",
  "poetry run python -m mypy src",
  "bundle exec rubocop --parallel",
  "vendor/bin/phpstan analyse",
  "dotnet format --verify-no-changes",
  "./gradlew spotlessCheck --stacktrace",
  "./mvnw -B spotless:check",
  'pnpm exec prettier --check "src/**/*.{ts,tsx}"',
  "yarn tsc --noEmit",
  "pnpm tsc",
  "NODE_ENV=test eslint .",
])("takes the checker %s", async (command) => {
  expect(await found(running(command))).toEqual([command]);
});

test.for([
  "npm ci",
  "npm publish",
  "go test ./...",
  "./scripts/deploy.sh",
  "./gradlew spotlessCheck publish",
  "eslint --fix .",
  'eslint "--fix" .',
  "mypy --install-types",
  "psalm --alter",
  "prettier --check --write .",
  "prettier -l -w .",
  "rubocop -A",
  "cargo fmt",
  "cargo +nightly fmt --check",
  "black .",
  "gofmt -l .",
  "tsc --watch",
  "yarn tsc --version",
  "flake8 . --exit-zero",
  "eslint . || true",
  "eslint . && tsc || true",
  "eslint . | tee log",
  "eslint . && echo $(curl example.com)",
  "eslint $FILES",
  `eslint '$\{{ inputs.files }}'`,
  "uvx ruff check",
  "npx --yes eslint@9 .",
  "pre-commit run --all-files",
  "set +e\neslint .",
  "if [ -f a ]; then\n  eslint .\nfi",
  "cat > notes <<END\neslint .\nEND",
  'cd "$DIR"\neslint .',
  "cd ..\neslint .",
  "cd missing && eslint .",
])("leaves out %j", async (script) => {
  expect(await found(running(script))).toEqual([]);
});

test("takes the checkers from a script of several lines, in the folder that each runs in", async () => {
  const script =
    "pip install ruff # pinned\r\nruff check \\\r\n  src\r\n\r\ncd 'wéb app' && npm ci && npx eslint .\r\n";
  expect(await found({ ...running(script), "wéb app/a.js": "" })).toEqual([
    "ruff check src",
    "wéb app: npx --no-install eslint .",
  ]);
});

test("prefers a step's folder to its job's, and the job's to the workflow's", async () => {
  const inFolder = (folder) => ({ defaults: { run: { "working-directory": folder } } });
  const files = { "a/x": "", "b/x": "", "c/x": "" };
  const steps = [{ run: "mypy" }, { run: "flake8", "working-directory": "./c/" }];
  expect(await found({ ...files, ...workflow(steps, {}, inFolder("a")) })).toEqual(["a: mypy", "c: flake8"]);
  expect(await found({ ...files, ...workflow(steps, inFolder("b"), inFolder("a")) })).toEqual(["b: mypy", "c: flake8"]);
});

test.for([
  ["only checkers", { lint: "echo linting && eslint . && prettier -c ." }, true],
  ["other scripts", { lint: "run-p lint:*", "lint:a": "npm run b", b: "tsc", "lint:c": "stylelint src" }, true],
  ["a fixing option", { lint: "biome check --write" }, false],
  ["a fixing option passed on", { lint: "npm run style -- --write", style: "prettier -c ." }, false],
  ["a checker and something else", { lint: "eslint . && node upload.js" }, false],
  ["a hook that does something else", { lint: "eslint .", postlint: "git push" }, false],
  ["a checker that may fail", { lint: "eslint . ; exit 0" }, false],
  ["nothing", { lint: "echo no linter yet" }, false],
  ["itself", { lint: "npm run lint" }, false],
])("a package script that runs %s", async ([, scripts, isTaken]) => {
  expect(await found({ ...running("npm run lint"), ...pkg(scripts) })).toEqual(isTaken ? ["npm run lint"] : []);
});

test("takes a recursive script only if it is a check in every package", async () => {
  const files = { ...running("pnpm -r lint"), ...pkg({}), ...pkg({ lint: "eslint ." }, "a/") };
  expect(await found(files)).toEqual(["pnpm -r lint"]);
  expect(await found({ ...files, ...pkg({ lint: "eslint --fix ." }, "b/") })).toEqual([]);
});

test("lists a script once, however it is called", async () => {
  expect(await found({ ...running("pnpm lint\npnpm run lint"), ...pkg({ lint: "xo" }) })).toEqual(["pnpm run lint"]);
});

test("follows make targets and Composer scripts", async () => {
  const files = {
    ...running("make lint\nmake lint release\nmake lenient\ncomposer stan\ncargo clippy\nnpm run lint"),
    ...pkg({ lint: "eslint ." }),
    Makefile: "GO = go\nlint: vet\n\t@golangci-lint run\nvet:\n\t$(GO) vet ./...\nlenient:\n\t-staticcheck ./...\n",
    "composer.json": JSON.stringify({
      scripts: { stan: ["@php vendor/bin/phpstan analyse", "@style"], style: "phpcs" },
    }),
  };
  expect(await found(files)).toEqual(["make lint", "composer stan", "cargo clippy", "npm run lint"]);
});

test("turns well-known actions into their commands", async () => {
  const steps = [
    { uses: "golangci/golangci-lint-action@v8", with: { args: "--timeout 5m\n-v", "working-directory": "api" } },
    { uses: "astral-sh/ruff-action@v3" },
    { uses: "astral-sh/ruff-action@v3", with: { args: "format" } },
    { uses: "psf/black@stable" },
    { uses: "actions-rs/cargo@v1", with: { command: "publish" } },
  ];
  expect(await found({ ...workflow(steps), "api/go.mod": "" })).toEqual([
    "api: golangci-lint run --timeout 5m -v",
    "ruff check .",
    "black --check --diff .",
  ]);
});

const mypy = [{ run: "mypy" }];

test.for([
  ["on a schedule", workflow(mypy, {}, { on: { schedule: [] } })],
  ["on tags", workflow(mypy, {}, { on: { push: { tags: ["v*"] } } })],
  ["in a job that may fail", workflow(mypy, { "continue-on-error": true })],
  ["in a step that is switched off", workflow([{ run: "mypy", if: false }])],
  ["in another shell", workflow([{ run: "mypy", shell: "python" }])],
  ["on another repo", workflow([{ uses: "actions/checkout@v4", with: { repository: "other/repo" } }, ...mypy])],
  ["in a file that does not parse", { [WORKFLOW]: "on: [push\njobs: *missing" }],
])("leaves out a checker that runs %s", async ([, files]) => {
  expect(await found(files)).toEqual([]);
});

test("follows a call to another of the repo's workflows, in a file with a BOM", async () => {
  const files = {
    ...workflow(mypy, {}, { on: "workflow_call" }),
    ".github/workflows/pr.yaml": `\uFEFFon:\r\n  pull_request:\r\njobs:\r\n  all:\r\n    uses: ./${WORKFLOW}\r\n`,
  };
  expect(await found(files)).toEqual(["mypy"]);
});

test("reads GitLab's jobs that must pass", async () => {
  const jobs = {
    stages: ["test"],
    ".template": { script: "pylint src" },
    lint: { before_script: ["cd api"], script: ["pip install ruff", "ruff check ."] },
    types: { script: "mypy", allow_failure: true },
    style: { script: "flake8", when: "manual" },
  };
  expect(await found({ ".gitlab-ci.yml": stringify(jobs), "api/a.py": "" })).toEqual(["api: ruff check ."]);
});
