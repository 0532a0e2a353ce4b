import { expect, test } from "vitest";
import { agentRecords, greet, planOf, task, tokensOf } from "../../flows/agents/scenario.ts";
import * as quests from "../../flows/quests/scenario.ts";
import { createWorld } from "../../support/world.ts";

/** What one long reply adds to the bill. */
const REPLY = { tokens: 11_200, costUsd: 0.20506 };

const longReply = { bash: "true", usage: { output: 10_000 } };
/** A model takes time to answer. These replies then come whole, so nothing shows their size before their end. */
const longReplies = Array.from({ length: 24 }, () => [{ sleep: 700 }, longReply]).flat();
const thinkingReplies = Array.from({ length: 24 }, () => ({ ...longReply, thinkMs: 2000 }));

function expectWithinOneReply({ usage }, { tokenCap, costCap }) {
  const [spent, cap, reply] = tokenCap
    ? [usage.tokens, tokenCap, REPLY.tokens]
    : [usage.costUsd, costCap, REPLY.costUsd];
  expect(spent).toBeGreaterThanOrEqual(cap * 0.95);
  expect(spent).toBeLessThan(cap + reply);
}

test.each([
  ["token-cap", { tokenCap: 30_000 }],
  ["cost-cap", { costCap: 0.5 }],
])("a %s holds to within one long reply of the real claude, across a killed sidecar", async (code, cap) => {
  const steps = [greet, longReply, { waitFor: "restarted" }, ...longReplies];
  const world = await createWorld({ agent: "claude", scenario: [{ job: "build", steps }] });
  await world.repo();
  const { id } = await world.launch({ noPlan: true, ...cap });
  await world.waitForAgent({ waitingFor: "restarted" });
  await world.sidecar.restart();
  await world.waitForAgent({ resumed: true });
  world.release("restarted");

  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(run).toMatchObject({
    status: "failed",
    reason: { code, message: expect.stringContaining(`detritus retry ${id}`) },
  });
  expectWithinOneReply(run, cap);
  expect(run.usage.tokens).toBe(tokensOf(world.agents()));
  expect(await agentRecords(world, id)).toMatchObject([{ state: "over-budget", attempt: 1 }]);
});

test("agents that work at once are all ended in the middle of their replies", async () => {
  const world = await createWorld({
    agent: "claude",
    scenario: [
      planOf(task("a"), task("b"), task("c"), task("idle")),
      { job: "build", when: { task: "idle" }, steps: [{ waitFor: "never" }] },
      { job: "build", steps: [{ waitFor: "all" }, ...thinkingReplies] },
    ],
  });
  await world.repo();
  const { id } = await world.launch({ tokenCap: 50_000 });
  await world.waitForAgent(() => world.agents(({ waitingFor }) => waitingFor).length === 4);
  world.release("all");

  const run = await world.sidecar.waitUntilEndedOrHeld(id);

  expect(run).toMatchObject({ status: "failed", reason: { code: "token-cap" } });
  expectWithinOneReply(run, { tokenCap: 50_000 });
  expect((await agentRecords(world, id)).slice(1).map(({ state }) => state)).toEqual(Array(4).fill("over-budget"));
});

test("a quest's cap holds over its runs, and their failed attempts count", async () => {
  const world = await createWorld({
    agent: "claude",
    scenario: [
      quests.discovers(1, quests.finding("a"), quests.finding("b")),
      quests.steers(),
      { job: "build", when: { attempt: 1 }, steps: [longReply], report: false },
      { job: ["build", "repair"], steps: thinkingReplies },
    ],
  });
  await world.repo();

  const quest = await quests.quest(world, { costCap: 1 });

  const message = expect.stringMatching(/detritus retry q-.* a higher --cost-cap/);
  expect(quest).toMatchObject({ status: "failed", reason: { code: "cost-cap", message } });
  expectWithinOneReply(quest, { costCap: 1 });
});
