import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import { buildsItsFile, plans, task } from "../runs/scenario.ts";
import { commitOn, controlAndWait } from "../user-actions.ts";

const CHANGED_AGAIN = expect.stringContaining("since your commits, the work has changed mine.txt again");

test("a second checkout does not hide that an agent has undone the user's edit", async () => {
  const fixes = { job: "fix", steps: [{ bash: "rm mine.txt" }, { waitFor: "go" }] };
  const world = await createWorld({ github: true, scenario: [plans(task("a")), buildsItsFile, fixes] });
  const repo = await world.repo();
  const { id } = await world.run({ autonomyLevel: "L2" });
  await world.sidecar.control(id, "checkout");
  await commitOn(repo, `takeover-${id}`, { "mine.txt": "mine\n" });
  await controlAndWait(world, id, "resume");
  await world.sidecar.control(id, "reject", { rework: "Tidy up" });
  await world.waitForAgent({ waitingFor: "go" });

  await world.sidecar.control(id, "checkout");
  world.release("go");

  expect((await world.sidecar.waitUntilEndedOrHeld(id)).notices).toContainEqual(CHANGED_AGAIN);
});

test("to check a retry out keeps it on the branch that it follows", async () => {
  const world = await createWorld({ github: true, scenario: [plans(task("a")), buildsItsFile] });
  const repo = await world.repo();
  const first = await world.run({ autonomyLevel: "L2" });
  const name = `takeover-${first.id}`;
  await world.sidecar.control(first.id, "checkout");
  await controlAndWait(world, first.id, "stop");
  world.setScenario([plans(task("b")), buildsItsFile]);
  const { id } = await controlAndWait(world, first.id, "retry");
  await commitOn(repo, name, { "mine.txt": "mine\n" });

  expect(await world.sidecar.control(id, "checkout")).toMatchObject({ branches: [{ name }] });
  await controlAndWait(world, id, "resume");
  await controlAndWait(world, id, "approve");

  expect(await repo.remote.files(repo.remote.pulls[0].head)).toMatchObject({ "mine.txt": "mine\n", "b.txt": "b\n" });
});

test("a campaign's children are told of the user's edits, and a notice names one that they undo", async () => {
  const { briefs, builds, child, commitment, decomposes, judges, satisfied } = campaigns;
  const throughout = [briefs([commitment("a")]), judges([satisfied("a")]), builds("a")];
  const world = await createWorld({ github: true, scenario: [...throughout, decomposes([child("a")])] });
  const repo = await world.repo();
  const { id } = await campaigns.campaign(world, { autonomyLevel: "L2" });
  await commitOn(repo, `campaign/${id}`, { "mine.txt": "mine\n" });
  expect((await controlAndWait(world, id, "resume")).notices).toEqual([]);
  const further = decomposes([child("z", { commitments: ["a"] })]);
  world.setScenario([...throughout, further, builds("z", { bash: "rm mine.txt" })]);

  const { notices } = await controlAndWait(world, id, "reject", { rework: "Add z" });

  expect(notices).toEqual([CHANGED_AGAIN]);
  expect(world.agents({ job: "build" }).at(-1).brief.attention).toEqual([expect.stringContaining("to mine.txt.")]);
});
