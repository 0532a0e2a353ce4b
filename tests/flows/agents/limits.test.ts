import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { eventsOf, greet, planOf, task, waitForAgents, writeOwnFile } from "./scenario.ts";

const HOUR_MS = 3_600_000;
const ONE_ATTEMPT = { CANDYLAND_AGENT_ATTEMPTS: "1" };

test("a usage limit holds the agents of every run across a restart, and resuming one run frees them all", async () => {
  const world = await createWorld({
    env: ONE_ATTEMPT,
    scenario: [{ job: "build", steps: [{ fault: "usage-limit", resetsInSeconds: 3600, times: 1 }, greet] }],
  });
  await world.repo();
  const first = await world.launch({ noPlan: true });
  const { resumeAt } = await world.sidecar.waitForStatus(first.id, "waiting");
  expect(Date.parse(resumeAt) - Date.now()).toBeGreaterThan(0.9 * HOUR_MS);

  await world.sidecar.restart();
  const second = await world.launch({ noPlan: true });

  for (const { id } of [second, first])
    expect(await world.sidecar.waitForStatus(id, "waiting")).toMatchObject({ resumeAt });
  expect(world.agents()).toHaveLength(1);
  await world.sidecar.control(first.id, "resume");
  for (const { id } of [first, second])
    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
});

test("outages and a stated reset pass by themselves, and use no attempt", async () => {
  const troubles = [
    { fault: "outage", status: 529 },
    { fault: "outage" },
    { fault: "usage-limit", resetsInSeconds: 2 },
  ];
  const world = await createWorld({
    env: { ...ONE_ATTEMPT, CANDYLAND_BACKOFF_MS: "500" },
    scenario: [{ job: "build", steps: [greet, ...troubles.map((trouble) => ({ ...trouble, times: 1 }))] }],
  });
  await world.repo();

  const { id, status } = await world.run({ noPlan: true });

  expect(status).toBe("done");
  const waits = (await eventsOf(world, id, "work.status")).filter(({ to }) => to === "waiting");
  expect(waits.map(({ reason }) => reason.code)).toEqual(["outage", "outage", "usage-limit"]);
});

test("no credit blocks at once with no retry, while a sibling's work is kept", async () => {
  const world = await createWorld({
    scenario: [
      planOf(task("a"), task("b")),
      { job: "build", when: { task: "a" }, steps: [{ fault: "no-credit", times: 1 }, writeOwnFile] },
      { job: "build", steps: [writeOwnFile] },
    ],
  });
  await world.repo();

  const { id, ...blocked } = await world.run();

  const reason = { code: "billing", message: expect.stringMatching(/Credit balance is too low\nAdd credit/) };
  expect(blocked).toMatchObject({ status: "blocked", reason });
  expect(world.agents({ task: "a" })).toHaveLength(1);
  await world.sidecar.control(id, "resume");
  await waitForAgents(world, 2, { task: "a" });
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(world.agents({ task: "b" })).toHaveLength(1);
});
