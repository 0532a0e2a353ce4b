import { afterEach, expect, test, vi } from "vitest";
import { nowIn, parseTime, toStoredTime } from "../times.ts";
import { scheduleOf } from "./schedule.ts";

const PARIS = "Europe/Paris";

const setClock = (now: string) => vi.setSystemTime(new Date(now));
afterEach(() => vi.useRealTimers());

test.each([
  ["later today", "2027-01-10T05:00+01:00", "07:00", "2027-01-10T07:00+01:00"],
  ["after midnight", "2027-01-31T23:30+01:00", "7:00", "2027-02-01T07:00+01:00"],
  ["that is now", "2027-01-10T07:00+01:00", "07:00", "2027-01-11T07:00+01:00"],
  ["with seconds", "2027-01-10T07:00+01:00", "07:00:20", "2027-01-10T07:00:20+01:00"],
  ["after the clocks go forward", "2027-03-27T22:00+01:00", "07:00", "2027-03-28T07:00+02:00"],
  ["that the clocks skip", "2027-03-27T22:00+01:00", "02:30", "2027-03-28T03:30+02:00"],
  ["after the clocks go back", "2027-10-30T22:00+02:00", "07:00", "2027-10-31T07:00+01:00"],
  ["that comes twice", "2027-10-30T22:00+02:00", "02:30", "2027-10-31T02:30+02:00"],
  ["that has come once of twice", "2027-10-31T02:45+02:00", "02:30", "2027-10-31T02:30+01:00"],
  ["as a span across a change of the clocks", "2027-03-27T22:00+01:00", "8h", "2027-03-28T07:00+02:00"],
  ["as a span of several units", "2027-01-10T05:00+01:00", "1h30m20s", "2027-01-10T06:30:20+01:00"],
  ["as a date in the user's zone", "2027-01-10T05:00+01:00", "2027-07-01T07:00", "2027-07-01T07:00+02:00"],
  ["as a date with its own zone", "2027-01-10T05:00+01:00", "2027-07-01 07:00Z", "2027-07-01T07:00Z"],
])("a time %s", (_name, now, until, meant) => {
  setClock(now);
  expect(scheduleOf({ until, timeZone: PARIS }).until).toBe(new Date(meant).toISOString());
});

test.each([
  ["22:00", "2027-01-09T22:00+01:00"],
  ["06:00", "2027-01-10T06:00+01:00"],
  ["2d", "2027-01-08T08:00+01:00"],
])("looking back, %s is in the past", (text, meant) => {
  setClock("2027-01-10T08:00+01:00");
  const moment = parseTime("--since", text, { now: nowIn(PARIS), direction: "past" });
  expect(toStoredTime(moment)).toBe(new Date(meant).toISOString());
});

test("a clock time for the end is the first after the start", () => {
  setClock("2027-01-10T06:00Z");
  expect(scheduleOf({ startAt: "23:00", until: "07:00", timeZone: "UTC" })).toEqual({
    startAt: "2027-01-10T23:00:00.000Z",
    windDownAt: "2027-01-11T06:12:00.000Z",
    until: "2027-01-11T07:00:00.000Z",
  });
});

test.each([
  ["20s", 8],
  ["90m", 20 * 60],
  ["3d", 60 * 60],
])("with %s to go, the wind-down takes %i seconds", (span, seconds) => {
  const { windDownAt, until } = scheduleOf({ until: span });
  expect(Date.parse(until) - Date.parse(windDownAt)).toBe(seconds * 1000);
});

test.each([
  ...["soon", "7", "0700", "25:00", "07:60", "-5m", "5 m", "2027-02-30T07:00", "99999999999d"].map((until) => [
    { until },
    `--until ${until} is not a time. Give a clock time`,
  ]),
  [{ until: "0s" }, "--until 0s is in the past"],
  [{ startAt: "2020-01-01T07:00" }, "--start-at 2020-01-01T07:00 is in the past"],
  [{ startAt: "2h", until: "90m" }, /--until 90m \(.*\) is not after --start-at 2h/],
  [{ until: "07:00", timeZone: "Mars/Olympus" }, "Mars/Olympus is not a time zone"],
])("%j is refused", (input, why) => {
  expect(() => scheduleOf(input)).toThrow(why);
});
