import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { buildsAs, createUser, launchUntilSecondTask, waitForReason, workOf } from "./story.ts";

test("a run that goes on after its worker's restart keeps its slot", async () => {
  const { world } = await createUser();
  const worker = await startWorker(world, { name: "a", slots: 1, scenario: buildsAs("a") });
  const first = await launchUntilSecondTask(world, worker);
  await worker.restart();
  await until("the agent to go on", () => worker.machine.agents({ resumed: true })[0]);

  const second = await world.launch({ remote: true });

  expect((await waitForReason(world, second.id, "no-worker")).message).toBe("Every worker is busy.");
  worker.machine.release("go");
  for (const id of [first, second.id]) await world.sidecar.waitForStatus(id, "done");
  expect(workOf(worker).join(" ")).toBe("plan first second second review plan first second review");
});

test("a resumed run waits for a slot that another has taken meanwhile", async () => {
  const { world } = await createUser();
  const worker = await startWorker(world, { name: "a", slots: 1, scenario: buildsAs("a") });
  const first = await launchUntilSecondTask(world, worker);
  await world.sidecar.control(first, "pause");
  const second = await world.launch({ remote: true });
  await until("the second run to be at work", () => workOf(worker).join(" ") === "plan first second plan first second");

  await world.sidecar.control(first, "resume");

  expect((await waitForReason(world, first, "no-worker")).message).toContain("Every slot is in use.");
  worker.machine.release("go");
  for (const id of [first, second.id]) await world.sidecar.waitForStatus(id, "done");
  // A pause lets the agent that is at work finish, so only the review is left.
  expect(workOf(worker).join(" ")).toBe("plan first second plan first second review review");
  expect(worker.machine.agents({ job: "review" }).map(({ brief }) => brief.runId)).toEqual([second.id, first]);
});
