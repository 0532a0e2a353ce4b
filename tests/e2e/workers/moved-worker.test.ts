import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { buildsAs, createUser, expectOnePullRequest, launchUntilSecondTask, waitForReason } from "./story.ts";

/** Gives the command while the run's worker is dead, and then starts that again. A test's worker picks a new port each time. */
async function commandWhileAway(command: string) {
  const user = await createUser();
  const worker = await startWorker(user.world, { name: "a", scenario: buildsAs("a") });
  const id = await launchUntilSecondTask(user.world, worker);
  await worker.kill();
  await waitForReason(user.world, id, "worker-unreachable");
  await user.world.sidecar.control(id, command);
  await worker.start();
  return { user, worker, id };
}

test("a stop reaches a worker that returns at another address", async () => {
  const { user, worker, id } = await commandWhileAway("stop");

  await until("the worker to give the run back", () => worker.output.includes(`Gave back ${id}`));

  expect(worker.machine.processes().filter(({ command }) => command.includes("scripted-agent"))).toEqual([]);
  expect(await user.world.sidecar.record(id)).toMatchObject({ status: "stopped" });
});

test("a paused run is kept in step with a worker that returns at another address", async () => {
  const { user, worker, id } = await commandWhileAway("pause");
  const { sidecar } = user.world;

  worker.machine.release("go");
  await until("the record to have the agent's end", async () => {
    const { items } = await sidecar.get(`/api/work/${id}/agents`);
    return items.every(({ state }) => state !== "running");
  });

  expect(await sidecar.record(id)).toMatchObject({ status: "paused" });
  await sidecar.control(id, "resume");
  await expectOnePullRequest(user, id, ["a", "a"]);
});
