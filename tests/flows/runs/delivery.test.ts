import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";
import { controlAndWait } from "../user-actions.ts";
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

test("a PR that was opened just as the run was stopped is on its record, and --from opens no second one", async () => {
  const world = await createWorld({ github: true, scenario: [buildsItsFile] });
  const repo = await world.repo();
  const { reached, release } = world.github.intercept.hold(/^POST .*pulls$/, { at: "after" });
  const { id } = await world.launch({ noPlan: true });
  await reached;

  await world.sidecar.control(id, "stop");
  release();

  const again = await world.sidecar.request("POST", "/api/runs", { prompt: "Again", folders: [repo.path], from: id });
  expect(again.body.error.message).toContain(repo.remote.pulls[0].url);
  expect((await world.sidecar.record(id)).prs).toHaveLength(1);
});

test("a refused push blocks with its remedy, and resume repeats only the delivery", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [greet] }] });
  const { remote } = await world.repo();
  remote.refusePushes("refusing to allow an OAuth App to create or update workflow without `workflow` scope");
  const { id, reason } = await world.run({ noPlan: true });
  const resume = () => controlAndWait(world, id, "resume");
  expect(reason).toMatchObject({ code: "push-refused", message: expect.stringContaining("gh auth refresh") });

  remote.refusePushes("error: GH006: Protected branch update failed");
  expect((await resume()).reason.message).toContain("protection rules");

  remote.acceptPushes();
  expect(await resume()).toMatchObject({ status: "done", prs: [{ number: 1 }] });
  expect(jobsOf(world)).toEqual(["build", "review"]);
});

test("a GitHub outage at the push makes the run wait rather than fail", async () => {
  const world = await createWorld({ github: "over-http", scenario: [{ job: "build", steps: [greet] }] });
  await world.repo();
  world.github.intercept.fail(/^POST .*git-receive-pack$/, { times: 100 });

  const { id } = await world.launch({ noPlan: true });

  const { status, resumeAt } = await world.sidecar.waitForStatus(id, "waiting", "blocked");
  expect({ status, resumeAt }).toEqual({ status: "waiting", resumeAt: expect.anything() });
});
