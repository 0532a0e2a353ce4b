import { DateTime, IANAZone } from "luxon";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const DAY_MS = 86_400_000;
/** A clock time that has only just passed means a reset that is due, not one tomorrow. */
const JUST_PASSED_MS = 5 * 60_000;

const CLOCK_TIME =
  /reset\w*\s+(?:at\s+|on\s+)?(?:(?<month>[a-z]{3})[a-z]*\s+(?<day>\d{1,2}),?\s+(?:at\s+)?)?(?<hour>\d{1,2})(?:(?::(?<minute>\d\d))?\s*(?<half>[ap]m)|:(?<minutes>\d\d))\s*\(?(?<zone>[\w/+-]+)?/i;

/** Sources disagree on whether this is in seconds or milliseconds. */
export const fromEpoch = (stamp: number): number => (stamp < 1e11 ? stamp * 1000 : stamp);

/** The moment at which an error's text says that a usage limit lifts. */
export function parseResetTime(text: string, now: number): number | undefined {
  const epoch = text.match(/\|\s*(\d{10,13})\b/)?.[1];
  if (epoch) return fromEpoch(Number(epoch));

  const dated = text.match(/(\d{4}-\d\d-\d\d)(?: at |T| )(\d\d:\d\d(?::\d\d)?)(?:\.\d+)?\s*(?:UTC|Z)/);
  if (dated) return Date.parse(`${dated[1]}T${dated[2]}Z`) || undefined;

  const clock = text.match(CLOCK_TIME)?.groups;
  return clock && nextClockTime(clock, now);
}

function nextClockTime(
  { month, day, hour, minute, minutes, half, zone }: Record<string, string | undefined>,
  now: number,
) {
  const today = DateTime.fromMillis(now, { zone: zone && IANAZone.isValidZone(zone) ? zone : "local" });
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  const monthNumber = MONTHS.indexOf(month?.toLowerCase() ?? "") + 1;
  const date = monthNumber ? { month: monthNumber, day: Number(day) } : {};
  const stated = today.set({ ...date, hour: hours, minute: Number(minute ?? minutes ?? 0), second: 0, millisecond: 0 });
  if (!stated.isValid) return undefined;
  const slack = monthNumber ? 30 * DAY_MS : JUST_PASSED_MS;
  return (stated.toMillis() > now - slack ? stated : stated.plus(monthNumber ? { years: 1 } : { days: 1 })).toMillis();
}
