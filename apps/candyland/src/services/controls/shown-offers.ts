import type { Control } from "@candyland/contracts";
import { badInput, Refusal } from "../../errors.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { offerSummaries } from "../../store/views/offers.ts";
import { listOf } from "../../text/strings.ts";

/** Refuses a decision unless the offers that the person was shown are exactly those that it would decide. */
export function requireShown(store: Store, work: WorkRow, control: Control, shown: string[]): void {
  if (control !== "approve" && control !== "reject") throw badInput("offers: only approve and reject take them.");
  const offers = offerSummaries(store, work);
  if (offers.length === 0) throw new Refusal("wrong-status", `Cannot ${control} ${work.id}: it is ${work.status}.`);

  const unseen = offers.filter(({ id }) => !shown.includes(id)).map(({ workId }) => workId);
  if (unseen.length === 0 && offers.length === new Set(shown).size) return;
  const change =
    unseen.length > 0
      ? `${listOf(unseen)} ${unseen.length > 1 ? "were" : "was"} offered anew`
      : "some of it no longer waits";
  throw new Refusal("offer-changed", `Nothing was decided: ${change} since you looked. Look at it again.`);
}
