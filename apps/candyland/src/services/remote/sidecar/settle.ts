import { setTimeout as sleep } from "node:timers/promises";
import { Refusal } from "../../../errors.ts";
import { COPY_LIFE_MS } from "../protocol.ts";
import { findMoved, freeGrant, type RemoteNeeds, type RemoteRun, withClient } from "./remote-run.ts";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 10_000;

/**
 * Stops the copy of a superseded placement, charges the rest of what it spent, and has it deleted. A worker that is out
 * of reach is tried for as long as it would keep the copy.
 */
export async function settle(
  deps: RemoteNeeds,
  id: number,
  sidecar: Pick<RemoteRun, "keys" | "signal">,
): Promise<void> {
  const { store, budget } = deps;
  const { signal } = sidecar;
  const placement = store.placements.get(id);
  const copy = { runId: placement.workId, placementId: id };
  let { worker } = placement;
  const close = () => store.placements.update(id, { state: "closed" });

  for (let delay = FIRST_RETRY_MS; !signal.aborted; delay = Math.min(2 * delay, LONGEST_RETRY_MS)) {
    try {
      await withClient(sidecar, worker, async (client) => {
        const spent = await client.call("settle", copy);
        store.transactions.run(() => {
          budget.recordSpend(placement, spent);
          freeGrant(store, id, spent);
        });
        await client.call("remove", copy);
      });
      return close();
    } catch (error) {
      const isGone = error instanceof Refusal && error.code === "not-found";
      if (isGone || Date.now() > Date.parse(placement.startedAt) + COPY_LIFE_MS) return close();
      if (signal.aborted) return;
      const pause = sleep(delay, undefined, { signal }).catch(() => undefined);
      // A new address ends the pause, and a Temporal that is down does not prolong it.
      const moved = findMoved(deps, worker).then((found) => {
        worker = found ?? worker;
        return found ?? pause;
      });
      await Promise.race([pause, moved]);
    }
  }
}
