import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { createWorld } from "../../support/world.ts";

const HINT = "Say it in French";

test.for(["claude", "scripted"] as const)("%s hears `tell` in mid-task, and the work is sent back", async (agent) => {
  const slow = "touch {{signals}}/began; until [ -e {{signals}}/go ]; do sleep 0.05; done; echo whole > log.txt";
  const world = await createWorld({
    agent,
    github: true,
    scenario: [
      { job: "build", when: { told: HINT }, steps: [{ write: { "hello.txt": "salut\n" } }] },
      { job: "build", steps: [{ bash: slow }, { waitFor: "never" }] },
      { job: "fix", steps: [{ write: { "hello.txt": "bonjour\n" } }] },
    ],
  });
  const repo = await world.repo();
  const { id } = await world.launch({ autonomyLevel: "L2" });
  await until("the command", () => existsSync(join(world.scenarioState.signals, "began")));

  expect((await world.detritus(["tell", id, " "])).stderr).toContain("the text is empty");
  expect(await world.detritus(["tell", id, HINT])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("next turn"),
  });
  world.release("go");
  await world.sidecar.waitForStatus(id, "needs-approval");
  const [first, second, ...others] = world.agents({ job: "build" });
  expect([second.sessionId, second.resumed, others]).toEqual([first.sessionId, true, []]);

  expect((await world.detritus(["reject", id, "--rework", "Be formal", "--json"])).json).toMatchObject({
    id,
    status: "running",
  });
  await world.sidecar.waitForStatus(id, "needs-approval");
  expect((await world.detritus(["status", id])).stdout).toMatch(/Told +Say it in French\nRework +Be formal/);
  await world.detritus(["approve", id]);
  await world.sidecar.waitForStatus(id, "done");
  expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({
    "hello.txt": "bonjour\n",
    "log.txt": "whole\n",
  });
});
