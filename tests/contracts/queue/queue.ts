import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { locateHome } from "../../../apps/candyland/src/config/home.ts";
import { loadAdapter } from "../../../apps/candyland/src/services/remote/adapter.ts";
import { assets } from "../../support/programs.ts";

/** The built adapter, with the clone's SDK. A process can set up the SDK only once, so every test shares it. */
export const adapter = await loadAdapter(locateHome({ CANDYLAND_HOME: join(assets, "no-home") }), assets);

export const never = new AbortController().signal;

const publicKey = () => randomBytes(32).toString("base64url");

export function queuedRun(fields = {}) {
  const id = `r-${randomBytes(4).toString("hex")}`;
  return { id, runId: id, sidecarKey: publicKey(), declinedBy: [], timeoutMs: 30_000, ...fields };
}

export function openQueue(env) {
  const queue = adapter.openQueue(env);
  onTestFinished(() => queue.close());
  return queue;
}

/** A worker that claims each run at once, and holds it until the test releases it or its signal aborts. */
export function createTaker(name: string, fields = {}) {
  const startedAt = new Date().toISOString();
  const identity = { name, key: publicKey(), host: "127.0.0.1", port: 1, version: "1", slots: 1, startedAt, ...fields };
  const holds = [];
  const problems = [];
  const hold = (run, claim, signal) =>
    new Promise<void>((release, fail) => {
      holds.push({ run, signal, release, fail });
      signal.addEventListener("abort", () => release());
      claim().catch(fail);
    });
  return { identity, holds, problems, hold, onConnection: (problem) => problems.push(problem) };
}

export async function startTaker(env, name: string, fields = {}, taker = createTaker(name, fields)) {
  const worker = await adapter.takeRuns(env, taker);
  let stopped: Promise<void> | undefined;
  const stop = () => (stopped ??= worker.stop());
  onTestFinished(stop);
  return { ...taker, stop };
}
