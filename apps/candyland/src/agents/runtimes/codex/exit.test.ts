import { expect, test } from "vitest";
import { classifyError, classifyExit, classifyRefusal } from "./exit.ts";

const NOW = Date.parse("2027-01-01T06:00:00Z");
const withStatus = (httpStatusCode: number | null) => ({ httpConnectionFailed: { httpStatusCode } });

test.each([
  ["login", withStatus(401), "unexpected status 401 Unauthorized: bad key"],
  ["billing", withStatus(402), "unexpected status 402 Payment Required"],
  ["outage", withStatus(503), "unexpected status 503 Service Unavailable"],
  ["outage", withStatus(null), "Connection failed"],
  ["outage", "other", "stream disconnected before completion: error sending request"],
  ["usage-limit", { responseTooManyFailedAttempts: { httpStatusCode: 429 } }, "exceeded retry limit"],
  ["billing", "usageLimitExceeded", "Quota exceeded. Check your plan and billing details."],
  ["billing", "usageLimitExceeded", "To use Codex with your ChatGPT plan, upgrade to Plus."],
  ["bad-model", "modelNotFound", "no model"],
  ["bad-model", "other", "The 'x' model is not supported when using Codex with a ChatGPT account."],
  ["prompt-too-long", "contextWindowExceeded", "Codex ran out of room."],
  ["crash", withStatus(422), "unexpected status 422"],
  ["crash", "somethingNew", "Something new"],
])("gives the cause %s for %j: %s", (cause, codexErrorInfo, message) => {
  expect(classifyError({ message, codexErrorInfo }, undefined, NOW)).toMatchObject({ cause, detail: message });
});

test.each([
  ["Try again at 7:53 AM.", "UTC", "2027-01-01T07:53:00Z"],
  ["Try again at 4:30 PM.", "Asia/Tokyo", "2027-01-01T07:30:00Z"],
  ["Purchase more credits or try again at Jan 2nd, 2027 2:26 PM.", "UTC", "2027-01-02T14:26:00Z"],
])("reads the reset from: %s", (words, zone, reset) => {
  const error = { message: `You’ve hit your usage limit. ${words}`, codexErrorInfo: "usageLimitExceeded" };
  expect(classifyError(error, undefined, NOW, zone)).toMatchObject({
    cause: "usage-limit",
    resetAt: Date.parse(reset),
  });
});

test("a limit ends when the last of its full windows does", () => {
  const error = { message: "Try again at 7:53 AM.", codexErrorInfo: "usageLimitExceeded" };
  const resetWith = (usedPercent: number) => {
    const limits = { primary: { usedPercent: 100, resetsAt: 1.8e9 }, secondary: { usedPercent, resetsAt: 1.9e9 } };
    return classifyError(error, limits, NOW).resetAt;
  };
  expect([resetWith(40), resetWith(100)]).toEqual([1.8e12, 1.9e12]);
});

test("tells a program that cannot start from one that crashed", () => {
  const exit = { code: 2, signal: null, timedOut: false, stderr: "error: unrecognized subcommand" };
  expect(classifyExit(exit, false).cause).toBe("cannot-start");
  expect(classifyExit(exit, true).cause).toBe("crash");
  expect(classifyRefusal("failed to load configuration: a policy forbids that").cause).toBe("cannot-start");
});
