import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { agentRecords, greet, planOf, task, tokensOf, writeOwnFile } from "../../flows/agents/scenario.ts";
import { signalProcess } from "../../support/processes.ts";
import { programs } from "../../support/programs.ts";
import { createWorld } from "../../support/world.ts";

const report = { report: { summary: "Done." } };

test("a valid report is kept when the process then hangs or errs, and a grandchild holds its stdout", async () => {
  const afterwards = {
    hangs: { fault: "hang" },
    crashes: { fault: "crash" },
    errs: { fault: "prompt-too-long" },
  };
  const world = await createWorld({
    scenario: [
      planOf(...Object.keys(afterwards).map((id) => task(id))),
      ...Object.entries(afterwards).map(([task, step]) => ({
        job: "build",
        when: { task },
        steps: [writeOwnFile, report, step],
      })),
    ],
  });
  await world.repo();
  const wrapper = join(world.folder, "claude");
  const grandchild = `[ "$1" = -p ] && (trap '' TERM; sleep 600 &)`;
  writeFileSync(wrapper, `#!/bin/sh\n${grandchild}\nexec "${programs.scriptedAgent}" "$@"\n`, { mode: 0o755 });

  expect(await world.run({ env: { CANDYLAND_CLAUDE: wrapper } })).toMatchObject({ status: "done" });
  expect(world.agents({ job: "build" })).toHaveLength(3);
  expect(world.processes().map(({ pid }) => pid)).toEqual([world.sidecar.endpoint.pid]);
});

test("a stall is retried, and a machine that sleeps for longer is no stall", async () => {
  const stallMs = 4000;
  const world = await createWorld({
    env: { CANDYLAND_AGENT_STALL_MS: String(stallMs), CANDYLAND_SANDBOX: "off" },
    scenario: [{ job: "build", steps: [{ fault: "silence", times: 1 }, { waitFor: "morning" }, greet] }],
  });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });
  const pids = [(await world.waitForAgent({ waitingFor: "morning" })).pid, world.sidecar.endpoint.pid];

  for (const pid of pids) signalProcess(pid, "SIGSTOP");
  await sleep(stallMs);
  world.release("morning");
  for (const pid of pids.reverse()) signalProcess(pid, "SIGCONT");

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect((await agentRecords(world, id)).map(({ state }) => state)).toEqual(["stall", "reported", "reported"]);
});

const ONE_ATTEMPT = { CANDYLAND_AGENT_ATTEMPTS: "1" };

test("a reviewer's usage limit in any wording is a wait until the reset, and never an approval", async () => {
  const limits = ["event", "unix", "clock", "api", "429"].map((wording, n) => ({
    fault: "usage-limit",
    wording,
    resetsInSeconds: 7200,
    exitCode: n % 2,
    times: 1,
  }));
  const world = await createWorld({
    env: ONE_ATTEMPT,
    scenario: [
      { job: "build", steps: [greet] },
      { job: "review", steps: limits },
    ],
  });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });

  for (const { wording } of limits) {
    const { resumeAt, ...record } = await world.sidecar.waitForStatus(id, "waiting");
    expect(record, wording).toMatchObject({ reason: { code: "usage-limit" }, reviews: [], branches: [] });
    const minutes = (Date.parse(resumeAt) - Date.now()) / 60_000;
    expect(Math.abs(minutes - (wording === "429" ? 0.6 : 120.2)), wording).toBeLessThan(0.9);
    await world.sidecar.control(id, "resume");
  }

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done", resumeAt: null });
  const reviewers = world.agents({ job: "review" });
  expect(reviewers.map(({ resumed }) => resumed)).toEqual([false, true, true, true, true, true]);
  expect(new Set(reviewers.map(({ sessionId }) => sessionId)).size).toBe(1);
});

test("a run's spend is the sum of its agents', a killed attempt included", async () => {
  const world = await createWorld({
    env: { CANDYLAND_SANDBOX: "off" },
    // A killed process never states its output, beyond the one token that each reply opens with.
    scenario: {
      usage: { output: 1 },
      rules: [
        {
          job: "build",
          steps: [
            { ...greet, say: "Two blocks." },
            { waitFor: "never", times: 1 },
          ],
        },
      ],
    },
  });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });
  signalProcess((await world.waitForAgent({ waitingFor: "never" })).pid, "SIGKILL");

  const { status, usage } = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(status).toBe("done");
  expect((await agentRecords(world, id)).map(({ state, usage }) => [state, usage.tokens])).toEqual(
    world.agents().map((agent, n) => [n === 0 ? "crash" : "reported", tokensOf([agent])]),
  );
  const replies = tokensOf(world.agents()) / 1201;
  expect(usage).toEqual({
    tokens: replies * 1201,
    cacheReadTokens: replies * 300,
    costUsd: expect.closeTo(replies * 0.00508, 6),
    unpricedTokens: 0,
  });
});
