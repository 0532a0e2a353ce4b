import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { breaks, buildsItsFile, delivered, finds, jobsOf } from "../runs/scenario.ts";

test("one agent that reads gives its answer, and a reviewer sees what the checkout has committed", async () => {
  const world = await createWorld({ github: true, scenario: [finds("Odd.")] });
  const repo = await world.repo();
  await repo.commit({ "local.txt": "mine\n" });

  expect(await world.run({ role: "researcher" })).toMatchObject({
    status: "done",
    role: "researcher",
    summary: "Read the code.",
  });
  expect(await world.run({ role: "planner" })).toMatchObject({
    status: "done",
    summary: expect.stringContaining("1. Make the change"),
  });
  expect(await world.run({ role: "reviewer" })).toMatchObject({
    status: "done",
    summary: "Not yet.\nblocker: main.txt: Odd.",
  });
  expect(jobsOf(world)).toEqual(["research", "plan", "review"]);
  expect(world.agents({ job: "review" })[0].brief.diffs[0].patch).toContain("+mine");
});

test("one agent that edits is checked and left on a branch; red checks or used-up turns are a failure", async () => {
  const world = await createWorld({
    github: true,
    scenario: [
      { ...breaks("main"), times: 1 },
      { job: "build", steps: [{ fault: "max-turns" }] },
      { ...buildsItsFile, job: "repair" },
    ],
  });
  const repo = await world.repo();

  expect(await world.run({ role: "coder" })).toMatchObject({
    status: "failed",
    branches: [],
    tasks: [{ savedRef: expect.any(String) }],
  });
  expect(await world.run({ role: "coder" })).toMatchObject({
    status: "failed",
    reason: { message: expect.stringContaining("turns") },
  });
  const fixed = await world.run({ role: "debugger" });
  expect(fixed).toMatchObject({ status: "done", prs: [], summary: "Repaired it." });
  expect(await delivered(repo, fixed)).toEqual(["main.txt"]);
  expect(jobsOf(world)).toEqual(["build", "build", "repair"]);
  expect((await world.sidecar.get("/api/runs?mode=solo")).items).toHaveLength(3);
});
