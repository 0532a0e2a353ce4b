import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { storeFileOf, withStore } from "../../support/store-file.ts";
import { until } from "../../support/until.ts";
import { greet, planOf, task, writeOwnFile } from "../agents/scenario.ts";
import * as campaigns from "../campaigns/scenario.ts";
import { followUpsIn, waitForFollowUp } from "../follow-up/scenario.ts";
import { builds, discovers, finding, launchQuest, steers } from "../quests/scenario.ts";

const NIGHT = "8h";
const WIND_DOWN_MS = 48 * 60_000;
const FOREVER = { waitFor: "never" };

const deadline = (...parts: string[]) => ({
  code: "deadline",
  message: expect.stringMatching(new RegExp(parts.join(".*"), "s")),
});

/**
 * Moves every deadline, so that this share of its wind-down is over three seconds from now. A short `--until` would
 * race with the work on a busy machine.
 */
async function skipTo(world, share: number) {
  await world.sidecar.stop();
  const start = Date.now() + 3000 - share * WIND_DOWN_MS;
  const times = [start, start + WIND_DOWN_MS].map((time) => new Date(time).toISOString());
  withStore(storeFileOf(world), (sqlite) =>
    sqlite.prepare("update work set wind_down_at = ?, until = ? where until is not null").run(times),
  );
  await world.sidecar.start();
}

const MORNING = 2;

const waitForRecord = (world, id, isReady) =>
  until(`${id} to be ready`, async () => isReady(await world.sidecar.record(id)));

