import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { breaks, buildsItsFile, decides, delivered, jobsOf, plans, statesOf, task } from "./scenario.ts";

test("tasks run side by side, and one that depends on both starts with their work", async () => {
  const meet = (own, other) => ({
    job: "build",
    when: { task: own },
    steps: [{ bash: `touch {{signals}}/${own}` }, { waitFor: other }, { write: { [`${own}.txt`]: own } }],
  });
  const world = await createWorld({
    scenario: [
      plans(task("a"), task("b"), task("c", { deps: ["a", "b"], verify: ["grep -q ab c.txt"] })),
      meet("a", "b"),
      meet("b", "a"),
      { job: "build", steps: [{ bash: "cat a.txt b.txt > c.txt" }] },
    ],
  });
  const repo = await world.repo();

  const run = await world.run();

  expect(run).toMatchObject({ status: "done", reason: null, phase: "PR" });
  expect(await delivered(repo, run)).toEqual(["a.txt", "b.txt", "c.txt"]);
  const phases = (await world.sidecar.events(run.id)).filter(({ kind }) => kind === "run.phase");
  expect(phases.map(({ data }) => data.phase)).toEqual(["Integrate", "Review", "PR"]);
});

test("a red check goes to a debugger with its output", async () => {
  const world = await createWorld({ scenario: [breaks("main"), { job: "repair", steps: [{ bash: "rm broken" }] }] });
  const repo = await world.repo();

  const run = await world.run({ noPlan: true, verify: ["test ! -e broken || { echo it-is-broken; false; }"] });

  expect(jobsOf(world)).toEqual(["build", "repair", "review"]);
  expect(world.agents({ job: "repair" })[0].brief.feedback.join()).toContain("\nit-is-broken");
  expect(await delivered(repo, run)).toEqual(["main.txt"]);
});

test("an agent that runs out of turns is continued only if it made progress", async () => {
  const world = await createWorld({
    scenario: [
      { job: "build", when: { attempt: 1 }, steps: [{ fault: "max-turns" }] },
      { job: "build", when: { attempt: 2 }, steps: [{ write: { "half.txt": "" } }, { fault: "max-turns" }] },
      buildsItsFile,
    ],
  });
  const repo = await world.repo();

  const run = await world.run({ noPlan: true });

  const [first, second, third] = world.agents({ job: "build" });
  expect(second.sessionId).not.toBe(first.sessionId);
  expect(third).toMatchObject({ attempt: 3, resumed: true, sessionId: second.sessionId });
  expect(await delivered(repo, run)).toEqual(["half.txt", "main.txt"]);
});

test("a task that stays red is rolled back and left out, while its sibling ships", async () => {
  const world = await createWorld({
    github: true,
    scenario: [plans(task("a"), task("b"), task("c", { deps: ["b"] })), breaks("b"), buildsItsFile, { job: "repair" }],
  });
  const repo = await world.repo();

  const run = await world.run();

  expect(run).toMatchObject({ status: "partial", reason: { code: "tasks-left-out" } });
  expect(statesOf(run)).toEqual({ a: "done", b: "failed", c: "blocked" });
  expect(run.tasks[1].savedRef).toMatch(/^refs\/candyland\/r-\w+\/task-b\//);
  expect(world.agents({ job: "decide" })[0].brief.question).toContain(run.tasks[1].savedRef);
  const [pull] = repo.remote.pulls;
  expect(Object.keys(await repo.remote.files(pull.head))).toEqual([".candyland.json", "README.md", "a.txt"]);
  expect(pull.body).toMatch(/\*\*Partial:\*\*[\s\S]*Task b \(Write b\) failed/);
});

test("a re-plan keeps finished tasks, refuses to plan them again, and builds on them", async () => {
  const replan = (...tasks) => ({ report: { summary: "Again.", tasks } });
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      { ...plans(task("a"), task("b")), times: 1 },
      { job: "plan", steps: [replan(task("a")), replan(task("b2"))] },
      breaks("b"),
      { job: "build", when: { task: "b2" }, steps: [{ bash: "cp a.txt b2.txt" }] },
      buildsItsFile,
      decides("replan", "Split it."),
    ],
  });
  const repo = await world.repo();

  const run = await world.run();

  expect(run.status).toBe("done");
  expect(statesOf(run)).toEqual({ a: "done", b2: "done" });
  expect(world.agents({ task: "a" })).toHaveLength(1);
  const { brief } = world.agents({ job: "plan" })[1];
  expect(brief.completed).toMatchObject([{ id: "a" }]);
  expect(brief.feedback.join()).toContain("Split it.");
  expect((await world.sidecar.waitForEvent(run.id, "agent.report-refused")).data.why).toContain(
    "a is already completed",
  );
  expect(await delivered(repo, run)).toEqual(["a.txt", "b2.txt"]);
});

