import { DateTime, IANAZone } from "luxon";

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
/** A time that has only just passed means a reset that is due, not the next of its kind. */
const JUST_PASSED_MS = 5 * 60_000;
const DATE_JUST_PASSED_MS = 30 * 86_400_000;

const EPOCH = /\|\s*(\d{10,13})\b/;
const DATED = /(\d{4}-\d\d-\d\d)(?: at |T| )(\d\d:\d\d(?::\d\d)?)(?:\.\d+)?\s*(?:UTC|Z|([+-]\d\d:\d\d))/;
const DELAY =
  /(?:resets?|again) in (?=\d)(?:(\d+) ?d[a-z]*,? ?)?(?:(\d+) ?h[a-z]*,? ?)?(?:(\d+) ?m[a-z]*,? ?)?(?:(\d+) ?s)?/i;
const CLOCK_TIME = new RegExp(
  [
    /reset[a-z]{0,3}\s+(?:at\s+|on\s+)?/,
    /(?:(?<weekday>mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+)?/,
    /(?:(?<month>[a-z]{3})[a-z]*\s+(?<day>\d{1,2}),?\s+)?(?:at\s+)?/,
    /(?<hour>\d{1,2})(?=:\d\d|\s*[ap]m)(?::(?<minute>\d\d))?\s*(?<half>[ap]m)?/,
    /\s*\(?(?<zone>[\w/+-]+)?/,
  ]
    .map(({ source }) => source)
    .join(""),
  "i",
);

/** Sources disagree on whether this is in seconds or milliseconds. */
export const fromEpoch = (stamp: number): number => (stamp < 1e11 ? stamp * 1000 : stamp);

/** The moment at which an error's text says that a usage limit lifts. */
export function parseResetTime(text: string, now: number): number | undefined {
  const epoch = text.match(EPOCH)?.[1];
  if (epoch) return fromEpoch(Number(epoch));

  const dated = text.match(DATED);
  if (dated) return Date.parse(`${dated[1]}T${dated[2]}${dated[3] ?? "Z"}`) || undefined;

  const delay = text.match(DELAY)?.slice(1);
  if (delay?.some(Boolean)) {
    const [days = 0, hours = 0, minutes = 0, seconds = 0] = delay.map((amount = "0") => Number(amount));
    return now + (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
  }

  const clock = text.match(CLOCK_TIME)?.groups;
  return clock && nextClockTime(clock, now);
}

const numberIn = (names: string[], name = "") => names.indexOf(name.toLowerCase()) + 1;

function nextClockTime(clock: Record<string, string | undefined>, now: number): number | undefined {
  const { day, hour, minute = "0", half, zone } = clock;
  const today = DateTime.fromMillis(now, { zone: zone && IANAZone.isValidZone(zone) ? zone : "local" });
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  if (hours > 23 || Number(minute) > 59) return undefined;
  const time = today.set({ hour: hours, minute: Number(minute), second: 0, millisecond: 0 });
  const next = (stated: DateTime, period: "years" | "weeks" | "days", slack = JUST_PASSED_MS) =>
    (stated.toMillis() > now - slack ? stated : stated.plus({ [period]: 1 })).toMillis();

  const month = numberIn(MONTHS, clock.month);
  if (month) return next(time.set({ month, day: Number(day) }), "years", DATE_JUST_PASSED_MS);
  const weekday = numberIn(WEEKDAYS, clock.weekday);
  return weekday ? next(time.plus({ days: weekday - time.weekday }), "weeks") : next(time, "days");
}
