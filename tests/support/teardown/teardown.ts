import { deepStrictEqual } from "node:assert";
import { rmSync } from "node:fs";
import { processesOf, signalProcess } from "../processes.ts";
import { until } from "../until.ts";
import { assertDeliveriesHold } from "./deliveries.ts";

const GRACE_MS = 8000;

/** Ends a world and asserts what must hold after every test. The folder of a failed test is kept. */
export async function tearDown(world, hasFailed: boolean) {
  const faults: Error[] = [];
  const steps = [
    () => world.sidecar.stop(),
    () => assertNoSurvivor(world.folder),
    () => assertScenarioRan(world),
    () => assertDeliveriesHold(world),
    ...world.checkouts.map((checkout) => () => checkout.assertUnchanged()),
    () => world.github?.close(),
    () => world.gitlab?.close(),
    () => world.model?.close(),
  ];
  for (const step of steps) {
    try {
      await step();
    } catch (fault) {
      faults.push(fault);
    }
  }

  if (hasFailed || faults.length > 0) console.error(`Kept ${world.folder}\n${world.sidecar.log.slice(-3000)}`);
  else rmSync(world.folder, { recursive: true, force: true, maxRetries: 3 });
  if (faults.length > 0) throw faults.length === 1 ? faults[0] : new AggregateError(faults, faults.join("\n"));
}

async function assertNoSurvivor(folder: string) {
  await until("its processes to end", () => processesOf(folder).length === 0, GRACE_MS).catch(() => {
    const survivors = processesOf(folder);
    for (const { pid } of survivors) signalProcess(pid, "SIGKILL");
    throw new Error(`Processes outlived the test: ${survivors.map(({ command }) => command).join("; ")}`);
  });
}

function assertScenarioRan(world) {
  const problems = world.agents().flatMap(({ problem }) => problem ?? []);
  deepStrictEqual(problems, [], `The scenario could not be run: ${problems[0]}`);
}
