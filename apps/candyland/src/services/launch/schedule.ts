import type { LaunchInput, Schedule } from "@candyland/contracts";
import type { DateTime } from "luxon";
import { windDownStart } from "../../engine/deadline.ts";
import { badInput } from "../../errors.ts";
import { describeTime, nowIn, parseTime, toStoredTime } from "../times.ts";

/** The moments that a launch's times mean. A clock time for the end is the first one after the start. */
export function scheduleOf(input: Pick<LaunchInput, "startAt" | "until" | "timeZone">): Schedule {
  if (input.startAt === undefined && input.until === undefined) return { startAt: null, windDownAt: null, until: null };

  const now = nowIn(input.timeZone);
  const start = input.startAt === undefined ? now : futureTime("--start-at", input.startAt, now);
  const startAt = input.startAt === undefined ? null : toStoredTime(start);
  if (input.until === undefined) return { startAt, windDownAt: null, until: null };

  const end = futureTime("--until", input.until, now, start);
  if (end <= start) {
    const times = `--until ${input.until} (${describeTime(end)}) is not after --start-at ${input.startAt} (${describeTime(start)})`;
    throw badInput(`${times}. A span counts from now.`);
  }
  const windDownAt = new Date(windDownStart(start.toMillis(), end.toMillis())).toISOString();
  return { startAt, windDownAt, until: toStoredTime(end) };
}

function futureTime(flag: string, text: string, now: DateTime, beyond = now): DateTime {
  const moment = parseTime(flag, text, { now, beyond, direction: "future" });
  if (moment > now) return moment;
  throw badInput(`${flag} ${text} is in the past: it is now ${describeTime(now)}.`);
}
