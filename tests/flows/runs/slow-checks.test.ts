import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { buildsItsFile, delivered, plans, task } from "./scenario.ts";

test("with one agent at a time, a third task starts only once one of the first two is checked", async () => {
  const world = await createWorld({
    env: { CANDYLAND_CONCURRENCY: "1" },
    scenario: [plans(task("a"), task("b"), task("c")), buildsItsFile],
  });
  const repo = await world.repo();
  const slowCheck = `test ! -e a.txt -a ! -e b.txt || until test -e ${world.scenarioState.signals}/checked; do sleep 0.02; done`;

  const { id } = await world.launch({ verify: [slowCheck] });
  await world.sidecar.waitForEvent(id, { kind: "agent.ended", taskId: "b" });
  world.release("checked");
  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  const events = await world.sidecar.events(id);
  const firstChecked = events.findIndex(({ kind, taskId }) => kind === "check.ended" && taskId);
  const thirdStarted = events.findIndex(({ kind, taskId }) => kind === "agent.started" && taskId === "c");
  expect(firstChecked).toBeGreaterThan(0);
  expect(thirdStarted).toBeGreaterThan(firstChecked);
  expect(await delivered(repo, run)).toEqual(["a.txt", "b.txt", "c.txt"]);
});
