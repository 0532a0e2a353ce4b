import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { eventsOf, greet } from "../agents/scenario.ts";
import { commits, proof, reviews, runOn, satisfied, strengthsOf, withDouble } from "../proofs/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { counter, proposes, settings, UNKNOWN_REPO } from "../trial/scenario.ts";
import { controlAndWait, upgrade } from "../user-actions.ts";
import { buildsItsFile, decides, delivered, jobsOf, plans, plansAndBuilds, task } from "./scenario.ts";

const withBroken = { write: { "hello.txt": "hi\n", broken: "" } };
const { report: builtReport } = plansAndBuilds([]);

async function worldWith(scenario, { env = {}, files = {} } = {}) {
  const world = await createWorld({ scenario, env });
  return { world, repo: await world.repo({ files }) };
}

const agentCount = (world) => new Set(world.agents().map(({ agentId }) => agentId)).size;

async function retryAndFinish(world, { id }) {
  world.setScenario([plansAndBuilds([{ write: { "rest.txt": "rest\n" } }])]);
  return controlAndWait(world, id, "retry");
}

test("a small fix is planned, built, proved and reviewed by two agents", async () => {
  const report = {
    summary: "The plan.",
    commitments: [commits("double")],
    tasks: [task("double", { files: ["src/lib.js", "test/double.js"] })],
    built: { summary: "Added it.", commitMessage: "Add double\n\nCallers need it.", proofs: [proof("double")] },
  };
  const { world, repo, run } = await runOn([plansAndBuilds([{ write: withDouble }], { report })], { github: true });

  expect(run).toMatchObject({
    status: "done",
    tasks: [{ id: "main", title: "Write double", state: "done", attempt: 1, note: "Added it." }],
    builtBy: [{ runtime: "claude" }],
    reviewedBy: [{ runtime: "claude" }],
  });
  expect(jobsOf(world)).toEqual(["plan", "review"]);
  expect(strengthsOf(run)).toEqual({ double: "satisfied proved" });
  const [{ head, body }] = repo.remote.pulls;
  expect(await repo.remote.git("log", "-1", "--format=%B", head)).toContain("Add double\n\nCallers need it.");
  expect(body).toContain("Built by claude");

  const { items: agents } = await world.sidecar.get(`/api/work/${run.id}/agents`);
  expect(agents).toMatchObject([{ role: "tech-lead", taskId: "main", result: "passed" }, { role: "reviewer" }]);
  const trace = (await world.sidecar.get(`/api/work/${run.id}/trace`)).trim().split("\n").map(JSON.parse);
  expect(trace.find(({ type }) => type === "task").ownerAgentId).toBe(agents[0].id);
  for (const flags of [[], ["--follow"]]) {
    const { stdout } = await world.detritus(["logs", run.id, "--task", "main", ...flags]);
    expect(stdout).toContain("The tech-lead starts");
    expect(stdout).not.toContain("The reviewer starts");
  }

  const [{ brief }] = world.agents({ job: "review" });
  expect(brief.unquoted.join()).toMatch(/Add half.*README/);
  expect(brief.attention.join()).toContain("One agent wrote both");
  expect(brief.claims).toEqual([{ task: "Write double", summary: "Added it." }]);
});