// These tests spend their time waiting for the clock.
describe.concurrent("a deadline", () => {
  test("keeps what a tech lead was building, for a retry", async (context) => {
    const world = await createWorld({ scenario: [{ job: "plan", steps: [greet, FOREVER] }] }, context);
    await world.repo();
    const { id } = await world.launch({ until: NIGHT });
    await world.waitForAgent({ waitingFor: "never" });

    await skipTo(world, 0.25);

    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
      status: "failed",
      reason: deadline("--until", `detritus retry ${id}`),
      tasks: [{ id: "main", state: "skipped", savedRef: expect.any(String) }],
    });
  });

  test("delivers what a run has finished, and names what is left", async (context) => {
    const scenario = [
      planOf(task("a"), task("b"), task("c", { deps: ["b"] })),
      { job: "build", when: { task: "b" }, steps: [FOREVER] },
      { job: "build", steps: [writeOwnFile] },
    ];
    const world = await createWorld({ github: true, scenario }, context);
    const { remote } = await world.repo();
    const { id } = await world.launch({ until: NIGHT });
    await waitForRecord(world, id, ({ tasks }) => tasks[0]?.state === "done");
    await world.waitForAgent({ task: "b" });

    await skipTo(world, 0.25);

    const run = await world.sidecar.waitUntilEndedOrHeld(id);
    const reason = deadline("Task b", "--until", "Task c", `detritus retry ${run.id}`);
    expect(run).toMatchObject({ status: "partial", reason });
    expect(await remote.files(remote.pulls[0].head)).toHaveProperty(["a.txt"]);
  });

  const HANGS_ON_B = "test ! -f b.txt || sleep 600";
  test.for([
    { what: "check", settings: { verify: [HANGS_ON_B] } },
    { what: "set-up", settings: { setup: [HANGS_ON_B], verify: ["true"] } },
    { what: "commit hook", hook: HANGS_ON_B },
    { what: "own check", settings: { verify: [HANGS_ON_B] }, steps: [{ call: "check", with: {} }], share: 0.25 },
    {
      what: "proof",
      settings: { verify: ["true"] },
      steps: [{ call: "check", with: { command: HANGS_ON_B } }],
      share: 0.25,
    },
  ])("cuts a task's slow $what short, and delivers what was finished", async (row, context) => {
    const { settings = {}, hook, steps = [], share = 0.4 } = row;
    const scenario = [
      // The finished work has yet to be checked, so it needs its turn in the check queue.
      planOf(task("a", { checkAt: "integration" }), task("b", { deps: ["a"] }), task("c", { deps: ["b"] })),
      // A new manifest has set-up run again.
      {
        job: "build",
        when: { task: "b" },
        steps: [writeOwnFile, { write: { "b/package.json": "{}" } }, { waitFor: "go" }, ...steps],
      },
      { job: "build", steps: [writeOwnFile] },
    ];
    const world = await createWorld({ github: true, scenario }, context);
    const { remote, path } = await world.repo({ files: { ".candyland.json": JSON.stringify(settings) } });
    if (hook) writeFileSync(join(path, ".git/hooks/pre-commit"), `#!/bin/sh\n${hook}\n`, { mode: 0o755 });
    const { id } = await world.launch({ until: NIGHT });
    await world.waitForAgent({ task: "b", waitingFor: "go" });
    if (steps.length === 0) {
      world.release("go");
      await world.sidecar.waitForEvent(id, ({ kind, taskId }) => kind === "agent.ended" && taskId === "b");
    }

    await skipTo(world, share);
    world.release("go");

    const run = await world.sidecar.waitUntilEndedOrHeld(id);
    expect(run).toMatchObject({ status: "partial", reason: deadline("Task b", "--until", "Task c", "retry") });
    expect(run.tasks[1]).toMatchObject({ state: "skipped", savedRef: expect.any(String) });
    expect(await remote.files(remote.pulls[0].head)).toHaveProperty(["a.txt"]);
  });

  test("cuts the slow check of a fix for a proof short, and delivers the work unproved", async (context) => {
    const scenario = [
      { job: "build", steps: [{ write: { "a.js": "export const a = 1;\n" } }] },
      { job: "fix", steps: [{ write: { "b.txt": "b\n" } }] },
    ];
    const world = await createWorld({ github: true, scenario }, context);
    const { remote } = await world.repo();
    const { id } = await world.launch({ noPlan: true, until: NIGHT, verify: [HANGS_ON_B] });
    await world.sidecar.waitForEvent(id, ({ kind, data }) => kind === "agent.ended" && data.job === "fix");

    await skipTo(world, 0.4);

    const run = await world.sidecar.waitUntilEndedOrHeld(id);
    expect(run).toMatchObject({ status: "partial", reason: { code: "unproved" } });
    expect(await remote.files(remote.pulls[0].head)).not.toHaveProperty(["b.txt"]);
  });

  test("ends a run that waits for a later reset of the usage limit", async (context) => {
    const scenario = [{ job: "build", steps: [{ fault: "usage-limit", resetsInSeconds: 9 * 3600 }] }];
    const world = await createWorld({ scenario }, context);
    await world.repo();
    const { id } = await world.launch({ noPlan: true, until: NIGHT });
    const waiting = await world.sidecar.waitForStatus(id, "waiting");
    expect(waiting.reason.message).toContain("too long for --until");
    expect(waiting.resumeAt < waiting.until).toBe(true);

    expect(await world.run({ noPlan: true, until: "8s" })).toMatchObject({
      status: "failed",
      reason: deadline("retry"),
    });
  });

  test("ends a run that waits for its turn behind other work", async (context) => {
    const env = { CANDYLAND_CONCURRENCY: "1" };
    const world = await createWorld({ env, scenario: [{ job: "build", steps: [FOREVER] }] }, context);
    await world.repo();
    const other = await world.launch({ noPlan: true });
    await world.waitForAgent({ job: "build" });

    expect(await world.run({ noPlan: true, until: "4s" })).toMatchObject({ status: "failed", reason: deadline() });
    expect(await world.sidecar.record(other.id)).toMatchObject({ status: "running" });
  });

  test("ends a run whose check of the finished work goes on", async (context) => {
    const scenario = [planOf(task("a", { checkAt: "integration" })), { job: "build", steps: [greet] }];
    const world = await createWorld({ scenario }, context);
    await world.repo();
    const { id } = await world.launch({ until: NIGHT, verify: ["test ! -f hello.txt || sleep 600"] });
    await waitForRecord(world, id, ({ phase }) => phase === "Integrate");

    await skipTo(world, 1);

    const run = await world.sidecar.waitUntilEndedOrHeld(id);
    expect(run).toMatchObject({ status: "failed", reason: deadline("nothing was delivered", "retry") });
  });

  test("leaves work to be approved in the morning, even if it then needs agents", async (context) => {
    const scenario = [
      { job: "build", steps: [greet] },
      { job: "repair", steps: [{ write: { "hello.txt": "theirs\nhi\n" } }] },
    ];
    const world = await createWorld({ github: true, scenario }, context);
    const { remote } = await world.repo();
    const run = await world.run({ noPlan: true, autonomyLevel: "L2", until: NIGHT });
    await skipTo(world, MORNING);
    await remote.commit({ "hello.txt": "theirs\n" });

    await world.sidecar.control(run.id, "approve");
    expect(await world.sidecar.waitUntilEndedOrHeld(run.id)).toMatchObject({ status: "needs-approval" });
    await world.sidecar.control(run.id, "approve");

    expect(await world.sidecar.waitUntilEndedOrHeld(run.id)).toMatchObject({ status: "done" });
  });

  test("ends the following of a pull request, until a person follows it again", async (context) => {
    const scenario = [{ job: "build", steps: [{ write: { "{{runId}}.txt": "hi\n" } }] }];
    const world = await createWorld({ github: true, scenario, env: { CANDYLAND_PR_POLL_MS: "300" } }, context);
    const { remote } = await world.repo();
    const run = await world.run({ noPlan: true, follow: true, until: NIGHT });
    await skipTo(world, MORNING);

    remote.checks.push({ commit: run.branches[0].commit, name: "unit", result: "failure" });
    await world.sidecar.waitForEvent(run.id, ({ data }) => /no longer followed.*--until/.test(data.message));
    expect(await followUpsIn(world)).toEqual([]);

    await world.sidecar.control(run.id, "follow");
    expect(await waitForFollowUp(world)).toMatchObject({ status: "done" });
  });

  test("no longer holds for work that is sent back in the morning", async (context) => {
    const scenario = [
      { job: "build", steps: [greet] },
      { job: "fix", steps: [{ write: { "hello.txt": "hello\n" } }] },
    ];
    const world = await createWorld({ github: true, scenario }, context);
    await world.repo();
    const { id } = await world.run({ noPlan: true, autonomyLevel: "L2", until: NIGHT });
    await skipTo(world, MORNING);

    await world.sidecar.control(id, "reject", { rework: "Say hello" });

    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "needs-approval", until: null });
    expect(world.agents({ job: "fix" })).toHaveLength(1);
  });

  test("no longer holds for work that a person resumes after it", async (context) => {
    const world = await createWorld({ scenario: [{ job: "build", steps: [greet] }] }, context);
    await world.repo();
    const run = await world.launch({ noPlan: true, startAt: "1h", until: NIGHT });
    await world.sidecar.control(run.id, "pause");
    await skipTo(world, MORNING);

    await world.sidecar.control(run.id, "resume");

    expect(await world.sidecar.waitUntilEndedOrHeld(run.id)).toMatchObject({ status: "done", until: null });
  });
});

