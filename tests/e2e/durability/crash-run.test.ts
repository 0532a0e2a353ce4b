import { expect, test } from "vitest";
import { plansAndBuilds, task } from "../../flows/runs/scenario.ts";
import { CRASH_TIMEOUT_MS, crashAnywhere } from "./crash-anywhere.ts";

/** Tasks a and b run side by side and collide in a file that neither claimed. Task c needs a, and breaks the check. */
const scenario = [
  { job: "plan", report: { summary: "Three files.", tasks: [task("a"), task("b"), task("c", { deps: ["a"] })] } },
  { job: "build", when: { task: "c" }, steps: [{ bash: "cp a.txt c.txt && touch broken" }] },
  { job: "build", steps: [{ write: { "{{task.id}}.txt": "{{task.id}}\n", "shared.txt": "{{task.id}}\n" } }] },
  { job: "repair", when: { task: "c" }, steps: [{ bash: "rm -f broken" }] },
  { job: "repair", steps: [{ write: { "shared.txt": "a and b\n" } }] },
  {
    job: "review",
    when: { round: 1 },
    report: { summary: "One fault.", findings: [{ severity: "blocker", file: "b.txt", issue: "Use a capital." }] },
  },
  { job: "fix", steps: [{ write: { "b.txt": "B\n" } }] },
];

test("a run killed on both sides of its steps ends the same, with one PR", { timeout: CRASH_TIMEOUT_MS }, async () => {
  const { world, record } = await crashAnywhere({
    scenario,
    launch: { route: "/api/runs", input: { prompt: "Write three files", autonomyLevel: "L2" } },
    expected: {
      record: { status: "done", reason: null, prs: [{ number: 1 }] },
      pulls: [{ "a.txt": "a\n", "b.txt": "B\n", "c.txt": "a\n", "shared.txt": "a and b\n", broken: undefined }],
      agents: ["plan", "build a", "build b", "build c", "repair c", "repair", "review", "fix", "review"],
    },
  });

  const events = await world.sidecar.events(record.id);
  const count = (kind: string) => events.filter((event) => event.kind === kind).length;
  expect(["plan.made", "review.ended", "branch.delivered", "pr.opened"].map(count)).toEqual([1, 2, 1, 1]);
});

test("a run that its tech lead builds, killed on both sides of its steps, is built once", {
  timeout: CRASH_TIMEOUT_MS,
}, async () => {
  await crashAnywhere({
    scenario: [
      plansAndBuilds([{ write: { "a.txt": "a\n", broken: "" } }]),
      { job: "repair", steps: [{ bash: "rm -f broken" }] },
    ],
    launch: { route: "/api/runs", input: { prompt: "Write a file" } },
    share: 0.1,
    expected: {
      record: { status: "done", reason: null, tasks: [{ id: "main", attempt: 2 }] },
      pulls: [{ "a.txt": "a\n", broken: undefined }],
      agents: ["plan", "repair main", "review"],
    },
  });
});
