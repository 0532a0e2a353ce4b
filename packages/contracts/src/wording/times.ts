import type { ReportItem } from "../api/report.ts";
import { isActive } from "../records/status.ts";
import type { Schedule } from "../records/work/preview.ts";
import { clock } from "./quantities.ts";
import { workerText } from "./workers.ts";

/** The local date and time, such as "Fri Jan 01 07:00". Seconds are shown only if asked for. */
export function dateAndTime(moment: string, { withSeconds = false } = {}): string {
  const date = new Date(moment);
  const day = date.toDateString();
  const isThisYear = date.getFullYear() === new Date().getFullYear();
  return `${isThisYear ? day.slice(0, 10) : day} ${date.toTimeString().slice(0, withSeconds ? 8 : 5)}`;
}

/** Such as "by Fri Jan 01 07:00:00; no new work from 06:12:00". Null for work with no deadline. */
export function deadlineText({ windDownAt, until }: Schedule): string | null {
  if (!until || !windDownAt) return null;
  return `by ${dateAndTime(until, { withSeconds: true })}; no new work from ${clock(windDownAt)}`;
}

/** When work goes on by itself, and by when it ends. */
export function timeNotes(work: Pick<ReportItem, "resumeAt" | "until" | "status" | "reason">): string[] {
  const { resumeAt, until, status, reason } = work;
  return [
    resumeAt && `${reason?.code === "scheduled" ? "starts" : "continues"} ${dateAndTime(resumeAt)}`,
    until && isActive(status) && `ends by ${dateAndTime(until)}`,
  ].filter((note) => typeof note === "string");
}

/** What a report says of an item besides its status: whose it is, where it runs, and when it goes on and ends. */
export function reportItemNotes(item: ReportItem): string[] {
  const parent = item.questId ?? item.campaignId;
  const origin = [parent && `part of ${parent}`, item.worker && `on ${workerText(item.worker)}`];
  return [...origin.flatMap((note) => note || []), ...timeNotes(item)];
}