describe.concurrent("the deadline of a parent", () => {
  test("ends a quest's watch", async (context) => {
    const scenario = [discovers(1, finding("a")), steers(), builds("a")];
    const world = await createWorld({ github: true, scenario }, context);
    await world.repo();
    const { id, until: end } = await launchQuest(world, { keepWatching: true, until: NIGHT });
    await waitForRecord(world, id, ({ reason }) => reason?.code === "watching");
    const [run] = (await world.sidecar.get(`/api/quests/${id}/runs`)).items;
    expect(run).toMatchObject({ status: "done", until: end });

    await skipTo(world, 0);

    const ended = await world.sidecar.waitUntilEndedOrHeld(id);
    expect(ended).toMatchObject({ status: "done", reason: deadline("no longer watched", "retry"), ticks: [{}] });
  });

  test("ends a quest's wait for its open pull requests, and a retry has its own times", async (context) => {
    const scenario = [discovers(1, finding("a"), finding("b")), steers(), builds("a"), builds("b")];
    const world = await createWorld({ github: true, scenario }, context);
    await world.repo();
    const { id } = await launchQuest(world, { maxOpenPrs: 1, until: NIGHT });
    await waitForRecord(world, id, ({ reason }) => reason?.code === "max-open-prs");

    await skipTo(world, 0);

    const reason = deadline("Fix b: accepted and not built", `detritus retry ${id}`);
    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "partial", reason });
    const { json: retry } = await world.detritus(["retry", id, "--start-at", "1h", "--detach", "--json"]);
    expect(retry).toMatchObject({ status: "waiting", reason: { code: "scheduled" }, until: null });
  });

  test("lets a quest's run be approved in the morning, and starts no other", async (context) => {
    const scenario = [discovers(1, finding("a"), finding("b")), steers(), builds("a"), builds("b")];
    const world = await createWorld({ github: true, scenario }, context);
    await world.repo();
    const launched = await launchQuest(world, { autonomyLevel: "L2", maxOpenPrs: 1, until: NIGHT });
    await world.sidecar.waitForStatus(launched.id, "needs-approval");
    await skipTo(world, MORNING);

    await world.sidecar.control(launched.id, "approve");

    expect(await world.sidecar.waitForStatus(launched.id, "partial")).toMatchObject({
      reason: deadline("Fix b: accepted and not built", "retry"),
      runs: [{ status: "done" }],
    });
  });

  test("has a campaign deliver the children that landed", async (context) => {
    const { briefs, builds, child, commitment, decomposes, judges, launchCampaign, missed, satisfied } = campaigns;
    const scenario = [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a"), child("b")]),
      builds("a"),
      builds("b", FOREVER),
      judges([satisfied("a"), missed("b")]),
    ];
    const world = await createWorld({ github: true, scenario }, context);
    await world.repo();
    const { id } = await launchCampaign(world, { until: NIGHT });
    await waitForRecord(world, id, ({ children }) => children[0]?.state === "landed");

    await skipTo(world, 0.25);

    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
      status: "partial",
      reason: deadline("Not built", "b.txt", "retry"),
      children: [{ state: "landed" }, { state: "cut" }],
      prs: [{ draft: true }],
    });
  });
});
