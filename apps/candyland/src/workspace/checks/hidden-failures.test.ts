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
  "jest || (echo again && sleep 5 && jest)",
  "jest || DEBUG=1 node_modules/.bin/jest --onlyFailures",
  "pytest || python -m pytest --lf",
  "node --test || node --test --test-concurrency=1",
  "for n in 1 2 3; do jest && exit 0; done; exit 1",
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
  "node --test || node scripts/stop-db.js",
  "go test ./... || go clean -testcache",
  "docker compose run tests || docker compose down",
  "pnpm exec jest || pnpm exec stop-db",
  "jest || stop-db --wait=false",
  "jest unit || true && jest e2e",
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

test("a fallback that runs the same tests through another script is a retry", async () => {
  const scripts = { test: "npm run unit || npm run again", unit: "jest", again: "jest --onlyFailures" };
  expect(await passes({ "package.json": JSON.stringify({ scripts }) })).toBe(true);
});
