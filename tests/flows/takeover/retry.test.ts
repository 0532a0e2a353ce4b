import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import * as campaigns from "../campaigns/scenario.ts";
import * as quests from "../quests/scenario.ts";
import { breaks, buildsItsFile, decides, delivered, plans, task } from "../runs/scenario.ts";
import { controlAndWait } from "../user-actions.ts";

const refusalOf = async (world, id, input = {}) =>
  JSON.stringify((await world.sidecar.request("POST", `/api/work/${id}/retry`, input)).body);

const writesAndWaits = (file) => ({ job: "build", steps: [{ write: { [file]: "half\n" } }, { waitFor: "never" }] });

async function stopWhileBuilding(world, { id }) {
  await world.waitForAgent({ waitingFor: "never" });
  await world.sidecar.control(id, "stop");
  return id;
}

test("a retried run keeps its intent, level, checks, caps and saved work, and its agents hear the text", async () => {
  const world = await createWorld({ scenario: [writesAndWaits("half.txt")] });
  const repo = await world.repo();
  const terms = { autonomyLevel: "L2", tokenCap: 900_000, costCap: 7 };
  const id = await stopWhileBuilding(world, await world.launch({ ...terms, verify: ["test -e half.txt"] }));

  world.setScenario([plans(task("rest")), buildsItsFile]);
  const next = await controlAndWait(world, id, "retry", { text: "Be brief", costCap: 9 });
  expect(next).toMatchObject({
    ...terms,
    costCap: 9,
    status: "needs-approval",
    repos: [{ checks: ["test -e half.txt"] }],
  });
  const { brief } = world.agents({ job: "build" }).at(-1);
  expect(brief.intent).toBe("Add a greeting");
  expect(JSON.stringify(brief)).toContain("Be brief");
  expect(await refusalOf(world, id)).toContain(`${next.id} goes on from it already`);
  expect(await refusalOf(world, next.id)).toContain("only work that has ended is retried");

  await world.sidecar.control(next.id, "approve");
  expect(await delivered(repo, await world.sidecar.waitForStatus(next.id, "done"))).toEqual(["half.txt", "rest.txt"]);
  expect(await refusalOf(world, next.id)).toContain("nothing is left to do");
  expect(await refusalOf(world, id, { text: " " })).toContain("is empty");
});

test("a partial run adds what was left to its open pull request", async () => {
  const world = await createWorld({
    github: true,
    scenario: [plans(task("a"), task("b")), breaks("b"), buildsItsFile, { job: "repair" }, decides("drop")],
  });
  const repo = await world.repo();
  const first = await world.run({ branch: "feature/files" });
  expect(first.status).toBe("partial");

  world.setScenario([plans(task("b")), buildsItsFile]);
  expect(await controlAndWait(world, first.id, "retry")).toMatchObject({
    status: "done",
    prs: [{ url: first.prs[0].url }],
  });
  expect(repo.remote.pulls).toHaveLength(1);
  const files = await repo.remote.files("feature/files");
  expect(files).toMatchObject({ "a.txt": "a\n", "b.txt": "b\n" });
  expect(files).not.toHaveProperty(["broken"]);
});

test("a partial run whose pull request has been merged opens a new one with the rest, once", async () => {
  const scenario = [plans(task("a"), task("b")), breaks("b"), buildsItsFile, { job: "repair" }, decides("drop")];
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();
  const { id } = await world.run();
  Object.assign(remote.pulls[0], { state: "closed", merged: true });
  world.setScenario([plans(task("b")), buildsItsFile]);

  const next = await controlAndWait(world, id, "retry");

  const files = await remote.files(remote.pulls[1].head);
  expect([files["a.txt"], files["b.txt"]]).toEqual([undefined, expect.any(String)]);
  expect(await refusalOf(world, id)).toContain(`${next.id} goes on from it already`);
  expect((await world.detritus(["report"])).stdout).toContain(`detritus status ${next.id}`);
});

test("a stopped run on a pull request goes on there, with its saved work", async () => {
  const world = await createWorld({ github: true, scenario: [plans(task("a")), buildsItsFile] });
  const repo = await world.repo();
  await world.run();
  world.setScenario([writesAndWaits("half.txt")]);
  const id = await stopWhileBuilding(world, await world.launch({ pr: repo.remote.pulls[0].number }));

  world.setScenario([plans(task("b")), buildsItsFile]);
  expect(await controlAndWait(world, id, "retry")).toMatchObject({ status: "done" });
  const files = await repo.remote.files(repo.remote.pulls[0].head);
  expect(Object.keys(files)).toEqual(expect.arrayContaining(["a.txt", "b.txt", "half.txt"]));
});

