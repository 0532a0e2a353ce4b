import { DateTime, Duration, Info, type Zone } from "luxon";
import { badInput } from "../errors.ts";

const CLOCK_TIME = /^(\d{1,2}):(\d\d)(?::(\d\d))?$/;
const SPAN = /^(?:(\d+(?:\.\d+)?)d)?(?:(\d+(?:\.\d+)?)h)?(?:(\d+(?:\.\d+)?)m)?(?:(\d+)s)?$/;
/** Luxon would also read `7` and `0700` as ISO times. */
const STARTS_WITH_DATE = /^\d{4}-\d\d-\d\d(?:$|[T ])/;
const FORMS = "Give a clock time (07:00), a span (90m, 8h, 30d) or an ISO date and time (2027-01-31T07:00).";

/** Where a time that is not a full date is counted from. */
export interface TimeOrigin {
  /** A span starts here. Its zone is that of every time that names none. */
  now: DateTime;
  direction: "future" | "past";
  /** A clock time is the nearest one beyond this moment. The default is `now`. */
  beyond?: DateTime;
}

/** The present in the named zone, or else in the sidecar's. */
export function nowIn(zoneName: string | undefined): DateTime {
  const zone: Zone = Info.normalizeZone(zoneName);
  if (!zone.isValid) throw badInput(`timeZone: ${zoneName} is not a time zone. Give one such as Europe/Paris.`);
  return DateTime.now().setZone(zone);
}

/** The moment that the value of `flag` means. */
export function parseTime(flag: string, text: string, origin: TimeOrigin): DateTime {
  const moment = clockTime(text, origin) ?? span(text, origin) ?? isoTime(text, origin);
  // Stored times are compared as text, which holds only for years of four digits.
  if (moment?.isValid && moment.year >= 0 && moment.year < 9999) return moment;
  throw badInput(`${flag} ${text} is not a time. ${FORMS}`);
}

/** For a message, in the zone in which the user gave it. */
export const describeTime = (moment: DateTime): string => moment.toFormat("yyyy-MM-dd HH:mm:ss ZZ");

export const toStoredTime = (moment: DateTime): string => moment.toJSDate().toISOString();

function clockTime(text: string, { now, direction, beyond = now }: TimeOrigin): DateTime | undefined {
  const match = CLOCK_TIME.exec(text);
  if (!match) return undefined;
  const [hour, minute, second] = match.slice(1).map((digits = "0") => Number(digits));
  const origin = beyond.setZone(now.zone);
  // On the day that the clocks go back, one clock time is two moments.
  const moments = [-1, 0, 1].flatMap((days) => {
    const { year, month, day } = origin.plus({ days });
    const moment = DateTime.fromObject({ year, month, day, hour, minute, second }, { zone: now.zone });
    return moment.isValid ? moment.getPossibleOffsets() : [];
  });
  return direction === "future"
    ? DateTime.min(...moments.filter((moment) => moment > origin))
    : DateTime.max(...moments.filter((moment) => moment <= origin));
}

function span(text: string, { now, direction }: TimeOrigin): DateTime | undefined {
  const match = SPAN.exec(text);
  if (!match?.[0]) return undefined;
  const [days, hours, minutes, seconds] = match.slice(1).map((digits = "0") => Number(digits));
  const milliseconds = Duration.fromObject({ days, hours, minutes, seconds }).toMillis();
  return direction === "future" ? now.plus(milliseconds) : now.minus(milliseconds);
}

function isoTime(text: string, { now }: TimeOrigin): DateTime | undefined {
  if (!STARTS_WITH_DATE.test(text)) return undefined;
  return DateTime.fromISO(text.replace(" ", "T"), { zone: now.zone });
}
