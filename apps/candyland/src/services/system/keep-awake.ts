import { tmpdir } from "node:os";
import { PassThrough } from "node:stream";
import { type Env, findProgram, start } from "@candyland/process";
import type { Logger } from "pino";
import type { Needs } from "../dependencies.ts";

/** An agent of paused work ends with no change of status. */
const RECHECK_MS = 5000;

/** Each holds off idle sleep for as long as its command runs. `cat` ends with its input, and so with the sidecar. */
const inhibitors: Partial<Record<NodeJS.Platform, { program: string; args: string[] }>> = {
  linux: { program: "systemd-inhibit", args: ["--what=idle", "--who=Detritus", "--why=Agents are at work", "cat"] },
  darwin: { program: "caffeinate", args: ["-i", "cat"] },
};

/**
 * Keeps the machine from idle sleep while agents or checks are at work, and not while work only waits. Where the system
 * refuses, it asks again only for the next work. Returns the function that ends this.
 */
export function keepAwake({ store, lifecycle }: Needs<"store" | "lifecycle">, env: Env, log: Logger) {
  let release: (() => Promise<void>) | undefined;
  let released = Promise.resolve();

  function update(): void {
    const isBusy = store.work
      .unended()
      .some(({ id, status }) => status === "running" || store.agents.runningIn(id).length > 0);
    if (isBusy) release ??= inhibit(env, log, update);
    else letSleep();
  }

  function letSleep(): void {
    released = Promise.all([released, release?.()]).then(() => {});
    release = undefined;
  }

  lifecycle.on("changed", update);
  update();
  return (): Promise<void> => {
    lifecycle.off("changed", update);
    letSleep();
    return released;
  };
}

/** Starts the system's inhibitor, if it has one, and calls `recheck` now and then. Returns the function that ends both. */
function inhibit(env: Env, log: Logger, recheck: () => void): () => Promise<void> {
  const inhibitor = inhibitors[process.platform];
  if (!inhibitor || !findProgram(inhibitor.program, env)) return async () => {};

  const input = new PassThrough();
  const child = start(inhibitor.program, inhibitor.args, { cwd: tmpdir(), env, input, timeoutMs: Infinity });
  child.stdout.resume();
  const exited = child.exited.then(
    ({ code, stderr }) => log.debug({ code, stderr }, "the machine may sleep"),
    (err) => log.debug({ err }, "the machine may sleep"),
  );
  const timer = setInterval(recheck, RECHECK_MS).unref();
  return () => {
    clearInterval(timer);
    input.end();
    child.end();
    return exited;
  };
}
