import { test } from "vitest";
import {
  briefs,
  builds,
  child,
  commitment,
  decomposes,
  judges,
  missed,
  satisfied,
} from "../../flows/campaigns/scenario.ts";
import { CRASH_TIMEOUT_MS, crashAnywhere } from "./crash-anywhere.ts";

test("a campaign killed on both sides of its steps ends the same, with one PR a repo", {
  timeout: CRASH_TIMEOUT_MS,
}, async () => {
  const run = ["plan", "build main", "review"];
  await crashAnywhere({
    scenario: [
      briefs([commitment("a", "api"), commitment("w", "web")]),
      {
        job: "decompose",
        when: { round: 1 },
        report: { children: [child("a", { repo: "api" })], deferred: [{ commitmentId: "w", reason: "Later." }] },
      },
      decomposes([child("w", { repo: "web" })]),
      builds("a"),
      builds("w"),
      judges([satisfied("a"), missed("w")], { round: 1 }),
      judges([satisfied("a"), satisfied("w")]),
    ],
    repos: [{ name: "api" }, { name: "web" }],
    launch: { route: "/api/campaigns", input: { input: "I want some files" } },
    share: 0.03,
    expected: {
      record: { status: "done", children: [{ state: "landed" }, { state: "landed" }] },
      pulls: [{ "a.txt": "a\n" }, { "w.txt": "w\n" }],
      agents: [
        "research",
        "research",
        "brief",
        "gate",
        ...[1, 2].flatMap(() => ["decompose", "gate", ...run, "intent-review"]),
      ],
    },
  });
});
