import { expect, test } from "vitest";
import { checklist } from "../checklist/checklist.ts";
import { child, citation, quest, rowsOf, START, tick } from "../fixtures/records.ts";
import { overview } from "./overview.ts";
import { questReport } from "./quest-report.ts";

const prs = [{ repo: "app", url: "https://example.com/pull/7", number: 7, draft: false, state: "open" }];

test("a quest shows its charter, ticks, findings, runs and blockers, and how to approve while it runs", () => {
  const running = quest({
    ticks: [tick(1, { blockers: ["parse needs a login"] }), tick(2, { endedAt: null, summary: "", next: null })],
    findings: { blocked: 1, delivered: 2, "in-flight": 1 },
    runs: [
      child("r-1", "done", { prs }),
      child("r-2", "failed", { reason: { code: "red", message: "Tests stay red." } }),
      child("r-3", "needs-approval"),
    ],
    offers: [{ id: "5e1f", workId: "r-3", title: "Some work" }],
    prs,
    endedAt: new Date(START).toISOString(),
  });
  expect(rowsOf(overview(running))).toEqual([
    "q-abc123  Reduce dead code",
    "Goal     Remove unused exports.",
    "Scope    src/ only",
    "Safety   Keep the public API.",
    "Until    None is left.",
    "",
    "[✓] Refine",
    "[▶] 2 ticks: 4 findings (1 in-flight, 2 delivered, 1 blocked)",
    "    [✓] Tick 1. Claimed: Read src/.",
    "    [▶] Tick 2",
    "[▶] Runs",
    "    [✓] r-1 Some work · #7",
    "    [✗] r-2 Some work · failed: Tests stay red.",
    "    [!] r-3 Some work · needs-approval",
    "",
    "Status   running (0s)",
    "Blocker  tick 1: parse needs a login",
    "Approve  r-3: one run at a time, or the quest for all",
    "PR       https://example.com/pull/7",
    "Spend    12.3k tokens, $0.40",
    "Checks   npm test",
    "Sandbox  on",
    "Next     detritus diff q-abc123",
    "         detritus approve r-3",
    "         detritus approve q-abc123 --offers 5e1f",
    "         detritus watch q-abc123",
  ]);
});

test("a quest that was stopped before its charter shows its ticks as skipped", () => {
  expect(rowsOf(checklist(quest({ charter: null, status: "stopped" })))).toEqual(["[✗] Refine", "[S] Ticks"]);
});

test("a long quest counts all its ticks and shows the latest", () => {
  const rows = rowsOf(checklist(quest({ ticks: Array.from({ length: 50 }, (_, index) => tick(451 + index)) })));
  expect(rows).toHaveLength(5);
  expect(rows[1]).toBe("[▶] 500 ticks: no findings");
});

test("an L1 report gives each finding's evidence and decision, and each requirement's result", () => {
  const found = { title: "parse is unused", classification: "dead-code", files: ["a.js"], evidence: "No caller." };
  const findings = [
    { ...found, decision: "accept", reason: "Safe." },
    { ...found, files: [], decision: "skip", reason: "Seen.", duplicateOf: "dead:parse" },
  ];
  const compliance = [{ requirement: "Logins are limited", result: "met", evidence: [citation] }];
  expect(rowsOf(questReport(quest({ autonomyLevel: "L1", compliance }), findings))).toEqual([
    "Findings",
    "[✓] parse is unused (dead-code)",
    "    Files    a.js",
    "    Evidence No caller.",
    "    Decision accepted: Safe.",
    "[S] parse is unused (dead-code)",
    "    Evidence No caller.",
    "    Decision skipped as a repeat of dead:parse: Seen.",
    "",
    "Compliance",
    "[✓] Logins are limited · met",
    '    citation verified in app: a.js:6 "limit: 5"',
    "",
  ]);
});
