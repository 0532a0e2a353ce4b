import { until } from "../../support/until.ts";

/** Oldest first. */
export const followUpsIn = async (world) => (await world.sidecar.get("/api/runs?mode=follow-up")).items.reverse();

/** Gives the record of the nth follow-up, once it has ended or needs a person. */
export async function waitForFollowUp(world, n = 1) {
  const { id } = await until(`follow-up ${n}`, async () => (await followUpsIn(world))[n - 1]);
  return world.sidecar.waitUntilEndedOrHeld(id);
}
