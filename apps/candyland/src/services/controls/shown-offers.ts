import { badInput, Refusal } from "../../errors.ts";
import type { Store } from "../../store/store.ts";
import type { WorkRow } from "../../store/tables/work.ts";
import { offerSummaries } from "../../store/views/offers.ts";

/** Refuses an approval unless the offers that the person was shown are exactly those that it would approve. */
export function requireShown(store: Store, work: WorkRow, control: string, shown: string[]): void {
  if (control !== "approve") throw badInput(`Only approve takes offers, and ${control} does not.`);
  const offers = offerSummaries(store, work);
  if (offers.length === 0) throw new Refusal("wrong-status", `Cannot approve ${work.id}: it is ${work.status}.`);

  const unseen = offers.filter(({ id }) => !shown.includes(id)).map(({ workId }) => workId);
  if (unseen.length === 0 && offers.length === new Set(shown).size) return;
  const change = unseen.length > 0 ? `${unseen.join(", ")} was offered anew` : "some of it no longer waits";
  throw new Refusal("offer-changed", `Nothing was approved: ${change} since you looked. Look at it again.`);
}
