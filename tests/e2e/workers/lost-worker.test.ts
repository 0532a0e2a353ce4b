import { expect, test } from "vitest";
import { until } from "../../support/until.ts";
import { createNetwork } from "../../support/workers/network.ts";
import { startWorker } from "../../support/workers/worker.ts";
import {
  buildsAs,
  createUser,
  expectOnePullRequest,
  launchUntilSecondTask,
  waitForReason,
  waitForReview,
  workOf,
} from "./story.ts";

test("a run goes on where it was when its killed worker returns", async () => {
  const user = await createUser();
  const worker = await startWorker(user.world, { name: "a", scenario: buildsAs("a") });
  const id = await launchUntilSecondTask(user.world, worker);

  await worker.kill();
  expect((await waitForReason(user.world, id, "worker-unreachable")).message).toContain("The worker a at 127.0.0.1:");
  await worker.start();
  worker.machine.release("go");

  await expectOnePullRequest(user, id, ["a", "a"]);
  expect(workOf(worker)).toEqual(["plan", "first", "second", "second", "review"]);
});

test("another worker takes over from a killed one, and builds only the unfinished task", async () => {
  const user = await createUser();
  const killed = await startWorker(user.world, { name: "a", scenario: buildsAs("a") });
  const id = await launchUntilSecondTask(user.world, killed);
  const other = await startWorker(user.world, { name: "b", scenario: buildsAs("b") });
  other.machine.release("go");

  await killed.kill();

  await expectOnePullRequest(user, id, ["a", "b"]);
  expect(workOf(other)).toEqual(["second", "review"]);
  expect(other.machine.agents()[0]).toMatchObject({ resumed: false, prompt: expect.stringContaining('"intent"') });
  const listed = async () => (await user.world.detritus(["workers"])).stdout;
  await until("the killed worker to leave the list", async () => !/^a /m.test(await listed()), 30_000);
  expect(await listed()).toMatch(/^b /m);
});

test("the result of a worker that was cut off loses, though it comes first", async ({ skip }) => {
  // A Linux that forbids them fails this test.
  skip(process.platform !== "linux", "Only Linux has network namespaces.");
  const user = await createUser();
  const network = await createNetwork(user.temporal);
  const cutOff = await startWorker(user.world, { name: "a", scenario: buildsAs("a"), ...network.options });
  const id = await launchUntilSecondTask(user.world, cutOff);
  const other = await startWorker(user.world, { name: "b", scenario: buildsAs("b") });

  network.cut();
  cutOff.machine.release("go");
  await waitForReview(cutOff);
  await other.machine.waitForAgent({ waitingFor: "go" });
  network.reconnect();
  await until("the first worker to give the run back", () => cutOff.output.includes(`Gave back ${id}`));
  expect(user.repo.remote.pulls).toEqual([]);
  other.machine.release("go");

  await expectOnePullRequest(user, id, ["a", "b"]);
  expect(workOf(cutOff)).toEqual(["plan", "first", "second", "review"]);
  expect(workOf(other)).toEqual(["second", "review"]);
});
