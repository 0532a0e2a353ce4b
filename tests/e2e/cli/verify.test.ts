import { expect, test } from "vitest";
import { createWorld } from "../../support/world.ts";

/** The reporter is named, since the default for a pipe is TAP only up to Node 22. */
const PROOF = { command: "node --test --test-reporter=tap test/greet.test.js", files: ["test/greet.test.js"] };

const files = {
  "package.json": '{ "type": "module" }\n',
  "src/greet.js": 'export function greet() {\n  return "Hello";\n}\n',
};

const change = {
  "src/greet.js": 'export function greet(name) {\n  return "Hello, " + name;\n}\n',
  "test/greet.test.js": `import assert from "node:assert/strict";
import { test } from "node:test";
import { greet } from "../src/greet.js";

test("greets by name", () => {
  assert.equal(process.env.GREETING_BROKEN, undefined);
  assert.equal(greet("Ada"), "Hello, Ada");
});
`,
};

const reviews = (findings = []) => ({
  job: "review",
  report: {
    summary: "It greets.",
    findings,
    verdicts: {
      $each: "commitments",
      commitmentId: "{{item.id}}",
      verdict: "satisfied",
      evidence: [{ kind: "proof", ...PROOF }],
    },
  },
});

const builds = {
  job: "build",
  steps: [{ write: change }],
  report: { summary: "Greets by name.", proofs: [{ commitmentId: "main", ...PROOF }] },
};

const proved =
  /^1 of 1 commitment met: 1 proved\n+\[✓\] proved: .*\n +Observed \$ node --test --test-reporter=tap test\/greet.test.js\n +fails without the change\n +│ not ok 1 - greets by name\n(.*\n)+ +passes with the change\n +│ ok 1 - greets by name/m;

const buildingOrDelivering = /\] (Build|PR|Branch)|^(Delivers|Level|Branch) |Phase |--from/m;

test("verify runs the recorded proofs again with no agent, in the shell's environment", async () => {
  const world = await createWorld({ scenario: [builds, reviews()] });
  await world.repo({ files });
  const built = await world.detritus(["run", "Greet by name", "--no-plan", "--deliver", "branch"]);
  const [{ id }] = (await world.detritus(["list", "--json"])).json;
  const agents = world.agents().length;

  expect(built).toMatchObject({ code: 0, stdout: expect.stringMatching(proved) });
  expect((await world.detritus(["status", id])).stdout).toMatch(proved);

  const again = await world.detritus(["verify", id]);
  expect(again).toMatchObject({ code: 0, stderr: "", stdout: expect.stringMatching(proved) });
  expect(again.stdout).toContain(`[✓] Verify the proofs of ${id}`);
  expect(again.stdout).not.toMatch(buildingOrDelivering);

  const broken = await world.detritus(["verify", id, "--json"], { env: { GREETING_BROKEN: "yes" } });
  expect(broken).toMatchObject({ code: 4, json: { status: "partial", verifies: { id }, branches: [] } });
  expect(broken.stderr).toMatch(/\[!\] unproved: .*fails with the change.*\nReason /s);
  expect(world.agents()).toHaveLength(agents);
});

test("verify --pr judges someone's pull request, shows the findings, and changes nothing", async () => {
  const finding = { severity: "blocker", file: "src/greet.js", line: 2, issue: "No name gives undefined." };
  const world = await createWorld({ github: true, scenario: [reviews([finding])] });
  const { remote, path } = await world.repo({ files });
  await remote.commit(change, { branch: "greet" });
  const pull = await remote.openPull({ title: "Greet", head: "greet", base: "main" });
  const before = JSON.stringify(remote.pulls);

  const { code, stdout } = await world.detritus(["verify", "--pr", `${pull.number}`, "Greet by name", "--repo", path]);

  expect(code, stdout).toBe(4);
  expect(stdout).toMatch(proved);
  expect(stdout).toContain("    Claimed  blocker in src/greet.js:2: No name gives undefined.");
  expect(stdout).not.toMatch(buildingOrDelivering);
  expect(JSON.stringify(remote.pulls)).toBe(before);
});

test("verify refuses bad input, and creates nothing", async () => {
  const world = await createWorld();
  await world.repo();
  const cases = [
    [[], "say what to verify"],
    [["Greet by name"], "Text needs --pr"],
    [["r-abc", "--repo", "."], "--repo needs --pr"],
    [["--pr", "none"], "--pr"],
    [["--pr", "1", "Greet", "--file", "-"], "not both"],
    [["r-nothing"], "r-nothing"],
  ];
  for (const [args, message] of cases) {
    expect(await world.detritus(["verify", ...args])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect((await world.detritus(["list", "--json"])).json).toEqual([]);
});
