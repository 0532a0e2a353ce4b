import { isActive, type Reason } from "@candyland/contracts";
import { awakeTimer } from "@candyland/process";
import type { Logger } from "pino";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";
import { retryAdvice, tooLateFor, watchCutoff } from "./deadline.ts";
import type { Lifecycle } from "./lifecycle.ts";

/** How long a run gets, once its agents are ended, to come to an ending of its own. */
const GRACE_MS = 15_000;

interface Dependencies {
  store: Store;
  lifecycle: Lifecycle;
  log: Logger;
}

/**
 * Holds a flow to its deadline where no agent is there to be ended: a quest that only waits, and a run whose set-up or
 * checks go on. Returns the function that stops doing so.
 */
export function enforceDeadline({ store, lifecycle, log }: Dependencies, { id, kind }: WorkRow): () => void {
  const logged = (action: () => void) => () => {
    try {
      action();
    } catch (err) {
      log.error({ err, id }, "could not enforce the deadline");
    }
  };
  const wake = logged(() => lifecycle.wake(id));
  if (kind !== "run") return watchCutoff(store, id, "starting", wake);

  const fail = logged(() => {
    const reason = whyOverrun(store, store.work.get(id));
    if (reason) lifecycle.move(id, "failed", { reason });
  });
  let grace: ReturnType<typeof awakeTimer> | undefined;
  const stopWatching = watchCutoff(store, id, "finishing", () => {
    grace = awakeTimer(GRACE_MS, fail);
  });
  return () => {
    stopWatching();
    grace?.cancel();
  };
}

/** A run that has reached its delivery is left to finish it, since it may have pushed already. */
function whyOverrun(store: Store, run: WorkRow): Reason | undefined {
  const reason = tooLateFor(store, run.id, "finishing");
  if (!reason || !isActive(run.status) || run.phase === "PR") return undefined;
  const left = store.tasks.ofRun(run.id).filter(({ state }) => state !== "done");
  const lines = [
    `${reason.message} The run was still in its ${run.phase} phase, so nothing was delivered.`,
    ...left.slice(0, 10).map(({ id, title }) => `Task ${id} (${title}) was left out.`),
    ...retryAdvice(run),
  ];
  return { ...reason, message: lines.join("\n") };
}
