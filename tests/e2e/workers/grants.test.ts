import { expect, test } from "vitest";
import { agentRecords, greet, tokensOf } from "../../flows/agents/scenario.ts";
import { until } from "../../support/until.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { createWorld } from "../../support/world.ts";

const CAP = 200_000;
const GRANT = (0.95 * CAP) / 4;
const REPLY = 11_200;

/** A model takes time to answer, in which an agent can be ended. */
const replies = Array.from({ length: 8 }, () => [{ sleep: 700 }, { bash: "true", usage: { output: 10_000 } }]).flat();

test("with the sidecar away, the real claude stops at the end of its grant, and later goes on in its conversation", async () => {
  const temporal = await startTemporal();
  const world = await createWorld({ github: true, env: { ...temporal.env, CANDYLAND_AGENT_ATTEMPTS: "1" } });
  await world.repo();
  const scenario = [{ job: "build", steps: [{ waitFor: "away" }, ...replies, greet] }];
  const { machine } = await startWorker(world, { agent: "claude", scenario });
  const { id } = await world.launch({ remote: true, noPlan: true, tokenCap: CAP });
  await machine.waitForAgent({ waitingFor: "away" });

  await world.sidecar.kill();
  machine.release("away");
  await until("claude to end", () => !machine.processes().some(({ command }) => command.includes("--max-turns")));

  expect(machine.agents()).toMatchObject([{ finished: false }]);
  expect(tokensOf(machine.agents())).toBeGreaterThanOrEqual(GRANT);
  expect(tokensOf(machine.agents())).toBeLessThan(GRANT + 2 * REPLY);

  await world.sidecar.start();
  expect(await world.sidecar.waitUntilEndedOrHeld(id)).toMatchObject({ status: "done" });
  expect(machine.agents({ job: "build" })[1]).toMatchObject({ resumed: true });
  expect(await agentRecords(world, id)).toMatchObject([{ job: "build", attempt: 1 }, { job: "review" }]);
});
