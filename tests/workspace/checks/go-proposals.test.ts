import { expect, test } from "vitest";
import { refusalsIn } from "../../flows/campaigns/scenario.ts";
import { greets, proposal } from "../../flows/trial/scenario.ts";
import { createWorld } from "../../support/in-process-world.ts";

/** Discovery skips a folder of examples, so an agent is asked. */
const files = {
  ".candyland.json": null,
  ".github/workflows/ci.yml": "jobs: {}\n",
  "examples/go.mod": "module one\ngo 1.20\n",
  "examples/one.go": "package one\n\nconst One = 1\n",
  "examples/one_test.go": 'package one\n\nimport "testing"\n\nfunc TestOne(t *testing.T) { t.Log(One) }\n',
};

test("a proposed `go test` that compiles the tests and runs none is refused", { timeout: 300_000 }, async () => {
  const idle = ["-list .", "-exec true", "-run NONE > /dev/null"].map(
    (flags) => `cd examples && go test ./... ${flags}`,
  );
  const runs = "cd examples && go test ./...";
  const steps = [...idle, runs].map((check) => ({ report: proposal([check], []) }));
  const world = await createWorld({ scenario: [{ job: "find-commands", steps }, greets] });
  await world.repo({ files });

  const run = await world.run({ noPlan: true });

  expect(await refusalsIn(world, run)).toEqual(
    idle.map((check) => expect.stringContaining(`\`${check}\` still passes`)),
  );
  expect(run.repos).toMatchObject([{ checks: [runs] }]);
});

test("`go vet` does not pass for the tests, and a recipe may name go in a variable", { timeout: 300_000 }, async () => {
  const idle = "cd examples && go vet ./... && go test -list . ./...";
  const runs = ["make unit", "cd examples && go test ./unformatted"];
  const steps = [[idle], runs].map((checks) => ({ report: proposal(checks, []) }));
  const world = await createWorld({ scenario: [{ job: "find-commands", steps }, greets] });
  await world.repo({
    files: {
      ...files,
      Makefile: "GO ?= go\nunit:\n\tcd examples && $(GO) test .\n",
      "examples/unformatted/a_test.go": 'package a\n\nimport "testing"\n\nfunc TestA(t *testing.T){\n}\n',
    },
  });

  const run = await world.run({ noPlan: true });

  expect(await refusalsIn(world, run)).toEqual([expect.stringContaining(`\`${idle}\` still passes`)]);
  expect(run.repos).toMatchObject([{ checks: runs }]);
});