describe("what the tech lead built is verified as a coder's work is", () => {
  test("a red check goes to a debugger, even if the plan puts the checks off", async () => {
    const report = { ...builtReport, tasks: [task("a", { checkAt: "integration", verify: ["test -e hello.txt"] })] };
    const { world, repo } = await worldWith([
      plansAndBuilds([withBroken, { call: "check" }], { report }),
      { job: "repair", when: { task: "main", attempt: 2 }, steps: [{ bash: "rm broken" }] },
    ]);

    const run = await world.run();

    expect(jobsOf(world)).toEqual(["plan", "repair", "review"]);
    expect(await delivered(repo, run)).toEqual(["hello.txt"]);
    expect(JSON.stringify(await eventsOf(world, run.id, "agent.tool-result"))).toMatch(/status\W+red/);
    expect((await eventsOf(world, run.id, "check.ended")).map(({ command }) => command)).toContain("test -e hello.txt");
    expect(world.agents({ job: "review" })[0].brief.attention.join()).toContain("outside its files: hello.txt");
  });

  test("a build that changed nothing goes to a coder", async () => {
    const { world, repo } = await worldWith([plansAndBuilds([]), buildsItsFile]);

    expect(await delivered(repo, await world.run())).toEqual(["main.txt"]);
    expect(world.agents({ job: "build" })).toMatchObject([
      { brief: { attempt: 2, feedback: [expect.stringContaining("holds no change")] } },
    ]);
  });

  test("a task that fails is rolled back, and a coder starts it afresh", async () => {
    const scenario = [plansAndBuilds([withBroken]), decides("answer"), buildsItsFile];
    const { world, repo } = await worldWith(scenario, { env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });

    expect(await delivered(repo, await world.run())).toEqual(["main.txt"]);
    expect(jobsOf(world)).toEqual(["plan", "decide", "build", "review"]);
  });

  test("behaviour without a proof goes back to be proved", async () => {
    const report = { ...builtReport, commitments: [commits("double")] };
    const { world, run } = await runOn([
      plansAndBuilds([{ write: withDouble }], { report }),
      { job: "fix", report: { summary: "Named it.", proofs: [proof("double")] } },
    ]);

    expect(jobsOf(world)).toEqual(["plan", "fix", "review"]);
    expect(strengthsOf(run)).toEqual({ double: "satisfied proved" });
  });

  test("a report is refused unless it has one task, and proofs of its own commitments", async () => {
    const good = { ...builtReport, commitments: [commits("double", "text")] };
    const bad = [
      { ...good, tasks: [] },
      { ...good, tasks: [task("a"), task("b")] },
      { ...good, tasks: [task("a", { kind: "research" })] },
      { ...good, built: { summary: "Built it.", proofs: [proof("half")] } },
    ];
    const { world, run } = await runOn([
      plansAndBuilds([greet, ...[...bad, good].map((report) => ({ report }))], { report: false }),
    ]);

    const oneTask = { why: expect.stringContaining("exactly one task") };
    const refusals = await eventsOf(world, run.id, "agent.report-refused");
    expect(refusals).toEqual([oneTask, oneTask, oneTask, { why: expect.stringContaining("Use only: double") }]);
    expect(run.status).toBe("done");
  });
});

describe("the tech lead that built a change cannot choose its own evidence", () => {
  const calling = (kind) => ({ ...builtReport, commitments: [commits("double", kind)] });

  test("a change of code is not accepted as text", async () => {
    const proved = { ...calling("behaviour"), built: { summary: "Built it.", proofs: [proof("double")] } };
    const steps = [{ write: withDouble }, { report: calling("text") }, { report: proved }];

    const { world, run } = await runOn([plansAndBuilds(steps, { report: false })]);

    expect(await eventsOf(world, run.id, "agent.report-refused")).toEqual([
      { why: expect.stringContaining("change the program's code") },
    ]);
    expect(strengthsOf(run)).toEqual({ double: "satisfied proved" });
  });

  test.each([
    ["preserve", "satisfied held", undefined],
    ["behaviour", "satisfied proved", undefined],
    ["behaviour", "satisfied proved", "text"],
  ])("the reviewer must name the kind, and with %s the result is %s (first %s)", async (kind, result, first) => {
    const verdicts = [first, kind].map((kind) => ({ ...satisfied("double"), kind }));
    const steps = verdicts.map((verdict) => ({ report: reviews([verdict]).report }));

    const { world, run } = await runOn([
      plansAndBuilds([{ write: withDouble }], { report: calling("preserve") }),
      { job: "review", steps, report: false, times: 1 },
      { job: "fix", report: { summary: "Named it.", proofs: [proof("double")] } },
    ]);

    expect(await eventsOf(world, run.id, "agent.report-refused")).toEqual([
      { why: expect.stringContaining("calls double `preserve`") },
    ]);
    expect(strengthsOf(run)).toEqual({ double: result });
  });
});

