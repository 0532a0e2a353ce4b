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
