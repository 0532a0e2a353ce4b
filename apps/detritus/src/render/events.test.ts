import { expect, test } from "vitest";
import { logLine, progressLines } from "./events.ts";
import { event, rowsOf } from "./fixtures/records.ts";

const check = { repo: "app", command: "npm test", commit: "c", status: "red", output: "\x1b[31m1 failed\x1b[0m\n" };
const redCheck = event("check.ended", check, { taskId: "a" });
const phase = event("run.phase", { phase: "Review" });
const chatter = event("agent.text", { text: "Reading\nthe code" }, { agentId: "a-1" });

test("the log shows an event whole, with its source", () => {
  expect(rowsOf([redCheck, chatter].map(logLine))).toEqual([
    "09:30:00 [a] Check red on a: npm test",
    "         1 failed",
    "09:30:00 [a-1] Reading",
    "         the code",
  ]);
});

test("progress in a pipe is one line an event, without what agents print", () => {
  expect(rowsOf(progressLines([redCheck, chatter, phase]))).toEqual([
    "09:30:00 Check red on a: npm test",
    "09:30:00 Phase Review",
  ]);
});

test("a terminal keeps only what its checklist does not show", () => {
  expect(progressLines([redCheck, chatter, phase], "highlight")).toHaveLength(1);
});
