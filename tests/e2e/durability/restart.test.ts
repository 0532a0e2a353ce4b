import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";
import { setKillPoints } from "./kill-points.ts";

const greet = { job: "build", steps: [{ write: { "hello.txt": "hi\n" } }] };

/** Its second file can be written only if the first, which it writes just once, is still there. */
const interruptedCoder = {
  job: "build",
  steps: [{ write: { "first.txt": "first\n" }, times: 1 }, { waitFor: "go" }, { bash: "cp first.txt second.txt" }],
};

async function killWhileCoding() {
  const world = await createWorld({ scenario: [interruptedCoder] });
  const repo = await world.repo();
  const { id } = await world.launch({ noPlan: true });
  const { sessionId } = await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.waitForEvent(id, ({ kind, data }) => kind === "agent.tool-call" && data.tool === "Write");
  await world.sidecar.kill();

  const goOn = async () => {
    await world.sidecar.start();
    world.release("go");
    const { status, branches } = await world.sidecar.waitUntilEndedOrHeld(id);
    expect(status).toBe("done");
    expect(await repo.git("show", `${branches[0].name}:second.txt`)).toBe("first");
    return world.agents({ job: "build" });
  };
  return { world, sessionId, goOn };
}

test("an interrupted agent keeps its edits and continues its conversation", async () => {
  const { sessionId, goOn } = await killWhileCoding();

  expect(await goOn()).toMatchObject([
    { sessionId, attempt: 1, reported: false },
    { sessionId, attempt: 1, reported: true, resumed: true },
  ]);
});

test("an interrupted agent whose conversation is gone starts afresh on its edits, at no cost in attempts", async () => {
  const { world, sessionId, goOn } = await killWhileCoding();
  await until("the agent to end with its sandbox", () => world.processes().length === 0);
  rmSync(join(world.scenarioState.folder, "sessions"), { recursive: true });

  expect(await goOn()).toMatchObject([
    { sessionId, attempt: 1, reported: false },
    { attempt: 1, reported: true, resumed: false },
  ]);
});

test("a step that kills the sidecar again and again blocks, and resume goes on", async () => {
  const world = await createWorld({ scenario: [greet] });
  await world.repo();
  const { options } = setKillPoints(world, { always: "/commit effected$" });
  const first = await world.sidecar.start(options);
  const { id } = await world.launch({ noPlan: true });
  for (let crashes = 1; crashes <= 4; crashes++) {
    const started = crashes === 1 ? first : world.sidecar.spawn(options);
    expect(await until("the sidecar to die", () => started.exit)).toMatchObject({ signal: "SIGKILL" });
  }

  await world.sidecar.start(options);
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({
    status: "blocked",
    reason: { code: "crash-loop", message: expect.stringMatching(/4 times during the step \S+\/commit\./) },
  });

  await world.sidecar.restart();
  await world.sidecar.control(id, "resume");
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(world.agents({ job: "build" })).toHaveLength(1);
});

test("any command starts a sidecar that is down with work unfinished", async () => {
  const world = await createWorld({ scenario: [interruptedCoder] });
  await world.repo();
  const { id } = await world.launch({ noPlan: true });
  await world.waitForAgent({ waitingFor: "go" });
  const commands = [["doctor"], ["list"], ["status", id], ["logs", id], ["diff", id], ["gc"], ["resume", id]];
  await world.sidecar.kill();
  for (const command of commands) {
    await world.detritus(command);
    expect(world.sidecar.isRunning, command[0]).toBe(true);
    await world.sidecar.stop();
  }

  await world.detritus(["stop", id]);
  await world.sidecar.stop();
  await world.detritus(["doctor"]);
  expect(world.sidecar.isRunning).toBe(false);
});

test.for([
  ["the push", /^POST .*git-receive-pack$/],
  ["GitHub made the PR", /^POST .*pulls$/],
])("a kill after %s, before the answer, leaves one PR", async ([, request]) => {
  const world = await createWorld({ github: true, scenario: [greet] });
  const { remote } = await world.repo();
  const { reached, release } = world.github.intercept.hold(request, { at: "after" });
  const { id } = await world.launch({ noPlan: true });
  await reached;
  await world.sidecar.kill();
  release();
  await world.sidecar.start();

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done", prs: [{ number: 1 }] });
  expect(remote.pulls).toHaveLength(1);
  expect(await remote.files(remote.pulls[0].head)).toMatchObject({ "hello.txt": "hi\n" });
  expect(world.agents().map(({ job }) => job)).toEqual(["build", "review"]);
});
