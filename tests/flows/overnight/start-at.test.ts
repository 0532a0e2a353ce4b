import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { greet } from "../agents/scenario.ts";

test("work waits at no cost across a restart, and resume starts it from a base that is fresh then", async () => {
  const world = await createWorld({ github: true, scenario: [{ job: "build", steps: [greet] }] });
  const { remote } = await world.repo();

  const { id, startAt, ...begun } = await world.launch({ noPlan: true, startAt: "8h" });
  expect(begun).toMatchObject({ status: "waiting", reason: { code: "scheduled" }, resumeAt: startAt });
  await world.sidecar.restart();
  await remote.commit({ "news.txt": "" });
  expect(await world.sidecar.record(id)).toMatchObject({ status: "waiting", resumeAt: startAt });
  expect(world.agents()).toEqual([]);

  await world.sidecar.control(id, "resume");
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(await remote.files(remote.pulls[0].head)).toHaveProperty(["news.txt"]);
});

test("work starts by itself at its time, also after a restart", async () => {
  const world = await createWorld({ scenario: [{ job: "build", steps: [greet] }] });
  await world.repo();
  const { id, startAt } = await world.launch({ noPlan: true, startAt: "3s" });
  await world.sidecar.restart();

  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect((await world.sidecar.waitForEvent(id, "agent.started")).at >= startAt).toBe(true);
});

test("resuming work that waits for a usage limit starts no scheduled work", async () => {
  const limited = { fault: "usage-limit", resetsInSeconds: 3600, times: 1 };
  const world = await createWorld({ scenario: [{ job: "build", steps: [limited, greet] }] });
  await world.repo();
  const scheduled = await world.launch({ noPlan: true, startAt: "8h" });
  const { id } = await world.launch({ noPlan: true });
  await world.sidecar.waitForStatus(id, "waiting");

  await world.sidecar.control(id, "resume");

  await world.sidecar.waitForStatus(id, "done");
  expect(await world.sidecar.record(scheduled.id)).toMatchObject({ status: "waiting", usage: { tokens: 0 } });
});

test("the CLI reads a clock time in its own zone, and refuses a bad time with nothing created", async () => {
  const world = await createWorld();
  await world.repo();
  const inZone = { env: { TZ: "Asia/Kolkata" } };

  const plan = await world.detritus(["quest", "Tidy up", "--until", "07:00", "--dry-run", "--json"], inZone);
  const shown = await world.detritus(["run", "Greet", "--start-at", "22:00", "--until", "07:00", "--dry-run"], inZone);
  const refused = await world.detritus(["campaign", "Greet", "--start-at", "2h", "--until", "1h"]);

  expect(plan.json.until).toMatch(/T01:30:00\.000Z$/);
  expect(shown.stdout).toMatch(/Starts .* 22:00:00\nEnds +by .* 07:00:00; no new work from 06:06:00/);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("is not after --start-at") });
  expect((await world.sidecar.get("/api/work")).items).toEqual([]);
});
