import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import { refusalsIn } from "../campaigns/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { briefsOf, sendBack, tell, toldIn, writes } from "./scenario.ts";

const { briefs, child, commitment, decomposes, judges, missed, satisfied } = campaigns;
const { discovers, finding, steers } = quests;

test("a quest that had finished looking takes another tick, and old and new runs hear it", async () => {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a")),
      discovers(2, finding("b")),
      steers(),
      quests.builds("a"),
      quests.builds("b"),
    ],
  });
  await world.repo();
  const { id } = await quests.quest(world, { autonomyLevel: "L2" });
  await tell(world, id, "Look at b too");
  await world.waitForAgent(({ job, brief }) => job === "discover" && brief.tick === 2);
  await world.sidecar.restart();
  await world.waitForAgent(({ job, brief }) => job === "review" && brief.instruction.includes("Fix b"));

  const { runs, ticks } = await world.sidecar.waitForStatus(id, "needs-approval");
  expect([runs.length, ticks.length]).toEqual([2, 2]);
  for (const run of runs) {
    const last = briefsOf(world, "review").findLast(({ runId }) => runId === run.id);
    expect(last.told).toMatchObject([{ text: "Look at b too", to: id }]);
  }
  await world.sidecar.control(id, "approve");
  expect((await world.sidecar.waitForStatus(id, "done")).ticks).toHaveLength(2);
});

test("a quest's rework goes to each run that waits, and one run can be sent back alone", async () => {
  const world = await createWorld({
    scenario: [
      discovers(1, finding("a"), finding("b")),
      steers(),
      quests.builds("a"),
      quests.builds("b"),
      { ...writes("fix", "second.txt"), when: { findings: "Once more" } },
      writes("fix", "first.txt"),
    ],
  });
  await world.repo();
  const { id, runs } = await quests.quest(world, { autonomyLevel: "L2" });
  const allWait = () => Promise.all(runs.map((run) => world.sidecar.waitForStatus(run.id, "needs-approval")));
  await expect(sendBack(world, id, { findings: [{ file: "a.txt", issue: "No" }] })).rejects.toThrow("its own run");

  await sendBack(world, id, { rework: "Add a note" });
  await allWait();
  await sendBack(world, runs[0].id, { rework: "Once more" });
  expect((await allWait()).map(toldIn)).toEqual([["Add a note", "Once more"], ["Add a note"]]);
  expect(briefsOf(world, "fix")).toHaveLength(3);
  await world.sidecar.control(id, "approve");
  expect((await world.sidecar.waitForStatus(id, "done")).ticks).toHaveLength(1);
});

test("a campaign's rework plans a further child, and is judged and offered again", async () => {
  const plans = (...children) => ({ report: { children } });
  const world = await createWorld({
    github: true,
    scenario: [
      briefs([commitment("a")]),
      decomposes([child("a")], { round: 1 }),
      { job: "decompose", steps: [plans(), plans(child("b", { commitments: [] }))] },
      campaigns.builds("a"),
      campaigns.builds("b", { waitFor: "go" }),
      judges([satisfied("a")]),
    ],
  });
  const repo = await world.repo();
  const { id } = await campaigns.campaign(world, { autonomyLevel: "L2" });
  await sendBack(world, id, { rework: "Add b as well" });
  await world.waitForAgent({ job: "build", waitingFor: "go" });
  await world.sidecar.restart();
  world.release("go");

  expect((await world.sidecar.waitForStatus(id, "needs-approval")).children).toHaveLength(2);
  expect(await refusalsIn(world, { id })).toEqual([expect.stringContaining("at least one child")]);
  expect(toldIn(briefsOf(world, "build").at(-1))).toEqual(["Add b as well"]);
  expect(briefsOf(world, "intent-review").map(toldIn)).toEqual([[], ["Add b as well"]]);
  await world.sidecar.control(id, "approve");
  await world.sidecar.waitForStatus(id, "done");
  expect(await repo.remote.files(repo.remote.pulls[0].head)).toHaveProperty(["b.txt"]);
  expect(repo.remote.pulls[0].body).toContain("Add b as well");
});

test("a campaign that is blocked on a missed commitment is done once the user withdraws it", async () => {
  const withdrawn = [{ commitmentId: "b", quote: "Forget b" }];
  const world = await createWorld({
    github: true,
    env: { CANDYLAND_REMEDIATION_ROUNDS: "1" },
    scenario: [
      briefs([commitment("a"), commitment("b")]),
      decomposes([child("a", { commitments: ["a", "b"] })], { round: 1 }),
      decomposes([child("c", { commitments: ["b"] })]),
      campaigns.builds("a"),
      campaigns.builds("c"),
      { job: "intent-review", when: { told: "Forget b" }, report: { verdicts: [satisfied("a")], withdrawn } },
      judges([satisfied("a"), missed("b")]),
    ],
  });
  const repo = await world.repo();
  const { id, status, children } = await campaigns.campaign(world);
  expect(status).toBe("blocked");
  await tell(world, id, "Forget b");
  await world.sidecar.control(id, "resume");

  const ended = await world.sidecar.waitUntilEndedOrHeld(id);
  expect(ended).toMatchObject({ status: "done", commitments: [{ id: "a" }] });
  expect(ended.children).toHaveLength(children.length);
  expect(repo.remote.pulls).toMatchObject([{ draft: false }]);
});