test("with no environment sent, a retry refuses to go on without the earlier values", async () => {
  const world = await createWorld({ scenario: [writesAndWaits("half.txt")] });
  await world.repo();
  const id = await stopWhileBuilding(
    world,
    await world.launch({ env: { DATABASE_URL: "postgres://u:hunter2pw@db/a" } }),
  );
  await world.sidecar.restart();
  expect(await refusalOf(world, id)).toMatch(/DATABASE_URL.*detritus retry/);
});

test("a retried quest builds what was left, from its saved work, and not what it delivered", async () => {
  const found = quests.discovers(1, quests.finding("a"), quests.finding("b"));
  const oneByOne = quests.steers({ parallel: false });
  const world = await createWorld({
    github: true,
    scenario: [found, oneByOne, quests.builds("a"), writesAndWaits("half.txt")],
  });
  const repo = await world.repo();
  const quest = await quests.launchQuest(world);
  const { runId } = (await world.waitForAgent({ waitingFor: "never" })).brief;
  await world.sidecar.control(quest.id, "pause");
  await world.sidecar.control(runId, "tell", { text: "Never use tabs" });
  await world.sidecar.control(quest.id, "stop");
  const { id } = quest;

  world.setScenario([found, oneByOne, quests.builds("b")]);
  const next = await controlAndWait(world, id, "retry");
  expect(next).toMatchObject({ kind: "quest", status: "done", runs: [{ title: "Fix b" }] });
  expect(await quests.ledgerOf(world, next)).toMatchObject({
    a: { note: expect.stringContaining("delivered this already") },
    b: { disposition: "delivered" },
  });
  expect(next.summary).toContain("1 had been delivered");
  expect(repo.remote.pulls).toHaveLength(2);
  expect(await repo.remote.files(repo.remote.pulls[1].head)).toMatchObject({ "b.txt": "b\n", "half.txt": "half\n" });
  expect(world.agents({ job: "review" }).at(-1).brief.told).toMatchObject([{ text: "Never use tabs" }]);
  expect(await refusalOf(world, runId)).toContain("goes on from it already");
  expect(await refusalOf(world, id)).toContain(`${next.id} goes on from it already`);
});

test.for(["reject", "retry"])("a retried quest leaves out an item whose run the user chose to %s", async (choice) => {
  const scenario = [quests.discovers(1, quests.finding("a")), quests.builds("a")];
  const world = await createWorld({ github: true, scenario });
  await world.repo();
  const { id, runs } = await quests.quest(world, { autonomyLevel: "L2" });
  if (choice === "reject") await world.sidecar.control(runs[0].id, "reject");
  else await world.sidecar.control(id, "stop").then(() => controlAndWait(world, runs[0].id, "retry"));
  await world.sidecar.waitForStatus(id, choice === "reject" ? "failed" : "stopped");

  const next = await controlAndWait(world, id, "retry");

  expect(next.runs).toEqual([]);
  expect(await quests.ledgerOf(world, next)).toMatchObject({ a: { disposition: "skipped" } });
});

test("a retried campaign goes on from what has landed", async () => {
  const { briefs, builds, child, commitment, decomposes, judges, satisfied } = campaigns;
  const planning = [briefs([commitment("a"), commitment("b")]), decomposes([child("a"), child("b", { deps: ["a"] })])];
  const world = await createWorld({ github: true, scenario: [...planning, builds("a"), writesAndWaits("half.txt")] });
  const repo = await world.repo();
  const id = await stopWhileBuilding(world, await campaigns.launchCampaign(world));
  const { children } = await world.sidecar.record(id);
  expect(await refusalOf(world, children[1].work.id)).toContain(`the campaign ${id}, so retry that`);

  world.setScenario([builds("b"), judges([satisfied("a"), satisfied("b")])]);
  expect(await controlAndWait(world, id, "retry")).toMatchObject({ kind: "campaign", status: "done" });
  const files = await repo.remote.files(repo.remote.pulls[0].head);
  expect(files).toMatchObject({ "a.txt": "a\n", "b.txt": "b\n", "half.txt": "half\n" });
  expect(world.agents({ job: "build" })).toHaveLength(3);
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
