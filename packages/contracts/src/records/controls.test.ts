import { expect, test } from "vitest";
import { offeredControls } from "./controls.ts";
import { Status } from "./status.ts";

test("each status offers its controls, and ended work offers none", () => {
  expect(
    Object.fromEntries(Status.options.map((status) => [status, offeredControls({ status, resumeAt: null })])),
  ).toEqual({
    created: ["stop"],
    running: ["pause", "stop"],
    waiting: ["pause", "stop"],
    paused: ["resume", "stop"],
    blocked: ["resume", "stop"],
    "needs-approval": ["stop"],
    "needs-decision": ["pause", "stop"],
    done: [],
    partial: [],
    "no-change": [],
    failed: [],
    stopped: [],
  });
});

test("a wait for a set time can be resumed", () => {
  expect(offeredControls({ status: "waiting", resumeAt: "2026-01-01T07:00:00Z" })).toEqual(["resume", "pause", "stop"]);
});
