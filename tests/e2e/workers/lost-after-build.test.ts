import { expect, test } from "vitest";
import { buildsItsFile, finds } from "../../flows/runs/scenario.ts";
import { sendBack, tell, writes } from "../../flows/steering/scenario.ts";
import { until } from "../../support/until.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { createUser, workOf } from "./story.ts";

const waitsInReview = (round: number) => ({ job: "review", when: { round }, steps: [{ waitFor: "go" }] });

async function setUp(scenario) {
  const { world, repo } = await createUser();
  const first = await startWorker(world, { name: "a", scenario });

  /** Kills the first worker once the record has its agent that waits. Gives the second, once the run has come to rest. */
  async function failOver(id: string) {
    const { agentId } = await first.machine.waitForAgent({ waitingFor: "go" });
    await until("the record to have the agent", async () =>
      (await world.sidecar.get(`/api/work/${id}/agents`)).items.some((agent) => agent.id === agentId),
    );
    await first.kill();
    const second = await startWorker(world, { name: "b", scenario });
    second.machine.release("go");
    await world.sidecar.waitUntilEndedOrHeld(id);
    return second;
  }

  async function expectDelivered(id: string, ...files: string[]) {
    expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done", worker: "b" });
    expect(repo.remote.pulls).toHaveLength(1);
    expect(Object.keys(await repo.remote.files(repo.remote.pulls[0].head))).toEqual(expect.arrayContaining(files));
  }
  return { world, failOver, expectDelivered };
}

test("the next worker goes on from the merged tasks and the finished fixes", async () => {
  const { world, failOver, expectDelivered } = await setUp([
    buildsItsFile,
    finds("It lacks the fix.", { when: { round: 1 } }),
    writes("fix", "fix.txt"),
    waitsInReview(2),
  ]);
  const { id } = await world.launch({ remote: true });

  expect(workOf(await failOver(id))).toEqual(["review"]);

  await expectDelivered(id, "main.txt", "fix.txt");
});

test("a finished rework is kept when its worker is lost in the review", async () => {
  const { world, failOver, expectDelivered } = await setUp([buildsItsFile, writes("fix", "bye.txt"), waitsInReview(2)]);
  const { id } = await world.run({ remote: true, autonomyLevel: "L2" });
  await sendBack(world, id, { rework: "Say goodbye too" });

  expect(workOf(await failOver(id))).toEqual(["review"]);

  await world.sidecar.control(id, "approve");
  await expectDelivered(id, "main.txt", "bye.txt");
});

test("a blocker of a later pass is not taken for a clean review when its worker is lost in the fix", async () => {
  const { world, failOver, expectDelivered } = await setUp([
    buildsItsFile,
    finds("It is not signed.", { when: { round: 2 } }),
    finds("It is still not signed.", { when: { round: 3 } }),
    writes("fix", "name.txt", { waitFor: "go" }),
  ]);
  const { id } = await world.run({ remote: true, autonomyLevel: "L2" });
  await tell(world, id, "Sign it with your name");

  expect(workOf(await failOver(id))).toEqual(["review", "fix", "review"]);

  await world.sidecar.control(id, "approve");
  await expectDelivered(id, "main.txt", "name.txt");
});
