import { expect, test } from "vitest";
import { quest, record, repo, rowsOf, START } from "../fixtures/records.ts";
import { preview } from "../preview.ts";
import { nextSteps } from "./next-steps.ts";
import { outcome } from "./outcome.ts";
import { overview } from "./overview.ts";

test("an ending gives its reason, its pull requests and its spend", () => {
  const run = record({
    status: "partial",
    reason: { code: "red-on-base", message: "npm test fails on main too." },
    endedAt: new Date(START + 90_000).toISOString(),
    prs: [{ repo: "app", url: "https://example.com/pull/7", number: 7, draft: true, state: "open" }],
    branches: [{ repo: "app", name: "limit", commit: "fedcba9876" }],
  });
  expect(rowsOf(outcome(run))).toEqual([
    "Status   partial (1m 30s)",
    "Reason   npm test fails on main too.",
    "PR       https://example.com/pull/7 (draft)",
    "Branch   limit at fedcba9",
    "Spend    12.3k tokens, $0.40",
  ]);
});

test.each([
  ["running", "detritus watch r-abc123"],
  ["blocked", "detritus resume r-abc123"],
  ["needs-approval", "detritus approve r-abc123"],
  ["failed", "detritus retry r-abc123"],
])("%s work offers %s", (status, command) => {
  expect(rowsOf(nextSteps(record({ status }))).join("\n")).toContain(command);
});

const openPr = { repo: "app", url: "https://example.com/pull/7", number: 7, draft: false, state: "open" };

test("a retry is offered with a higher cap after one ended the work, and never where it would be refused", () => {
  const next = (fields) => rowsOf(nextSteps(record({ status: "failed", ...fields }))).join("\n");

  expect(next({ reason: { code: "cost-cap", message: "" }, costCap: 1.5 })).toContain("retry r-abc123 --cost-cap 3");
  expect(next({ campaignId: "c-abc123" })).toBe("Next     detritus logs r-abc123");
});

test("a rejection says that it was one", () => {
  const rejected = record({ status: "stopped", reason: { code: "rejected", message: "Too curt." } });

  expect(rowsOf(outcome(rejected))).toContain("Reason   Rejected: Too curt.");
});

test("a pull request that is no longer followed comes with the reason", () => {
  const run = record({
    status: "done",
    prs: [{ ...openPr, followStopped: "3 follow-ups in a row made no progress." }],
  });
  expect(rowsOf(outcome(run))).toContain("Follow   Stopped for #7. 3 follow-ups in a row made no progress.");
});

test("a child names its parents", () => {
  const partOf = (work) => rowsOf(overview(work)).find((row) => row.startsWith("Part of"));
  expect(partOf(record({ questId: "q-1", campaignId: "c-1" }))).toBe("Part of  quest q-1, in campaign c-1");
  expect(partOf(quest({ campaignId: "c-1" }))).toBe("Part of  campaign c-1");
  expect(partOf(record())).toBeUndefined();
});

test("an estimate shows its factors, the cap beside it and its assumptions", () => {
  const factors = { agents: 4, attemptMinutes: 45, usdPerAgentMinute: 0.125 };
  const plan = quest({ estimate: { ...factors, costUsd: 22.5, capUsd: 90, assumptions: ["One.", "Two."] } });
  expect(rowsOf(preview(plan, { withEstimate: true })).slice(-3)).toEqual([
    "Estimate 4 agents x 45 min x $0.125/min = $22.50; the cap comes to $90.00",
    "Assumes  One.",
    "         Two.",
  ]);
});

test("a launch shows repo, base, checks, destination, caps and notices", () => {
  const run = record({ repos: [repo("app", { checks: ["tsc", "npm test"] })], costCap: 5, notices: ["Mind this."] });
  expect(rowsOf(preview(run))).toEqual([
    "Repo     app (/code/app)",
    "Base     main at 0123456",
    "Checks   tsc",
    "         npm test",
    "Delivers a pull request, into main",
    "Level    L3 builds, reviews and delivers without asking; never merges",
    "Sandbox  on",
    "Cap      3M tokens or $5.00",
    "Note     Mind this.",
  ]);
});

test("an offer that lacks the user's commits is not one to approve", () => {
  const offer = { workId: "r-abc123", commits: [], branchesAhead: ["takeover-r-abc123"] };
  const shown = rowsOf(overview(record({ status: "needs-approval" }), [], [offer])).join("\n");
  expect(shown).toMatch(/Your commits on takeover-r-abc123 .*Next +detritus resume r-abc123$/s);
  expect(shown).not.toContain("detritus approve");
});

test("a plan's summary is left out once the user has said more", () => {
  const shown = (told) => rowsOf(outcome(record({ summary: "Adds a CSV export.", told }))).join("\n");
  expect(shown([])).toContain("CSV");
  expect(
    shown([{ kind: "tell", text: "No export after all", to: "r-abc123", at: new Date(START).toISOString() }]),
  ).not.toContain("CSV");
});
