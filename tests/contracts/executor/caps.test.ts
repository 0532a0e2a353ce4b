import { expect, test } from "vitest";
import { agentRecords, greet, tokensOf, waitForAgents } from "../../flows/agents/scenario.ts";
import { builds, discovers, finding, launchQuest, steers } from "../../flows/quests/scenario.ts";
import { buildsItsFile, plans, statesOf, task } from "../../flows/runs/scenario.ts";
import { forEachExecutor } from "./executors.ts";

const REPLY = { tokens: 49_600, costUsd: 0.2 };
/** Each is worth twenty replies. */
const caps = [
  ["token-cap", { tokenCap: 992_000 }, "tokens"],
  ["cost-cap", { costCap: 4 }, "costUsd"],
];

const reply = { bash: "true", times: 1, usage: { input: 49_500, output: 100, cacheWrite: 0, cacheRead: 0 } };
/** A model takes time to answer, in which an agent can be ended. */
const replies = (count) => Array.from({ length: count }, () => [{ sleep: 300 }, reply]).flat();

forEachExecutor((setUp) => {
  test.for(caps)("near its %s a run goes serial, and delivers what is finished", async ([code, cap]) => {
    const costing = (input) => ({ bash: "true", usage: { input } });
    const { world, repo, terms } = await setUp({
      scenario: [
        { ...plans(task("a"), task("b"), task("c")), steps: [costing(805_000)] },
        { job: "build", steps: [costing(45_000), ...buildsItsFile.steps] },
      ],
    });

    const run = await world.run({ ...terms, ...cap });

    expect(run).toMatchObject({ status: "partial", reason: { code } });
    expect(Object.values(statesOf(run)).sort()).toEqual(["done", "done", "skipped"]);
    const [, first, second] = await agentRecords(world, run.id);
    expect(Date.parse(second.startedAt)).toBeGreaterThanOrEqual(Date.parse(first.endedAt));
    expect(repo.remote.pulls).toHaveLength(1);
  });

  test.for(caps)("a quest's %s ends two runs at work to within a reply each", async ([code, cap, unit]) => {
    const { world, terms } = await setUp({
      workers: 2,
      scenario: [
        discovers(1, finding("a"), finding("b")),
        steers(),
        ...["a", "b"].map((key) => builds(key, { waitFor: "both" }, ...replies(40))),
      ],
    });
    const { id } = await launchQuest(world, { ...terms, ...cap });
    await waitForAgents(world, 2, { waitingFor: "both" });
    world.release("both");

    const { usage, ...quest } = await world.sidecar.waitUntilEndedOrHeld(id);

    expect(quest).toMatchObject({ status: "failed", reason: { code } });
    expect(usage[unit] / REPLY[unit]).toBeGreaterThanOrEqual(19);
    expect(usage[unit] / REPLY[unit]).toBeLessThanOrEqual(22);
    expect(usage.tokens).toBe(tokensOf(world.agents()));
  });

  test("a run that needs most of its cap is delivered, at no cost in attempts", async () => {
    const { world, terms } = await setUp({
      env: { CANDYLAND_AGENT_ATTEMPTS: "1" },
      scenario: [{ job: "build", steps: [...replies(3), greet] }],
    });

    const run = await world.run({ ...terms, noPlan: true, tokenCap: 190_000 });

    expect(run).toMatchObject({ status: "done", usage: { tokens: tokensOf(world.agents()) } });
  });

  test("a cap that is smaller than one reply ends the run", async () => {
    const { world, terms } = await setUp({ scenario: [{ job: "build", steps: [...replies(3), greet] }] });

    const run = await world.run({ ...terms, noPlan: true, tokenCap: 1 });

    expect(run).toMatchObject({ status: "failed", reason: { code: "token-cap" } });
  });

  test("the deadline ends a run whose agent never would", async () => {
    const { world, terms } = await setUp({ scenario: [{ job: "build", steps: [greet, { waitFor: "never" }] }] });

    const run = await world.run({ ...terms, noPlan: true, until: "15s" });

    expect(run).toMatchObject({ status: "failed", reason: { code: "deadline" } });
    // On a busy machine the time may run out before the agent has started.
    expect([[], ["over-budget"]]).toContainEqual((await agentRecords(world, run.id)).map(({ state }) => state));
  });
});
