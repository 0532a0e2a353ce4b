import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { buildsItsFile, delivered, jobsOf, plans, statesOf, task } from "./scenario.ts";

test("each changed repo gets one PR, linked to the others, that gives intent, changes, checks and notes", async () => {
  const note = { severity: "note", file: "a.txt", line: 1, issue: "Ask @octocat; fixes #97 <b>" };
  const world = await createWorld({
    github: true,
    scenario: [
      plans(task("a", { repo: "api" }), task("b", { repo: "web", deps: ["a"] })),
      { job: "build", when: { task: "b" }, steps: [{ bash: "cp {{repos.0.path}}/a.txt b.txt" }] },
      buildsItsFile,
      { job: "review", report: { summary: "Sound.", findings: [note] } },
    ],
  });
  const [api, web, docs] = [
    await world.repo({ name: "api" }),
    await world.repo({ name: "web" }),
    await world.repo({ name: "docs" }),
  ];

  const run = await world.run({ prompt: "Carry out the plan in #97" });

  expect(run.prs.map(({ repo }) => repo).sort()).toEqual(["api", "web"]);
  expect(docs.remote.pulls).toEqual([]);
  expect(await web.remote.files(web.remote.pulls[0].head)).toMatchObject({ "b.txt": "a\n" });
  const { body } = api.remote.pulls[0];
  expect(body).toContain("```text\nCarry out the plan in #97\n```");
  expect(body).toContain("**Write a**");
  expect(body).toContain("| `test ! -e broken` | passed |");
  expect(body).toContain("`a.txt:1`: Ask @\u200boctocat; fixes issue #97 &lt;b>");
  expect(body).toContain(run.prs.find(({ repo }) => repo === "web").url);
});

test("--deliver branch pushes nothing, and with no check the run says that it is unverified", async () => {
  const world = await createWorld({ github: true, scenario: [buildsItsFile] });
  const repo = await world.repo({ files: { ".candyland.json": null } });

  const run = await world.run({ noPlan: true, deliver: "branch" });

  expect(run).toMatchObject({ status: "done", reason: { code: "unverified" }, prs: [] });
  expect(await delivered(repo, run)).toEqual(["main.txt"]);
  expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);
});

test("at L2 nothing is pushed before approve, even by resume or a restart, and reject stops the run", async () => {
  const world = await createWorld({ github: true, scenario: [buildsItsFile] });
  const repo = await world.repo();
  const { sidecar } = world;
  const first = await world.run({ noPlan: true, autonomyLevel: "L2" });
  const second = await world.run({ noPlan: true, autonomyLevel: "L2" });

  await sidecar.restart();
  for (const control of ["resume", "begin", "pause"]) {
    expect((await sidecar.request("POST", `/api/runs/${first.id}/${control}`)).status).toBe(409);
  }
  expect(await sidecar.control(second.id, "reject", { reason: "Not this." })).toMatchObject({
    status: "stopped",
    reason: { code: "rejected", message: "Not this." },
  });
  expect(Object.keys(await repo.remote.branches())).toEqual(["main"]);

  await sidecar.control(first.id, "approve");
  await sidecar.waitForStatus(first.id, "done");
  expect(repo.remote.pulls).toHaveLength(1);
});

test("an approval is for one commit: a conflict with the base after it needs checks, review and approval again", async () => {
  const world = await createWorld({
    github: true,
    scenario: [buildsItsFile, { job: "repair", steps: [{ write: { "main.txt": "both\n" } }] }],
  });
  const repo = await world.repo();
  const { id } = await world.run({ noPlan: true, autonomyLevel: "L2" });

  await repo.remote.commit({ "main.txt": "theirs\n" });
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "needs-approval");
  expect(jobsOf(world)).toEqual(["build", "review", "repair", "review"]);
  expect(repo.remote.pulls).toEqual([]);

  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({ "main.txt": "both\n" });
});

test("pause lets the running agent finish and starts nothing until resume", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [{ waitFor: "go" }, ...buildsItsFile.steps] }] });
  await world.repo();
  const { sidecar } = world;
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });

  expect(await sidecar.control(id, "pause")).toMatchObject({ status: "paused" });
  world.release("go");
  await sidecar.waitForEvent(id, "agent.ended");
  await sidecar.restart();
  expect(await sidecar.record(id)).toMatchObject({ status: "paused", phase: "Build" });
  expect((await sidecar.events(id)).map(({ kind }) => kind)).not.toContain("check.ended");

  await sidecar.control(id, "resume");
  await sidecar.waitForStatus(id, "done");
  expect(jobsOf(world)).toEqual(["build", "review"]);
});

test("stop keeps finished tasks and unfinished edits, and --from delivers them", async () => {
  const world = await createWorld({
    scenario: [
      plans(task("a"), task("b", { deps: ["a"] })),
      { job: "build", when: { task: "b" }, steps: [{ write: { "half.txt": "half\n" } }, { waitFor: "never" }] },
      buildsItsFile,
    ],
  });
  const repo = await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ waitingFor: "never" });

  await world.sidecar.control(id, "stop");
  world.setScenario([plans()]);
  const next = await world.run({ from: id });

  expect(await delivered(repo, next)).toEqual(["a.txt", "half.txt"]);
  expect(statesOf(await world.sidecar.record(id))).toEqual({ a: "done", b: "skipped" });
  expect((await world.detritus(["diff", id])).stdout).toContain("+half");
});
