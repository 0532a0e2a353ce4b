import { startTemporal } from "../../support/workers/temporal.ts";
import { startWorker } from "../../support/workers/worker.ts";
import { createWorld } from "../../support/world.ts";

/** Decisions are the same in the sandbox, and take longer. */
export const NO_SANDBOX = { CANDYLAND_SANDBOX: "off" };

/** A user's world with one worker, named birch. `ofWorker` is the worker's own environment. */
export async function worldWithWorker({ env = {}, ofWorker = {}, ...options } = {}) {
  const temporal = await startTemporal();
  const world = await createWorld({ ...options, env: { ...NO_SANDBOX, ...temporal.env, ...env } });
  const worker = await startWorker(world, { name: "birch", env: ofWorker });
  return { world, worker, machine: worker.machine };
}
