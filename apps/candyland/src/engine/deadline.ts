import type { Reason } from "@candyland/contracts";
import { Blocked } from "../errors.ts";
import { isUnderCampaign, payersOf } from "../lineage.ts";
import type { Store } from "../store/store.ts";
import type { WorkRow } from "../store/tables/work.ts";

const MINUTE = 60_000;
/** Timers stop while a laptop sleeps, so a long wait checks the clock this often. */
export const CLOCK_CHECK_MS = 30_000;

/** What a deadline ends, in the order in which it does. */
export type Activity = "starting" | "building" | "repairing" | "finishing";

/** The share of the wind-down after which each activity ends. Most of it is for the checks and the review. */
const endsAfter: Record<Activity, number> = { starting: 0, building: 0.25, repairing: 0.4, finishing: 1 };
/** A campaign's children leave it time for its intent review. */
const UNDER_CAMPAIGN = 0.6;

/**
 * The wind-down is a tenth of the time, as it is of a cap. A review is no quicker in a short night, nor slower in a long
 * one, so it is 20 to 60 minutes, unless that would leave too little for the work itself.
 */
export function windDownStart(start: number, until: number): number {
  const time = until - start;
  return until - Math.min(Math.max(0.1 * time, 20 * MINUTE), 60 * MINUTE, 0.4 * time);
}

/** When this activity must end, or `Infinity`. What a person has approved is finished however late that was. */
export function cutoffOf(store: Store, id: string, activity: Activity): number {
  const work = store.work.get(id);
  if (!work.until || !work.windDownAt) return Number.POSITIVE_INFINITY;
  if (activity === "finishing" && store.approvals.hasAny(id)) return Number.POSITIVE_INFINITY;
  const start = Date.parse(work.windDownAt);
  const share = Math.min(endsAfter[activity], isUnderCampaign(work) ? UNDER_CAMPAIGN : 1);
  return start + share * (Date.parse(work.until) - start);
}

const TIME_RAN_OUT = "The time that --until allowed ran out.";

/** The reason why it is too late for this activity, if it is. */
export function tooLateFor(store: Store, id: string, activity: Activity): Reason | undefined {
  if (Date.now() < cutoffOf(store, id, activity)) return undefined;
  return { code: "deadline", message: TIME_RAN_OUT };
}

/** The advice for work that its deadline has ended. A child gets none, since its parent quotes the reason. */
export function retryAdvice(work: WorkRow): string[] {
  if (payersOf(work).length > 1) return [];
  const onlyReads = work.mode === "solo" && work.autonomyLevel === "L1";
  if (onlyReads) return ["To try again, launch it with a later --until."];
  return [`To go on with what is left, run \`detritus retry ${work.id}\`.`];
}

/** Calls `onCutoff` once it is too late for this activity. Returns the function that stops watching. */
export function watchCutoff(store: Store, id: string, activity: Activity, onCutoff: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  const check = () => {
    const left = cutoffOf(store, id, activity) - Date.now();
    if (left <= 0) onCutoff();
    else if (Number.isFinite(left)) timer = setTimeout(check, Math.min(left, CLOCK_CHECK_MS));
  };
  check();
  return () => clearTimeout(timer);
}

/** Like `watchCutoff`, for a command of unfinished work. It has as long as a repair has. */
export const watchCommand = (store: Store, id: string, cut: (error: Blocked) => void): (() => void) =>
  watchCutoff(store, id, "repairing", () => cut(new Blocked("deadline", TIME_RAN_OUT)));

/**
 * A person who asks for more after the deadline is back, so it no longer holds: for the work, its
 * descendants, and the campaign that must review it.
 */
export function liftPassedDeadline(store: Store, id: string): void {
  const { until, campaignId } = store.work.get(id);
  if (!until || Date.now() < Date.parse(until)) return;
  const lift = (id: string) => store.work.update(id, { windDownAt: null, until: null });
  const liftWithDescendants = (id: string) => {
    lift(id);
    for (const child of store.work.liveChildren(id)) liftWithDescendants(child.id);
  };
  store.transactions.run(() => {
    liftWithDescendants(id);
    if (campaignId) lift(campaignId);
  });
}
