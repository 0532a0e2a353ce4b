import { existsSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { breaks, buildsItsFile, delivered, jobsOf, plans, statesOf, task } from "../runs/scenario.ts";
import { upgrade } from "../user-actions.ts";

const env = { CANDYLAND_AGENT_ATTEMPTS: "1" };
const decide = (world, { id }, choice) => world.sidecar.post(`/api/runs/${id}/decide`, choice);

test("a failed task is rolled back and waits for the user while others go on; skip blocks what needs it", async () => {
  const world = await createWorld({
    env,
    scenario: [
      plans(task("a"), task("b"), task("c", { deps: ["b"] })),
      breaks("b"),
      { job: "build", steps: [{ waitFor: "go" }, ...buildsItsFile.steps] },
    ],
  });
  const repo = await world.repo();

  const held = await world.run({ attended: true });
  expect(held).toMatchObject({
    status: "needs-decision",
    checkpoints: [{ taskId: "b", failure: expect.stringContaining("test ! -e broken") }],
  });
  expect(existsSync(join(held.checkpoints[0].worktree, "broken"))).toBe(false);

  await world.sidecar.restart();
  world.release("go");
  await world.sidecar.waitForEvent(held.id, ({ taskId, data }) => taskId === "a" && data.state === "done");
  expect(await world.sidecar.record(held.id)).toMatchObject({ status: "needs-decision" });

  await decide(world, held, { action: "skip" });
  const ended = await world.sidecar.waitForStatus(held.id, "partial");
  expect(statesOf(ended)).toEqual({ a: "done", b: "skipped", c: "blocked" });
  expect(await delivered(repo, ended)).toEqual(["a.txt"]);
  expect(jobsOf(world)).not.toContain("decide");
  expect((await world.sidecar.request("POST", `/api/runs/${held.id}/decide`, { action: "retry" })).status).toBe(409);
});

test("retry has the failure in its brief, edit a new goal, and abort keeps what the user edits", async () => {
  const world = await createWorld({ env, scenario: [{ ...breaks("main"), times: 3 }, buildsItsFile] });
  const repo = await world.repo();
  const { sidecar } = world;
  const held = await world.run({ attended: true, noPlan: true, maxTurns: 4 });

  expect(await decide(world, held, { action: "retry" })).toMatchObject({ status: "running", checkpoints: [] });
  await sidecar.waitForStatus(held.id, "needs-decision");
  await decide(world, held, { action: "edit", goal: "Do less" });
  const [{ worktree }] = (await sidecar.waitForStatus(held.id, "needs-decision")).checkpoints;
  expect(await decide(world, held, { action: "abort" })).toMatchObject({
    status: "paused",
    reason: { message: expect.stringContaining(worktree) },
  });
  writeFileSync(join(worktree, "mine.txt"), "mine\n");
  await sidecar.restart();
  await sidecar.control(held.id, "resume");

  expect(await delivered(repo, await sidecar.waitForStatus(held.id, "done"))).toEqual(["main.txt", "mine.txt"]);
  const [first, retried, edited] = world.agents({ job: "build" });
  expect(first.maxTurns).toBe(7);
  expect(retried.brief).toMatchObject({
    attempt: 1,
    feedback: expect.arrayContaining([expect.stringContaining("test ! -e broken")]),
  });
  expect(edited.brief.task).toMatchObject({ title: "Do less", instruction: "Do less" });
  expect(world.agents({ job: "review" })[0].brief.diffs[0].patch).toContain("+mine");
});

test("the planner gets research before it plans, and a research task's answer reaches what depends on it", async () => {
  const world = await createWorld({
    scenario: [
      { job: "plan", times: 1, report: { summary: "Asking.", tasks: [], research: ["Which library?"] } },
      plans(task("look", { kind: "research", files: [] }), task("a", { deps: ["look"] })),
      { job: "research", report: { summary: "Answer to {{instruction}}" } },
      buildsItsFile,
    ],
  });
  await world.repo();

  const run = await world.run({ attended: true, maxTurns: 4 });

  expect(statesOf(run)).toEqual({ look: "done", a: "done" });
  expect(world.agents({ job: "plan" })[1]).toMatchObject({
    resumed: true,
    brief: { turnBudget: 4, feedback: [expect.stringContaining("Answer to Which library?")] },
  });
  expect(world.agents({ job: "build" })[0].brief.feedback).toEqual([
    expect.stringContaining("Answer to Write look.txt"),
  ]);
  expect(world.agents({ job: "research" })[0].access).toBe("browse");
});

test("a run that waits for a decision across an upgrade tries the task again, and at L2 still waits for approval", async () => {
  const world = await createWorld({ env, scenario: [{ ...breaks("main"), times: 1 }, buildsItsFile] });
  const repo = await world.repo();
  const { sidecar } = world;
  const { id, status } = await world.run({ attended: true, noPlan: true, autonomyLevel: "L2" });
  expect(status).toBe("needs-decision");

  await upgrade(world);
  expect(await sidecar.waitForStatus(id, "needs-approval")).toMatchObject({ checkpoints: [], branches: [] });
  await upgrade(world);
  await sidecar.control(id, "approve");

  expect(await delivered(repo, await sidecar.waitForStatus(id, "done"))).toEqual(["main.txt"]);
  const approvals = (await sidecar.events(id)).filter(({ kind }) => kind === "work.approved");
  expect(approvals).toMatchObject([{ data: { by: { user: userInfo().username, via: "token" } } }]);
});
