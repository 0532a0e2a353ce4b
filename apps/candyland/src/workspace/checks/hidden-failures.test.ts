import { expect, test } from "vitest";
import { withHiddenFailure } from "./hidden-failures.ts";

const FAILED = "Tests:       1 failed, 1 total\n";
const manifest = (test, more = {}) => JSON.stringify({ scripts: { test }, ...more });

async function passes(files, output = FAILED) {
  const root = { files: Object.keys(files), read: async (file) => files[file], paths: async () => Object.keys(files) };
  const run = { command: "npm test", passed: true, output };
  return (await withHiddenFailure(run, { rootAt: async () => root }, "HEAD")).passed;
}

test.for([
  "rm -rf tmp; jest",
  "jest || (rm -rf tmp && exit 1)",
  "jest || exit",
  "jest --ci || jest --onlyFailures",
  "npm run unit || npm run unit",
  "set -o pipefail; jest | tee log",
  "jest $(git ls-files | grep test)",
  "jest; code=$?; rm -rf tmp; exit $code",
])("`%s` keeps the exit code, so a failure in its output is another run's", async (script) => {
  expect(await passes({ "package.json": manifest(script) })).toBe(true);
});

test.for([
  "rm -rf tmp; jest; rm -rf tmp",
  "set -o pipefail; jest | tee log || true",
  "jest; echo $?",
  "jest || /bin/true",
  "jest && docker compose down || docker compose down",
  "npm run unit || npm run stop-db",
  "jest | tee log",
])("`%s` hides a failure", async (script) => expect(await passes({ "package.json": manifest(script) })).toBe(false));

test.for([
  ["npm test --workspaces", FAILED],
  ["pnpm -r test", `p/a test: ${FAILED}`],
])("`%s` does not hide what a member's script hides", async ([script, output]) => {
  const root = { "package.json": manifest(script, { workspaces: ["p/*"] }) };
  expect(await passes({ ...root, "p/a/package.json": manifest("jest || true") }, output)).toBe(false);
  expect(await passes({ ...root, "p/a/package.json": manifest("jest") }, output)).toBe(true);
});
