import { expect, test } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { storeFileOf, withStore } from "../../support/store-file.ts";
import { greet, tokensOf } from "../agents/scenario.ts";
import { builds, discovers, finding, quest, steers } from "../quests/scenario.ts";

const scenario = [
  discovers(1, finding("a")),
  steers(),
  builds("a"),
  { job: "build", when: { instruction: "Hang" }, steps: [{ bash: "true" }, { waitFor: "never" }] },
  { job: "build", when: { instruction: "Overspend" }, steps: [{ bash: "true", usage: { input: 20_000 } }, greet] },
  { job: "build", steps: [greet] },
];

const idsIn = ({ items }) => items.map(({ id }) => id);

test("the report sorts work by what it needs, and counts each agent's cost once", async () => {
  const world = await createWorld({ github: true, scenario });
  const { remote } = await world.repo();
  const done = await quest(world);
  const held = await quest(world, { autonomyLevel: "L2" });
  const failed = await world.run({ prompt: "Overspend", noPlan: true, tokenCap: 10_000 });
  const scheduled = await world.launch({ startAt: "8h" });

  const report = (await world.detritus(["report", "--json"])).json;

  expect(report).toMatchObject({
    needsYou: {
      items: [{ id: held.runs[0].id, commands: expect.arrayContaining([expect.stringMatching(/approve/)]) }],
    },
    delivered: { items: [{ id: done.runs[0].id, proof: { headline: "1 of 1 commitment met: 1 cited" }, prs: [{}] }] },
    failed: { items: [{ id: failed.id, reason: { code: "token-cap" } }] },
    otherEndings: { items: [{ id: done.id }] },
    underWay: { items: [{ id: scheduled.id }] },
    usage: { tokens: tokensOf(world.agents()) },
  });
  const cost = done.usage.costUsd + held.usage.costUsd + failed.usage.costUsd;
  expect(cost).toBeGreaterThan(0);
  expect(report.usage.costUsd).toBeCloseTo(cost, 4);
  expect(report.spend.map(({ costUsd }) => costUsd)).toEqual([...Array(23).fill(0), report.usage.costUsd]);

  const { stdout } = await world.detritus(["report"]);
  expect(stdout).toContain(`detritus approve ${held.runs[0].id}`);
  expect(stdout).toContain(`/pull/${remote.pulls[0].number} (open)`);
  expect(stdout).toContain(`${"·".repeat(23)}█ now`);
});

test("old work is left out, unless it still needs a person", async () => {
  const world = await createWorld({ github: true, scenario });
  await world.repo();
  const done = await world.run({ noPlan: true });
  const held = await world.run({ noPlan: true, autonomyLevel: "L2" });
  await world.sidecar.stop();
  const earlier = (column) => `${column} = strftime('%Y-%m-%dT%H:%M:%fZ', ${column}, '-36 hours')`;
  withStore(storeFileOf(world), (sqlite) =>
    sqlite.exec(`update work set ${["ended_at", "updated_at"].map(earlier)}; update agents set ${earlier("ended_at")}`),
  );
  await world.sidecar.start();

  const day = await world.sidecar.get("/api/report");
  const days = await world.sidecar.get("/api/report?since=47h");

  expect([idsIn(day.needsYou), idsIn(day.delivered), day.usage.tokens]).toEqual([[held.id], [], 0]);
  expect([idsIn(days.needsYou), idsIn(days.delivered)]).toEqual([[held.id], [done.id]]);
  expect(days.spend[5].costUsd).toBeCloseTo(done.usage.costUsd + held.usage.costUsd, 4);
});

test("the spend of an agent that never ended counts, while it runs and after its work is stopped", async () => {
  const world = await createWorld({ scenario });
  await world.repo();
  const { id } = await world.launch({ prompt: "Hang", noPlan: true });
  await world.sidecar.waitForEvent(id, "agent.tool-result");
  await expect.poll(async () => (await world.sidecar.get("/api/report")).usage.tokens).toBeGreaterThan(0);

  await world.sidecar.control(id, "stop");
  await world.sidecar.waitForEvent(id, "agent.ended");

  expect((await world.sidecar.get("/api/report")).usage).toEqual((await world.sidecar.record(id)).usage);
});

test("an empty store has a plain report, and a bad or future time is refused", async () => {
  const world = await createWorld();

  expect((await world.detritus(["report", "--since", "22:00"])).stdout).toContain("Nothing has ended");
  for (const [since, why] of [
    ["yesterday", "is not a time"],
    ["2999-01-01", "is not in the past"],
  ]) {
    const refused = await world.detritus(["report", "--since", since]);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(why) });
  }
});
