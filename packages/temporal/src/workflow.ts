import { defineSignal, proxyActivities, setHandler } from "@temporalio/workflow";

/*
 * Workers of all versions share a task queue, and each replays what the others began. So the commands of this workflow,
 * and the names here, must not change.
 */

/** Waits until a worker has held the run and let go of it. Temporal hands it on whenever a worker fails or is silent. */
export async function remoteRun(run: { timeoutMs: number }): Promise<void> {
  // A claim only has to be in the history, where the sidecar reads it.
  setHandler(defineSignal<[unknown]>("claim"), () => {});
  const { hold } = proxyActivities<{ hold(run: unknown): Promise<void> }>({
    startToCloseTimeout: "365 days",
    heartbeatTimeout: run.timeoutMs,
    retry: { initialInterval: "100 ms", backoffCoefficient: 1.5, maximumInterval: "2 s" },
    // Otherwise the run would go to whichever worker ran this code, ahead of those that have waited longer.
    allowEagerDispatch: false,
  });
  await hold(run);
}
