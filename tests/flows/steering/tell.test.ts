import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { until } from "../../support/until.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import { jobsOf, task } from "../runs/scenario.ts";
import { briefsOf, tell, toldIn, writes } from "./scenario.ts";

const HINT = "Sign it with your name";
const builds = (...before) => writes("build", "hello.txt", ...before);

test("a working agent goes on in its conversation with the words, which outlive a crash and reach the pull request", async () => {
  const world = await createWorld({ github: true, scenario: [builds({ waitFor: "go" })] });
  const repo = await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ job: "build", waitingFor: "go" });

  expect((await tell(world, id, HINT)).told).toMatchObject([{ text: HINT, kind: "tell" }]);
  await world.waitForAgent(({ job, brief }) => job === "build" && brief.told);
  await world.sidecar.restart();
  world.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done", prompt: "Add a greeting" });
  const coders = briefsOf(world, "build");
  expect(new Set(coders.map(({ agentId, attempt }) => `${agentId}/${attempt}`)).size).toBe(1);
  expect(toldIn(coders.at(-1))).toEqual([HINT]);
  expect(briefsOf(world, "review")).toMatchObject([
    { intent: "Add a greeting", told: [{ text: HINT }], unquoted: [HINT] },
  ]);
  expect(repo.remote.pulls[0].body).toMatch(/Add a greeting.*Said later:.*Sign it with your name/s);
  expect(await world.sidecar.get(`/api/work/${id}/trace?payloads=true`)).toContain(HINT);
});

test("a command that is under way is finished first", async () => {
  const slow = {
    bash: "touch {{signals}}/began; until [ -e {{signals}}/go ]; do sleep 0.02; done; echo whole > log.txt",
  };
  const world = await createWorld({ scenario: [{ ...builds(), when: { told: HINT } }, builds(slow)] });
  const repo = await world.repo();
  const { id } = await world.launch();
  await until("the command", () => existsSync(join(world.scenarioState.signals, "began")));
  await tell(world, id, HINT);
  world.release("go");

  const { branches } = await world.sidecar.waitForStatus(id, "done");
  expect(await repo.git("show", `${branches[0].name}:log.txt`)).toContain("whole");
});

test("the verdict of a reviewer who has not seen the words does not count", async () => {
  const blocks = { summary: "No name.", findings: [{ severity: "blocker", file: "hello.txt", issue: "Unsigned" }] };
  const world = await createWorld({
    scenario: [
      builds(),
      writes("fix", "name.txt"),
      { job: "review", when: { told: HINT, round: 1 }, report: blocks },
      { job: "review", when: { round: 1 }, steps: [{ waitFor: "never" }] },
    ],
  });
  await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ job: "review", waitingFor: "never" });
  await tell(world, id, HINT);

  const { reviews } = await world.sidecar.waitForStatus(id, "done");
  expect(reviews.map(({ findings }) => findings.length)).toEqual([1, 0]);
});

test("words at approval reopen the review, and what they add is built", async () => {
  const uncovered = [{ statement: "It is signed", quote: HINT, kind: "text" }];
  const world = await createWorld({
    github: true,
    scenario: [
      builds(),
      writes("fix", "name.txt"),
      { job: "review", when: { round: 2 }, report: { summary: "Unsigned.", findings: [], uncovered } },
    ],
  });
  const repo = await world.repo();
  const { id } = await world.run({ autonomyLevel: "L2" });
  await world.sidecar.restart();

  expect(await tell(world, id, HINT)).toMatchObject({ status: "running" });
  const offered = await world.sidecar.waitForStatus(id, "needs-approval");
  expect(offered.commitments).toMatchObject([{ id: "main" }, { quote: HINT }]);
  expect(repo.remote.pulls).toEqual([]);
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  expect(await repo.remote.files(repo.remote.pulls[0].head)).toHaveProperty(["name.txt"]);
});

async function worldWithHook(script) {
  const world = await createWorld({ github: true, scenario: [builds()] });
  const repo = await world.repo();
  writeFileSync(join(repo.path, ".git/hooks/pre-push"), `#!/bin/sh\ncd ${world.folder}\n${script}\n`, { mode: 0o755 });
  return { world, repo };
}

test("words at a blocked push are reviewed before it, and the earlier approval does not count", async () => {
  const { world, repo } = await worldWithHook("test ! -e closed");
  writeFileSync(join(world.folder, "closed"), "");
  const { id } = await world.run({ autonomyLevel: "L2" });
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "blocked");

  expect(await tell(world, id, HINT)).toMatchObject({ status: "blocked" });
  rmSync(join(world.folder, "closed"));
  await world.sidecar.control(id, "resume");
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "needs-approval", branches: [] });
  expect(briefsOf(world, "review").map(toldIn)).toEqual([[], [HINT]]);
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  expect(repo.remote.pulls).toHaveLength(1);
});

