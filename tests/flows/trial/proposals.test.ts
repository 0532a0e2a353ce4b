import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { jobsOf } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";
import { greets, proposal, proposes, settings, UNKNOWN_REPO } from "./scenario.ts";

const TESTS = "sh tests/run.sh";
const finders = (world) => world.agents({ job: "find-commands" });
const dryRun = async (world) =>
  (await world.sidecar.post("/api/runs/preview", { prompt: "Greet", folders: [world.checkouts[0].path] })).repos[0];

test("proposed commands are accepted only if they run tests and pass, and later launches need no agent", async () => {
  const refused = [proposal(["echo ok"]), proposal([TESTS], []), proposal([`${TESTS} || true`]), proposal(["ls"])];
  const steps = [...refused, proposal([TESTS])].map((report) => ({ report }));
  const world = await createWorld({ scenario: [{ job: "find-commands", steps }, greets] });
  await world.repo({ files: UNKNOWN_REPO });
  const inForce = { setup: ["touch prepared"], checks: [TESTS], proposed: ["setup", "checks"] };

  const run = await world.run();

  expect(run).toMatchObject({ status: "done", reason: null, repos: [inForce] });
  const whys = ["No check ran a test", "fails on the base", "`|| true`", "`ls` still passes"];
  expect(await refusalsIn(world, run)).toEqual(whys.map((why) => expect.stringContaining(why)));
  expect(finders(world)[0].brief).toMatchObject({ ciFiles: [".github/workflows/ci.yml"], testFiles: ["tests/run.sh"] });

  expect(await dryRun(world)).toMatchObject(inForce);
  expect(await world.run()).toMatchObject({ status: "done", reason: null, repos: [inForce] });
  expect(finders(world)).toHaveLength(1);
});

test("a proposal that only compiles the tests is refused", async () => {
  const [compiles, runs] = [["make tests/all"], ["make tests/all && tests/all"]];
  const steps = [compiles, runs].map((checks) => ({ report: proposal(checks, []) }));
  const world = await createWorld({ scenario: [{ job: "find-commands", steps }, greets] });
  const tests = { "tests/all.c": '#include "all.h"\nint main(void) { return OK; }\n', "tests/all.h": "#define OK 0\n" };
  await world.repo({ files: { ".candyland.json": null, ...tests } });

  const run = await world.run({ noPlan: true });

  expect(await refusalsIn(world, run)).toEqual([expect.stringContaining("`make tests/all` still passes")]);
  expect(run.repos).toMatchObject([{ checks: runs }]);
});

test("a script that may only compile the tests of another compiled language is refused, and its runner is not", async () => {
  const [script, runner] = [["sh compile.sh"], ["./mvnw test"]];
  const steps = [script, runner].map((checks) => ({
    report: proposal(checks, ["cp compile.sh mvnw && chmod +x mvnw"]),
  }));
  const world = await createWorld({ scenario: [{ job: "find-commands", steps }, greets] });
  const files = { "AllTest.java": "package all;\n", "compile.sh": "#!/bin/sh\ngrep -q ^package AllTest.java\n" };
  await world.repo({ files: { ".candyland.json": null, ".gitignore": "/mvnw\n", ...files } });

  const run = await world.run({ noPlan: true });

  expect(await refusalsIn(world, run)).toEqual([expect.stringContaining("name the test runner itself")]);
  expect(run.repos).toMatchObject([{ checks: runner }]);
});

test("proposed commands do not count as testing another language", async () => {
  const build = { job: "build", steps: [{ write: { "App.java": "class {" } }] };
  const world = await createWorld({ env: { CANDYLAND_PROOF: "report" }, scenario: [proposes([TESTS]), build] });
  await world.repo({ files: { ...UNKNOWN_REPO, "tests/a.lua": "" } });

  expect((await world.run({ noPlan: true })).reason.message).toContain("no test ran on App.java");
});

test("remembered commands give way to the user's, and are replaced once they stop working", async () => {
  const world = await createWorld({
    scenario: [{ ...proposes([TESTS]), times: 1 }, proposes(["sh tests/all.sh"]), greets],
  });
  const app = await world.repo({ files: UNKNOWN_REPO });
  await world.run({ noPlan: true });

  await app.write(settings({ verify: "test -e prepared" }));
  expect(await dryRun(world)).toMatchObject({ checks: ["test -e prepared"], proposed: ["setup"] });

  await app.commit({ ".candyland.json": null, "tests/run.sh": null, "tests/all.sh": "test -e prepared\n" });
  expect(await world.run({ noPlan: true })).toMatchObject({ reason: null, repos: [{ checks: ["sh tests/all.sh"] }] });
});

test("remembered commands outlast a set-up that fails for a while", async () => {
  const world = await createWorld();
  const outage = join(world.folder, "outage");
  world.setScenario([{ ...proposes([TESTS], [`test ! -e ${outage} && touch prepared`]), times: 1 }, greets]);
  await world.repo({ files: UNKNOWN_REPO });
  await world.run({ noPlan: true });

  writeFileSync(outage, "");
  const run = await world.run({ noPlan: true });
  expect(run.reason.code).toBe("setup-failed");

  rmSync(outage);
  expect(await controlAndWait(world, run.id, "resume")).toMatchObject({
    status: "done",
    reason: null,
    repos: [{ checks: [TESTS] }],
  });
});

test("the user's set-up is never replaced by a proposed one", async () => {
  const world = await createWorld({ scenario: [proposes([TESTS], ["false"]), greets] });
  await world.repo({ files: { ...UNKNOWN_REPO, ...settings({ setup: "touch prepared" }) } });

  const inForce = { setup: ["touch prepared"], checks: [TESTS], proposed: ["checks"] };
  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done", reason: null, repos: [inForce] });
});

test("no agent is asked where there is nothing to find, nor again until the CI files change", async () => {
  const world = await createWorld({ scenario: [greets] });
  const app = await world.repo({ files: { ".candyland.json": null } });
  await world.run({ noPlan: true });
  expect(jobsOf(world)).toEqual(["build", "review"]);

  await app.commit(UNKNOWN_REPO);
  const run = await world.run({ noPlan: true });
  expect(run.notices).toContainEqual(expect.stringContaining("an agent found no commands"));
  await world.run({ noPlan: true });
  expect(finders(world)).toHaveLength(1);

  await app.commit({ ".github/workflows/ci.yml": "jobs: {}\n" });
  await world.run({ noPlan: true });
  expect(finders(world)).toHaveLength(2);
});

test("a linter from the CI files is no test, so an agent is still asked", async () => {
  const world = await createWorld({ scenario: [proposes([TESTS]), greets] });
  const files = {
    ".github/workflows/ci.yml": "on: push\njobs: { lint: { steps: [{ run: make -s -j2 style }] } }\n",
    Makefile: "style:\n\tvendor/bin/phpcs\n",
    "vendor/bin/phpcs": "#!/bin/sh\n",
  };
  await world.repo({ files: { ...UNKNOWN_REPO, ...files } });

  expect(await world.run({ noPlan: true })).toMatchObject({ reason: null, repos: [{ checks: [TESTS] }] });
});

test("a launch that finds no check does not foretell a result that an agent's commands can still change", async () => {
  const world = await createWorld({ scenario: [proposes(["sh tests/run.sh"]), greets] });
  await world.repo({ files: UNKNOWN_REPO });

  const run = await world.run({ noPlan: true });

  expect(run).toMatchObject({ status: "done", reason: null });
  expect(run.notices).not.toContainEqual(expect.stringContaining("will be unverified"));
});