test("without `built`, the tech lead's edits are saved to a ref, and neither delivered nor credited", async () => {
  const { world, repo } = await worldWith([{ ...plans(task("main")), steps: [greet] }, buildsItsFile]);

  const run = await world.run();

  expect(await delivered(repo, run)).toEqual(["main.txt"]);
  expect(run.notices).toContainEqual(expect.stringMatching(/edits are not used. They are saved at refs\//));
  const { items } = await world.sidecar.get(`/api/work/${run.id}/agents`);
  expect(items[0]).toMatchObject({ job: "plan", taskId: null, result: null });
  expect(world.agents({ job: "review" })[0].brief.attention).toEqual([]);
});

test.each([
  ["at L1", { autonomyLevel: "L1" }],
  ["in an attended run", { attended: true }],
  ["as a single agent", { role: "planner" }],
  ["if coders have another model", { roles: { coder: { model: "haiku" } } }],
  ["if coders have another runtime", { roles: { coder: { runtime: "codex" } } }],
  ["if coders have fewer turns", { maxTurns: 4 }],
])("the tech lead may not build %s", async (_, input) => {
  const { world } = await worldWith([plansAndBuilds([{ bash: "touch hello.txt" }]), buildsItsFile]);

  const run = await world.run(input);

  expect(run.status).toBe("done");
  expect(world.agents({ job: "plan" })[0].brief.doctrine).not.toContain("core/plan-and-build");
  expect(JSON.stringify(await world.sidecar.get(`/api/work/${run.id}/diff`))).not.toContain("hello.txt");
});

test("the tech lead may not build in a run that can change two repos", async () => {
  const { world } = await worldWith([plans(task("a", { repo: "app" })), buildsItsFile]);
  await world.repo({ name: "lib" });

  expect(await world.run()).toMatchObject({ status: "done" });
  expect(world.agents({ job: "plan" })[0].brief.doctrine).not.toContain("core/plan-and-build");
});

describe("the trial of the base", () => {
  test("blocks a suite that never ends before any agent starts", async () => {
    const world = await createWorld({
      env: { CANDYLAND_CHECK_TIMEOUT_MS: "2000" },
      scenario: [plansAndBuilds([greet])],
    });
    const { command, count } = counter(world);
    await world.repo({ files: settings({ verify: `${command}; sleep 600` }) });

    const { reason } = await world.run();

    expect([reason.code, count(), jobsOf(world)]).toEqual(["check-timeout", 1, []]);
  });

  test("gives the tech lead a worktree that is set up with the commands which it found", async () => {
    const scenario = [
      proposes(["sh tests/run.sh"]),
      plansAndBuilds([{ bash: "test -e prepared && echo hi > hello.txt" }]),
    ];
    const { world, repo } = await worldWith(scenario, { files: UNKNOWN_REPO });

    expect(await delivered(repo, await world.run())).toContain("hello.txt");
    expect(jobsOf(world)).toEqual(["find-commands", "plan", "review"]);
  });
});

describe("a tech lead that is interrupted goes on from its edits", () => {
  const copies = { bash: "cp hello.txt copy.txt" };
  const expectBothFiles = async ({ world, repo }, { id }) =>
    expect(await delivered(repo, await world.sidecar.waitUntilEndedOrHeld(id))).toEqual(["copy.txt", "hello.txt"]);

  test("after the user's words, a restart and an upgrade", async () => {
    const { world, repo } = await worldWith([plansAndBuilds([{ ...greet, times: 1 }, { waitFor: "go" }, copies])]);
    const run = await world.launch();
    await world.waitForAgent({ waitingFor: "go" });

    await world.sidecar.control(run.id, "tell", { text: "Be brief" });
    await world.waitForAgent(({ brief }) => brief.told);
    await world.sidecar.restart();
    await upgrade(world);
    world.release("go");

    await expectBothFiles({ world, repo }, run);
    expect(agentCount(world)).toBe(2);
  });

  test("when it has run out of turns", async () => {
    const steps = [{ ...greet, times: 1 }, { fault: "max-turns", times: 1 }, copies];
    const { world, repo } = await worldWith([plansAndBuilds(steps)]);

    await expectBothFiles({ world, repo }, await world.launch());
    expect(jobsOf(world)).toEqual(["plan", "plan", "review"]);
  });

  test("after research", async () => {
    const asks = { job: "plan", steps: [greet], report: { summary: "Wait.", tasks: [], research: ["Which name?"] } };
    const { world, repo } = await worldWith([plansAndBuilds([copies], { when: { feedback: "Research on" } }), asks]);

    await expectBothFiles({ world, repo }, await world.launch());
    expect(jobsOf(world)).toEqual(["plan", "research", "plan", "review"]);
  });

  test("on the fallback runtime, and both are credited", async () => {
    const limit = { fault: "usage-limit", resetsInSeconds: 3600, times: 1 };
    const scenario = [
      plansAndBuilds([copies], { when: { feedback: "Another agent began this job" } }),
      plansAndBuilds([greet, limit]),
    ];
    const { world, repo } = await worldWith(scenario, { env: { CANDYLAND_FALLBACK_RUNTIME: "codex" } });

    const run = await world.run();

    await expectBothFiles({ world, repo }, run);
    expect(run.builtBy).toMatchObject([{ runtime: "claude" }, { runtime: "codex" }]);
  });

  test("with the answer of its quest's lead", async () => {
    const { world } = await worldWith([
      quests.discovers(1, quests.finding("a")),
      quests.steers(),
      plansAndBuilds([copies], { when: { feedback: "Keep the name." } }),
      { job: "plan", steps: [greet, { escalate: { kind: "definition", question: "Rename it?" } }] },
      decides("answer", "Keep the name."),
    ]);

    expect(await quests.quest(world)).toMatchObject({ status: "done", builtBy: [{ runtime: "claude" }] });
    expect(world.agents({ job: "review" })[0].brief.diffs[0].stat).toMatch(/copy.txt.*hello.txt/s);
    expect(jobsOf(world)).not.toContain("build");
  });
});

test("an upgrade between the plan and its checks does not build the task again", async () => {
  const world = await createWorld({ scenario: [plansAndBuilds([greet])] });
  const [began, go] = ["began", "go"].map((name) => join(world.folder, name));
  const verify = `test ! -e hello.txt || { touch ${began}; until test -e ${go}; do sleep 0.1; done; }`;
  const repo = await world.repo({ files: settings({ verify }) });
  const { id } = await world.launch();
  await until("the check", () => existsSync(began));

  await upgrade(world);
  writeFileSync(go, "");

  expect(await delivered(repo, await world.sidecar.waitForStatus(id, "done"))).toEqual(["hello.txt"]);
  expect(jobsOf(world)).toEqual(["plan", "review"]);
});

describe("edits that were never reported", () => {
  test("can be checked out, and after a stop are in the diff and the retry", async () => {
    const { world, repo } = await worldWith([plansAndBuilds([greet, { waitFor: "never" }])]);
    const run = await world.launch();
    await world.waitForAgent({ waitingFor: "never" });

    const [{ name }] = (await world.sidecar.control(run.id, "checkout")).branches;
    expect(await repo.git("show", `${name}:hello.txt`)).toBe("hi");
    await world.sidecar.control(run.id, "stop");

    expect(await delivered(repo, await retryAndFinish(world, run))).toEqual(["hello.txt", "rest.txt"]);
    expect(JSON.stringify(await world.sidecar.get(`/api/work/${run.id}/diff`))).toContain("hello.txt");
  });

  test("are kept for a retry when a cap ends the tech lead", async () => {
    const spends = { bash: "true", usage: { output: 90_000 } };
    const { world, repo } = await worldWith([plansAndBuilds([greet, spends, { waitFor: "never" }])]);

    const run = await world.run({ tokenCap: 80_000 });

    expect(run).toMatchObject({
      status: "failed",
      reason: { code: "token-cap", message: expect.stringContaining("detritus retry") },
      tasks: [{ id: "main", state: "skipped", savedRef: expect.any(String) }],
    });
    expect(await delivered(repo, await retryAndFinish(world, run))).toEqual(["hello.txt", "rest.txt"]);
  });

  test("lead to a plan for coders once the attempts are used up", async () => {
    const scenario = [
      { ...plans(task("a"), task("b")), when: { feedback: "did not finish" } },
      plansAndBuilds([greet, { fault: "max-turns" }]),
      buildsItsFile,
    ];
    const { world, repo } = await worldWith(scenario, { env: { CANDYLAND_AGENT_ATTEMPTS: "1" } });

    expect(await delivered(repo, await world.run())).toEqual(["a.txt", "b.txt"]);
    const { doctrine, feedback } = world.agents({ job: "plan" })[1].brief;
    expect(doctrine).not.toContain("core/plan-and-build");
    expect(feedback.join()).toContain("git diff HEAD refs/");
  });
});
