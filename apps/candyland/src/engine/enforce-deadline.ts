import { isActive, type Reason } from "@candyland/contracts";
import { awakeTimer } from "@candyland/process";
import type { Logger } from "pino";
import { isUnderCampaign } from "../lineage.ts";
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

  let grace: ReturnType<typeof awakeTimer> | undefined;
  const giveGrace = (wasOutOfReach = false) => {
    const onOver = () => {
      const run = store.work.get(id);
      // Once its worker is back, the run needs a whole grace to collect the result and reach its delivery.
      const isOutOfReach = mayHaveFinishedElsewhere(store, run);
      if (isOutOfReach || wasOutOfReach) return giveGrace(isOutOfReach);
      const reason = whyOverrun(store, run);
      if (reason) lifecycle.move(id, "failed", { reason });
    };
    grace = awakeTimer(GRACE_MS, logged(onOver));
  };
  const stopWatching = watchCutoff(store, id, "finishing", giveGrace);
  return () => {
    stopWatching();
    grace?.cancel();
  };
}

/**
 * A worker that is out of reach may have finished in time, as when this machine wakes with no network. It keeps to the
 * deadline itself. A campaign cannot wait for it, since it has the rest to deliver.
 */
const mayHaveFinishedElsewhere = (store: Store, run: WorkRow): boolean =>
  run.reason?.code === "worker-unreachable" && !isUnderCampaign(run) && store.placements.current(run.id) !== undefined;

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