test("a tech lead that keeps answering or re-planning cannot keep a run going for ever", async () => {
  for (const action of ["answer", "replan"]) {
    const world = await createWorld({
      env: { CANDYLAND_AGENT_ATTEMPTS: "1", CANDYLAND_REPLAN_ATTEMPTS: "1" },
      scenario: [breaks("main"), decides(action)],
    });
    await world.repo();

    expect(await world.run()).toMatchObject({ status: "failed", branches: [] });
    expect(world.agents({ job: "build" })).toHaveLength(2);
  }
});

test("a coder's question is answered by the tech lead, at no cost in attempts", async () => {
  const world = await createWorld({
    scenario: [
      { ...buildsItsFile, when: { feedback: "Use tabs." } },
      { job: "build", steps: [{ escalate: { kind: "technical", question: "Tabs or spaces?" } }] },
      decides("answer", "Use tabs."),
    ],
  });
  await world.repo();

  expect(await world.run({ noPlan: true })).toMatchObject({ status: "done" });
  expect(world.agents({ job: "decide" })[0].brief.question).toContain("Tabs or spaces?");
  expect(world.agents({ job: "build" })[1]).toMatchObject({ attempt: 1, resumed: true });
});

test("a lead's action that was not offered is refused, with those that are", async () => {
  const reports = (action, text) => ({ report: { action, text } });
  const world = await createWorld({
    scenario: [
      { ...buildsItsFile, when: { feedback: "Use tabs." } },
      { job: "build", steps: [{ escalate: { kind: "technical", question: "Tabs or spaces?" } }] },
      { job: "decide", steps: [reports("answer", "Use tabs.")], when: { attempt: 2 } },
      { job: "decide", steps: [reports("escalate", "Ask the user.")] },
    ],
  });
  await world.repo();

  const { id, status } = await world.run({ noPlan: true });

  expect(status).toBe("done");
  expect((await refusalsIn(world, { id }))[0]).toMatch(/^escalate is not open to you here.*\n- answer: /);
});

test("a hard blocker waits for siblings, blocks with its remedy, and is tried again on resume", async () => {
  const world = await createWorld({
    scenario: [
      plans(task("a"), task("b")),
      {
        job: "build",
        when: { task: "b" },
        times: 1,
        steps: [{ escalate: { kind: "technical", question: "No VPN." } }],
      },
      buildsItsFile,
      decides("hard-blocker", "Connect the VPN."),
    ],
  });
  await world.repo();

  const blocked = await world.run();
  expect(blocked).toMatchObject({ status: "blocked", reason: { code: "hard-blocker", message: "Connect the VPN." } });
  expect(statesOf(blocked)).toEqual({ a: "done", b: "blocked" });

  await world.sidecar.control(blocked.id, "resume");
  expect(statesOf(await world.sidecar.waitForStatus(blocked.id, "done"))).toEqual({ a: "done", b: "done" });
  expect(world.agents({ task: "a" })).toHaveLength(1);
});

test("a plan with no tasks ends as no-change, and at L1 the plan is the report", async () => {
  const world = await createWorld({ scenario: [{ ...plans(), times: 1 }, plans(task("a"))] });
  await world.repo();

  expect(await world.run()).toMatchObject({ status: "no-change", branches: [] });
  expect(await world.run({ autonomyLevel: "L1" })).toMatchObject({
    status: "done",
    branches: [],
    summary: expect.stringContaining("1. Write a"),
  });
  expect(jobsOf(world)).toEqual(["plan", "plan"]);
});

test("a hard blocker keeps the coder's edits for the resume", async () => {
  const world = await createWorld({
    scenario: [
      { ...buildsItsFile, when: { feedback: "Connect the VPN." } },
      {
        job: "build",
        steps: [{ write: { "half.txt": "" } }, { escalate: { kind: "technical", question: "No VPN." } }],
      },
      decides("hard-blocker", "Connect the VPN."),
    ],
  });
  const repo = await world.repo();
  const { id } = await world.run({ noPlan: true });

  await world.sidecar.control(id, "resume");

  expect(await delivered(repo, await world.sidecar.waitForStatus(id, "done"))).toEqual(["half.txt", "main.txt"]);
});

test("a dropped task stays on the record when another is planned again", async () => {
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [
      { ...plans(task("x"), task("y")), times: 1 },
      plans(task("z")),
      breaks("x"),
      breaks("y"),
      buildsItsFile,
      { ...decides("replan"), when: { question: "Task y" } },
    ],
  });
  await world.repo();

  const run = await world.run();

  expect(run.status).toBe("partial");
  expect(statesOf(run)).toEqual({ x: "failed", z: "done" });
});

test("work that the tech lead wanted and could not plan makes the run partial", async () => {
  const proposes = {
    job: "build",
    steps: [{ call: "graph_propose", with: { mutation: "Add a migration" } }, ...buildsItsFile.steps],
  };
  const world = await createWorld({
    env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
    scenario: [proposes, decides("replan"), { job: "plan", report: false }],
  });
  await world.repo();

  expect(await world.run({ noPlan: true })).toMatchObject({
    status: "partial",
    reason: { message: expect.stringContaining("Add a migration") },
  });
});
