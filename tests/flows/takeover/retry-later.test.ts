import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as quests from "../quests/scenario.ts";
import { breaks, buildsItsFile, decides, plans, task } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";

test.for(["merged", "closed"])("a retry whose pull request is then %s goes on in a new one", async (end) => {
  const scenario = [plans(task("a"), task("b")), breaks("b"), buildsItsFile, { job: "repair" }, decides("drop")];
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();
  const first = await world.run();
  world.setScenario([{ job: "build", steps: [{ write: { "half.txt": "half\n" } }, { waitFor: "never" }] }]);
  const { id } = await world.sidecar.control(first.id, "retry");
  await world.waitForAgent({ waitingFor: "never" });
  await controlAndWait(world, id, "stop");
  if (end === "merged") await remote.commit({ "a.txt": "changed since\n" });
  Object.assign(remote.pulls[0], { state: "closed", merged: end === "merged" });
  world.setScenario([plans(task("b")), buildsItsFile]);

  expect(await controlAndWait(world, id, "retry")).toMatchObject({ status: "done" });

  const a = end === "merged" ? "changed since\n" : "a\n";
  expect(await remote.files(remote.pulls[1].head)).toMatchObject({ "a.txt": a, "b.txt": "b\n", "half.txt": "half\n" });
  expect(remote.pulls[1].body.includes("Write a")).toBe(end === "closed");
  expect(JSON.stringify(world.agents({ job: "plan" }).at(-1).brief)).not.toContain('"pullRequest"');
});

test("a rejected quest's retry leaves out a run that was rejected alone, and takes up the others once", async () => {
  const { builds, discovers, finding, steers } = quests;
  const scenario = [discovers(1, finding("a"), finding("b")), steers(), builds("a"), builds("b")];
  const world = await createWorld({ github: true, scenario });
  await world.repo();
  const quest = await quests.quest(world, { autonomyLevel: "L2" });
  const { a, b } = await quests.ledgerOf(world, quest);
  await controlAndWait(world, a.runId, "reject");
  await world.sidecar.waitForStatus(quest.id, "needs-approval");
  await controlAndWait(world, quest.id, "reject");

  const next = await controlAndWait(world, quest.id, "retry");

  expect(await quests.ledgerOf(world, next)).toMatchObject({
    a: { disposition: "skipped" },
    b: { disposition: "in-flight" },
  });
  const again = await world.sidecar.request("POST", `/api/work/${b.runId}/retry`, {});
  expect(again.body.error.message).toContain("goes on from it already");
});

test("a retried quest's run hears the user's words in the order that they were said", async () => {
  const { builds, discovers, finding, steers } = quests;
  const scenario = [discovers(1, finding("a")), steers(), builds("a", { waitFor: "go" })];
  const world = await createWorld({ github: true, scenario });
  await world.repo();
  const { id } = await quests.launchQuest(world);
  const { brief } = await world.waitForAgent({ waitingFor: "go" });
  await world.sidecar.control(brief.runId, "tell", { text: "Use tabs" });
  await world.sidecar.control(id, "tell", { text: "Use spaces after all" });
  await controlAndWait(world, id, "stop");
  world.release("go");

  await controlAndWait(world, id, "retry");

  const { told } = world.agents({ job: "review" }).at(-1).brief;
  expect(told.map(({ text }) => text)).toEqual(["Use tabs", "Use spaces after all"]);
});
