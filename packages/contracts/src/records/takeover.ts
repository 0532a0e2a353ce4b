import { refsDropped } from "../wording/dropped.ts";
import { isEnded, type Status } from "./status.ts";
import type { WorkRecord } from "./work/record.ts";

const retryStatuses: readonly Status[] = ["partial", "failed", "stopped"];

const onlyJudges = (work: WorkRecord): boolean => work.kind === "run" && work.verifies !== null;

/** Why `retry` refuses this work, or undefined if it takes it. The sidecar enforces this, and advice follows it. */
export function whyNoRetry(work: WorkRecord): string | undefined {
  const { status, reason, campaignId } = work;
  if (!isEnded(status)) return `it is ${status}, and only work that has ended is retried`;
  // A deadline also ends a quest that has done everything, and would have gone on watching.
  if (!retryStatuses.includes(status) && reason?.code !== "deadline")
    return `it is ${status}, so nothing is left to do`;
  if (work.refsDroppedAt) return `${refsDropped(work.refsDroppedAt)}, so launch it anew`;
  if (campaignId) return `it is a part of the campaign ${campaignId}, so retry that`;
  return onlyJudges(work) ? "it builds nothing, so give its own command again" : undefined;
}

/** Why `checkout` refuses this work, or undefined if it takes it. */
export function whyNoCheckout(work: WorkRecord): string | undefined {
  if (work.status === "created") return "it has not begun";
  if (work.refsDroppedAt) return refsDropped(work.refsDroppedAt);
  return work.autonomyLevel === "L1" ? "it only reports, and changes no file" : undefined;
}
