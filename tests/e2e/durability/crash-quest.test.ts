import { test } from "vitest";
import { builds, discovers, finding, steers } from "../../flows/quests/scenario.ts";
import { CRASH_TIMEOUT_MS, crashAnywhere } from "./crash-anywhere.ts";

test("a quest killed on both sides of its steps repeats no tick and no run", {
  timeout: CRASH_TIMEOUT_MS,
}, async () => {
  const run = ["plan", "build main", "review"];
  const tick = ["discover", "steer"];
  await crashAnywhere({
    scenario: [
      discovers(1, finding("a")),
      discovers(2, finding("a"), finding("b")),
      steers({}, { tick: 2 }),
      builds("a"),
      builds("b"),
    ],
    launch: { route: "/api/quests", input: { objective: "Fix what is broken" } },
    share: 0.04,
    expected: {
      record: { status: "done", ticks: [{ number: 1 }, { number: 2 }], findings: { delivered: 2 } },
      pulls: [{ "a.txt": "a\n" }, { "b.txt": "b\n" }],
      agents: ["refine", ...tick, ...run, ...tick, ...run],
    },
  });
});
