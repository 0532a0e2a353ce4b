import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { add, addsNumbers, givesUp, libOf, project, proof, strengthsOf, testOf, writes } from "../proofs/scenario.ts";
import { jobsOf, plansAndBuilds } from "../runs/scenario.ts";
import { builds, discovers, finding, ledgerOf, quest, steers } from "./scenario.ts";

const smallRuns = { $each: "findings", keys: ["{{item.key}}"], small: true };
const accepts = (key) => ({ key, decision: "accept", reason: "Real." });

test("a quest that finds and fixes one small thing takes five agents, and keeps its charter and its triage", async () => {
  const world = await createWorld({
    scenario: [discovers(1, finding("a")), steers({ decisions: [accepts("a")], runs: smallRuns }), builds("a")],
  });
  await world.repo();

  const ended = await quest(world);

  expect(ended).toMatchObject({ status: "done", charter: {}, ticks: [{ decisions: [accepts("a")] }] });
  expect(jobsOf(world)).toEqual(["refine", "discover", "steer", "build", "review"]);
  expect(new Set(world.agents().map(({ sessionId }) => sessionId)).size).toBe(5);
});

test("a list takes one lead and two agents for each small task, and a large task still gets its plan", async () => {
  const runs = [{ keys: ["task-1"], small: true }, { keys: ["task-2"], small: true }, { keys: ["task-3"] }];
  const world = await createWorld({
    scenario: [steers({ runs, parallel: false }), builds("a"), builds("b"), builds("c")],
  });
  await world.repo();

  const ended = await quest(world, { tasks: "- Fix a\n- Fix b\n- Fix c\n", safety: "Never touch billing" });

  expect(ended).toMatchObject({
    status: "done",
    findings: { delivered: 3 },
    charter: { safety: "Never touch billing" },
  });
  expect(jobsOf(world)).toEqual(["steer", "build", "review", "build", "review", "plan", "build", "review"]);
  expect(world.agents({ job: "steer" })[0].brief.toTriage).toEqual([]);
  expect((await ledgerOf(world, ended))["task-1"]).toMatchObject({ decision: "accept", reason: "It is on your list." });
});

test("the pull request of a listed task shows the whole task, and its reviewer is to compare it with the commitments", async () => {
  const commitments = [{ id: "c1", statement: "a is there", kind: "text" }];
  const runs = [
    { keys: ["task-1"], small: true, commitments },
    { keys: ["task-2"], small: true },
  ];
  const world = await createWorld({
    github: true,
    scenario: [steers({ runs, parallel: false }), builds("a"), builds("b")],
  });
  const repo = await world.repo();

  await quest(world, { tasks: "- Fix a\n  and say so in the manual\n- Fix b\n" });

  const [first, second] = repo.remote.pulls.map(({ body }) => body);
  expect(first).toMatch(/From the list:\s+`+\w*\s+Fix a\s+and say so in the manual/);
  expect(second).not.toContain("say so in the manual");
  const { brief } = world.agents({ job: "review" })[0];
  expect(brief).toMatchObject({ unquoted: [], attention: [expect.stringContaining("A lead wrote the commitments")] });
});

test("a list of one task takes no lead", async () => {
  const world = await createWorld({ scenario: [plansAndBuilds([{ write: { "a.txt": "a\n" } }])] });
  await world.repo();

  expect(await quest(world, { tasks: "- Fix a\n" })).toMatchObject({ status: "done", findings: { delivered: 1 } });
  expect(jobsOf(world)).toEqual(["plan", "review"]);
});

test("a small task in one of several repos takes two agents once the lead has named its repo", async () => {
  const runs = [
    { keys: ["task-1"], small: true, repo: "web" },
    { keys: ["task-2"], small: true, repo: "api" },
  ];
  const world = await createWorld({ scenario: [steers({ runs, parallel: false }), builds("a"), builds("b")] });
  for (const name of ["api", "web"]) await world.repo({ name });

  const ended = await quest(world, { tasks: "- Fix a\n- Fix b\n" });

  expect(ended.status).toBe("done");
  expect(await Promise.all(ended.runs.map(({ id }) => world.sidecar.record(id)))).toMatchObject([
    { branches: [{ repo: "web" }] },
    { branches: [{ repo: "api" }] },
  ]);
  expect(jobsOf(world)).toEqual(["steer", "build", "review", "build", "review"]);
});

test("at L1 the lead gives its opinion of a list, and nothing is built", async () => {
  const decisions = [{ key: "task-1", decision: "skip", reason: "It is done already." }];
  const world = await createWorld({ scenario: [steers({ decisions, runs: [] })] });
  await world.repo();

  expect(await quest(world, { tasks: "- Fix a\n", autonomyLevel: "L1" })).toMatchObject({
    ticks: [{ decisions }],
    runs: [],
  });
  expect(jobsOf(world)).toEqual(["steer"]);
});

test("the lead must decide on each new finding, and can launch none that it turned down", async () => {
  const skips = { key: "b", decision: "skip", reason: "Not real." };
  const reports = [
    { decisions: [skips], runs: [{ keys: ["a"] }] },
    { decisions: [accepts("a"), skips], runs: [{ keys: ["a", "b"] }] },
    { decisions: [accepts("a"), skips], runs: [{ keys: ["a"] }] },
  ];
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a"), finding("b")),
      { job: "steer", steps: reports.map((report) => ({ report: steers(report).report })) },
      builds("a"),
    ],
  });
  await world.repo();

  const ended = await quest(world);

  expect(ended).toMatchObject({ status: "done", findings: { delivered: 1, skipped: 1 } });
  expect(await refusalsIn(world, ended)).toEqual([
    expect.stringContaining("a has no decision"),
    expect.stringContaining("b is not accepted"),
  ]);
});

test("a small run that fails is tried again with a planner", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REPLAN_ATTEMPTS: "0" },
    scenario: [
      discovers(1, finding("a")),
      steers({ runs: smallRuns }),
      { ...builds("a", { write: { broken: "" } }), times: 1 },
      builds("a"),
    ],
  });
  await world.repo();

  expect(await quest(world)).toMatchObject({ status: "done", runs: [{ status: "failed" }, { status: "done" }] });
  expect(jobsOf(world).slice(-3)).toEqual(["plan", "build", "review"]);
  expect(world.agents({ job: "plan" })).toHaveLength(1);
});

async function smallRunOf(more, build) {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a"), finding("b")),
      steers({ runs: [{ keys: ["a", "b"], small: true, ...more }] }),
      build,
      givesUp,
    ],
  });
  await world.repo({ files: { ...project, "src/lib.js": `${libOf(add)}function unused() {}\n` } });
  return world.sidecar.record((await quest(world)).runs[0].id);
}

test("each finding of a small run needs its own proof", async () => {
  const files = { "src/lib.js": libOf(addsNumbers), "test/c1.js": testOf('assert.equal(lib.add("1", 2), 3);') };

  const run = await smallRunOf({}, writes(files, [proof("c1")]));

  expect(run).toMatchObject({ status: "partial", reason: { code: "unproved" } });
  expect(strengthsOf(run)).toEqual({ c1: "satisfied proved", c2: "unverified none" });
});

test("a small run is held to the kinds of its lead's commitments", async () => {
  const commitments = [{ id: "same", statement: "add works as before", kind: "preserve" }];

  const run = await smallRunOf({ commitments }, writes({ "src/lib.js": libOf(add) }));

  expect(run.status).toBe("done");
  expect(strengthsOf(run)).toEqual({ same: "satisfied held" });
});
