import { expect, test } from "vitest";
import { signalProcess } from "../../support/processes.ts";
import { until } from "../../support/until.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { buildsAs, createUser, expectOnePullRequest, launchUntilSecondTask, waitForReview, workOf } from "./story.ts";

test("a worker finishes while the sidecar is dead, and the next sidecar delivers its result", async () => {
  const user = await createUser();
  const worker = await startWorker(user.world, { name: "a", scenario: buildsAs("a") });
  const id = await launchUntilSecondTask(user.world, worker);

  await user.world.sidecar.kill();
  worker.machine.release("go");
  await waitForReview(worker);
  await user.world.sidecar.start();

  await expectOnePullRequest(user, id, ["a", "a"]);
  expect(workOf(worker)).toEqual(["plan", "first", "second", "review"]);
});

test("a sidecar that sleeps through a worker's death and another's claim hands the run over when it wakes", async () => {
  const user = await createUser();
  const killed = await startWorker(user.world, { name: "a", scenario: buildsAs("a") });
  const id = await launchUntilSecondTask(user.world, killed);
  const other = await startWorker(user.world, { name: "b", scenario: buildsAs("b") });
  other.machine.release("go");
  const { pid } = user.world.sidecar.endpoint;

  signalProcess(pid, "SIGSTOP");
  try {
    await killed.kill();
    const completed = () => user.temporal.cli("workflow", "list", "--query", "ExecutionStatus='Completed'");
    await until("the other worker to let go of its claim", async () => (await completed())?.length > 0, 60_000);
  } finally {
    signalProcess(pid, "SIGCONT");
  }

  await expectOnePullRequest(user, id, ["a", "b"]);
  expect(workOf(other)).toEqual(["second", "review"]);
});
