import { randomUUID } from "node:crypto";
import { beforeAll, describe, expect, onTestFinished } from "vitest";
import { createWorld } from "../../support/in-process-world.ts";
import { suiteContext } from "../../support/suite-context.ts";
import { startTemporal } from "../../support/workers/temporal.ts";
import { startWorker } from "../../support/workers/worker.ts";

/**
 * Runs `cases` against each executor. `setUp` gives a world with one repo on the fake GitHub, whose agents, signals and
 * scenario are those of all its machines. `terms` belongs in each launch.
 */
export function forEachExecutor(cases) {
  describe("the local executor", () => cases((options) => setUpUser(options, {})));

  describe("the Temporal executor", () => {
    const suite = suiteContext();
    let temporal: Awaited<ReturnType<typeof startTemporal>>;
    beforeAll(async () => {
      temporal = await startTemporal(suite);
    });
    cases((options) => setUpWithWorkers(options, { ...temporal.env, CANDYLAND_TEMPORAL_TASK_QUEUE: randomUUID() }));
  });
}

async function setUpUser({ scenario, env }, temporalEnv) {
  const world = await createWorld({ github: true, scenario, env: { ...env, ...temporalEnv } });
  return { world, repo: await world.repo(), terms: {}, workerNames: [null] };
}

/** Each worker has one slot, so runs that are under way at once are on different workers. */
async function setUpWithWorkers({ workers = 1, ...options }, temporalEnv) {
  const { world, repo } = await setUpUser(options, temporalEnv);
  const workerNames = Array.from({ length: workers }, (_, index) => `worker-${index + 1}`);
  const started = await Promise.all(workerNames.map((name) => startWorker(world, { name, slots: 1 })));
  const machines = started.map(({ machine }) => machine);
  const ownAgents = world.agents.bind(world);
  for (const name of ["agents", "processes", "release", "setScenario"]) {
    const method = world[name];
    world[name] = (value) => [world, ...machines].flatMap((machine) => method.call(machine, value));
  }
  // Only the leads of quests and campaigns run on the user's machine.
  onTestFinished(() => expect(ownAgents().filter(({ brief }) => brief?.runId)).toEqual([]));
  return { world, repo, terms: { remote: true }, workerNames };
}
