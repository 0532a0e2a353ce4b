import { writeFiles } from "@candyland/replay";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { agentRecords, eventsOf, greet } from "../agents/scenario.ts";

const ONE_ATTEMPT = { CANDYLAND_AGENT_ATTEMPTS: "1" };
const WITH_FALLBACK = { ...ONE_ATTEMPT, CANDYLAND_FALLBACK_RUNTIME: "codex", CANDYLAND_FALLBACK_MODEL: "gpt" };
const limit = (resetsInSeconds = 3600) => ({ fault: "usage-limit", resetsInSeconds, times: 1 });
const onFallback = (...steps) => ({ job: "build", when: { feedback: "Another agent began this job" }, steps });
const runtimesOf = async (world, { id }) => (await agentRecords(world, id)).map(({ runtime }) => runtime);

test("a usage limit holds neither another runtime nor another account", async () => {
  const world = await createWorld({ env: ONE_ATTEMPT, scenario: [{ job: "build", steps: [limit(), greet] }] });
  await world.repo();
  const held = await world.launch({ noPlan: true });
  const { reason } = await world.sidecar.waitForStatus(held.id, "waiting");

  expect(reason.message).toContain("The usage limit is reached on claude");
  for (const other of [{ runtime: "codex" }, { env: { SCRIPTED_ACCOUNT: "work" } }])
    expect(await world.run({ noPlan: true, ...other })).toMatchObject({ status: "done" });
  expect(await world.sidecar.get(`/api/runs/${held.id}`)).toMatchObject({ status: "waiting" });
});

test("the job goes on with the fallback from its edits, in the same attempt, and the next is back after the reset", async () => {
  const scenario = [
    onFallback({ bash: "cp hello.txt copy.txt" }, { waitFor: "reset" }),
    { job: "build", steps: [greet, limit(2)] },
  ];
  const world = await createWorld({ env: WITH_FALLBACK, scenario });
  const repo = await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "reset" });
  const reset = Date.now() + 3000;

  // A restart after the reset leaves the agent with its conversation.
  await until("the reset", () => Date.now() > reset);
  await world.sidecar.restart();
  world.release("reset");
  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(run.status).toBe("done");
  expect(await repo.git("show", `${run.branches[0].name}:copy.txt`)).toContain("hi");
  expect(await agentRecords(world, id)).toMatchObject([
    { role: "coder", attempt: 1, runtime: "codex", model: "gpt", earlierRuntimes: [{ runtime: "claude" }] },
    { role: "reviewer", runtime: "claude", earlierRuntimes: [] },
  ]);
  expect(world.agents({ job: "build" }).map(({ resumed }) => resumed)).toEqual([false, false, true]);
  expect((await eventsOf(world, id, "work.status")).map(({ to }) => to)).not.toContain("waiting");
});

test("while the limit lasts, new jobs start on the fallback", async () => {
  const world = await createWorld({
    env: WITH_FALLBACK,
    scenario: [
      { job: "plan", steps: [limit()] },
      { job: "build", steps: [greet] },
    ],
  });
  await world.repo();

  const run = await world.run();

  expect(run.status).toBe("done");
  expect(await runtimesOf(world, run)).toEqual(["codex", "codex", "codex"]);
});

test("an outage sends nothing to the fallback", async () => {
  const scenario = [{ job: "build", steps: [greet, { fault: "outage", times: 1 }] }];
  const world = await createWorld({ env: { ...WITH_FALLBACK, CANDYLAND_BACKOFF_MS: "200" }, scenario });
  await world.repo();

  expect(await runtimesOf(world, await world.run({ noPlan: true }))).toEqual(["claude", "claude"]);
});

test.each([
  ["is at its own limit", limit(), []],
  ["has no credit", { fault: "no-credit", times: 1 }, [expect.stringContaining("The fallback could not be used")]],
])("if the fallback %s, the job waits for the first reset", async (_, fault, notices) => {
  const scenario = [onFallback(fault), { job: "build", steps: [greet, limit(3)] }];
  const world = await createWorld({ env: WITH_FALLBACK, scenario });
  await world.repo();

  const run = await world.run({ noPlan: true });

  expect(run.status).toBe("done");
  expect(run.notices.filter((notice) => notice.includes("could not be used"))).toEqual(notices);
  expect(await runtimesOf(world, run)).toEqual(["claude", "claude"]);
});

test("a dollar cap blocks on tokens of unknown price, until the settings give one", async () => {
  const world = await createWorld({ env: ONE_ATTEMPT, scenario: [{ job: "build", steps: [greet] }] });
  await world.repo();
  expect(await world.run({ noPlan: true, model: "unpriced" })).toMatchObject({ status: "done" });

  const { id, ...blocked } = await world.run({ noPlan: true, model: "unpriced", costCap: 5 });

  const reason = { code: "unknown-price", message: expect.stringContaining('"rates": {"unpriced":') };
  expect(blocked).toMatchObject({ status: "blocked", reason });
  writeFiles(world.env.CANDYLAND_HOME, { "config.json": '{"rates": {"unpriced": {"input": 1, "output": 5}}}' });
  await world.sidecar.control(id, "resume");
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
});

test("a resume gives waiting work a fallback, unless that is unknown", async () => {
  const scenario = [onFallback(), { job: "build", steps: [greet, { ...limit(), times: 2 }] }];
  const world = await createWorld({ env: ONE_ATTEMPT, scenario });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.sidecar.waitForStatus(id, "waiting");
  const resumeWith = (name) => world.detritus(["resume", id], { env: { CANDYLAND_FALLBACK_RUNTIME: name } });

  expect((await resumeWith("gemini")).stderr).toContain("no runtime named gemini");
  expect((await resumeWith("codex")).stdout).toContain("The fallback is now codex.");

  expect(await runtimesOf(world, await world.sidecar.waitForStatus(id, "done"))).toEqual(["codex", "codex"]);
});