test("words are refused once the push has begun, after the end, and if empty or too long", async () => {
  const { world } = await worldWithHook("[ -e slow ] || exit 0; touch pushing; until [ -e go ]; do sleep 0.02; done");
  const { id } = await world.run({ autonomyLevel: "L2" });
  const send = (text) => world.sidecar.request("POST", `/api/runs/${id}/tell`, { text });
  for (const text of [" \n", "x".repeat(32 * 1024 + 1), "a\0b"]) expect((await send(text)).status).toBe(400);

  writeFileSync(join(world.folder, "slow"), "");
  await world.sidecar.control(id, "approve");
  await until("the push", () => existsSync(join(world.folder, "pushing")));
  expect(await send(HINT)).toMatchObject({ status: 409 });
  writeFileSync(join(world.folder, "go"), "");
  await world.sidecar.waitForStatus(id, "done");
  expect(await send(HINT)).toMatchObject({ status: 409 });
  expect((await world.sidecar.record(id)).told).toEqual([]);
});

test("a withdrawn commitment is neither built nor missed, and only the user's words withdraw one", async () => {
  const commitments = [
    { id: "a", statement: "a.txt exists", quote: "Write a", kind: "text" },
    { id: "b", statement: "b works", quote: "make b work", kind: "behaviour" },
  ];
  const verdicts = [
    { commitmentId: "a", verdict: "satisfied", evidence: [{ kind: "diff", file: "a.txt", quote: "a.txt" }] },
  ];
  const withdraws = (quote, ...ids) => ({
    report: {
      summary: "Fine.",
      findings: [],
      verdicts,
      withdrawn: ids.map((commitmentId) => ({ commitmentId, quote })),
    },
  });
  const dropsTask = (withdrawnBy) => ({ report: { summary: "Not wanted.", withdrawnBy } });
  const world = await createWorld({
    github: true,
    scenario: [
      { job: "plan", report: { summary: "Two.", commitments, tasks: [task("a"), task("b", { deps: ["a"] })] } },
      { ...writes("build", "a.txt", { waitFor: "go" }), when: { task: "a" } },
      { job: "build", steps: [dropsTask("It is too hard"), dropsTask("Forget b")] },
      {
        job: "review",
        steps: [withdraws("make b work", "b"), withdraws("Forget b", "a", "b"), withdraws("Forget b", "b")],
      },
    ],
  });
  const repo = await world.repo();
  const { id } = await world.launch({ prompt: "Write a, and make b work" });
  await world.waitForAgent({ job: "build", waitingFor: "go" });
  await tell(world, id, "Forget b, please");
  world.release("go");

  const run = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(run).toMatchObject({ status: "done", commitments: [{ id: "a" }] });
  expect(run.notices).toContain('The commitment "b works" is withdrawn, since you said: "Forget b"');
  expect(jobsOf(world)).not.toContain("fix");
  const refusals = [/is not in told/, /is not in told/, /leave no commitment/];
  expect(await refusalsIn(world, { id })).toEqual(refusals.map((why) => expect.stringMatching(why)));
  expect(repo.remote.pulls[0]).toMatchObject({ draft: false, body: expect.stringMatching(/Withdrawn.*b works/s) });
});

test("a commitment that stands is still sent back for its proof, after the review that read the words", async () => {
  const world = await createWorld({ scenario: [writes("build", "a.js", { waitFor: "go" }), { job: "fix" }] });
  await world.repo();
  const { id } = await world.launch();
  await world.waitForAgent({ job: "build", waitingFor: "go" });
  await tell(world, id, HINT);
  world.release("go");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ reason: { code: "unproved" } });
  expect(jobsOf(world).slice(-3)).toEqual(["review", "fix", "review"]);
});

test("a secret in the words reaches agents, and stays out of events, the trace and the pull request", async () => {
  const secret = "s3cr3t-value-0123456789";
  const world = await createWorld({ github: true, scenario: [builds()] });
  const repo = await world.repo();
  const env = { ...world.env, DEPLOY_TOKEN: secret };
  const { id } = await world.run({ autonomyLevel: "L2", env });
  await world.sidecar.restart();

  const { notices } = await world.sidecar.control(id, "tell", { text: `Log in with ${secret}`, env });
  expect(notices.join()).toContain("This message spells out the value of DEPLOY_TOKEN");
  await world.sidecar.waitForStatus(id, "needs-approval");
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  await world.sidecar.restart();

  expect(toldIn(briefsOf(world, "review").at(-1))).toEqual([`Log in with ${secret}`]);
  const trace = await world.sidecar.get(`/api/work/${id}/trace?payloads=true`);
  for (const shown of [trace, JSON.stringify(await world.sidecar.events(id)), repo.remote.pulls[0].body]) {
    expect(shown).toContain("Log in with [redacted]");
    expect(shown).not.toContain(secret);
  }
});

test("work that is only created keeps its status, and a run that continues it has the words too", async () => {
  const world = await createWorld({ scenario: [builds({ waitFor: "go" })] });
  const repo = await world.repo();
  await world.sidecar.start();
  const { id } = await world.sidecar.post("/api/runs", { prompt: "Add a greeting", folders: [repo.path] });
  expect(await tell(world, id, HINT)).toMatchObject({ status: "created" });
  await world.sidecar.control(id, "begin");
  await world.waitForAgent({ job: "build", waitingFor: "go" });
  expect(briefsOf(world, "plan").map(toldIn)).toEqual([[HINT]]);

  await world.sidecar.control(id, "stop");
  world.release("go");
  const next = await world.run({ from: id, prompt: "Finish it" });
  expect(toldIn(next)).toEqual([HINT]);
});
