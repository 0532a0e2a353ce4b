import { z } from "zod";
import { type Brief, valueAt } from "./brief.ts";
import type { JsonObject } from "./scenario.ts";

/** With no rule these would claim work that nobody did, so they fail instead. */
export const JOBS_THAT_NEED_A_RULE = ["build", "repair", "fix", "intent-review"];

/** The plainest report that lets each job's flow go on. */
const DEFAULT_REPORTS: Record<string, JsonObject> = {
  plan: {
    summary: "One task is enough.",
    tasks: [{ id: "main", title: "Make the change", instruction: "{{instruction}}", files: ["**"], deps: [] }],
  },
  build: { summary: "Made the change." },
  repair: { summary: "Repaired it." },
  fix: { summary: "Addressed the findings." },
  review: { summary: "The change does what was asked.", findings: [] },
  research: {
    summary: "Read the code.",
    domains: [{ name: "backend", needed: true, reason: "The change is in the code." }],
  },
  "find-commands": { summary: "Nothing says how the tests are run.", setup: [], checks: [] },
  decide: { action: "drop", text: "There is nothing more to try." },
  refine: {
    objective: "{{intent}}",
    scope: "The whole repository.",
    strategy: "One small change at a time.",
    safety: "Keep behaviour as it is.",
    verify: [],
    stopWhen: "Nothing is left to do.",
  },
  discover: { summary: "Nothing new.", findings: [] },
  steer: {
    decisions: { $each: "toTriage", key: "{{item}}", decision: "accept", reason: "Safe and in scope." },
    runs: { $each: "findings", keys: ["{{item.key}}"] },
    parallel: true,
    next: "continue",
    reason: "One run for each finding.",
  },
  brief: {
    goal: "{{intent}}",
    assumptions: [],
    questions: [],
    draftTasks: [],
    dependencies: [],
    sizing: "small",
    reviewRouting: [],
    commitments: [{ id: "c1", statement: "{{intent}}" }],
  },
  gate: { passed: true, reasons: [] },
  decompose: {
    children: {
      $each: "commitments",
      key: "{{item.id}}-{{round}}",
      kind: "run",
      title: "Deliver {{item.id}}",
      instruction: "{{item.statement}}",
      commitments: ["{{item.id}}"],
      deps: [],
      reason: "Finite work.",
    },
  },
  reword: { commitMessage: "{{commitMessage}}" },
};

export function defaultReport(brief: Brief): JsonObject | undefined {
  const report = DEFAULT_REPORTS[brief.job];
  if (brief.job === "decide" && !offersDrop(brief)) return { action: "answer", text: "Go on as you think best." };
  if (brief.job === "review" && needsVerdicts(brief)) return { ...report, verdicts: approvingVerdicts(brief) };
  return report;
}

/** A lead may report only an action that its question offers. */
const offersDrop = (brief: Brief): boolean => String(valueAt(brief, "question")).includes("\n- drop:");

/** The sidecar needs no verdict on "main", the commitment that stands in when a run has no others. */
function needsVerdicts(brief: Brief): boolean {
  const last = Reviewed.parse(brief).commitments.at(-1);
  return last !== undefined && last.id !== "main";
}

const Reviewed = z.object({
  commitments: z.array(z.object({ id: z.string(), kind: z.string(), repo: z.string().optional() })).default([]),
  diffs: z.array(z.object({ repo: z.string(), patch: z.string() })).default([]),
});

/** The first line that a patch adds, in a file with a plain name. A line with a placeholder would be filled in. */
const FIRST_ADDED_LINE = /^\+\+\+ b\/([^\t\n]+)\t?\n(?:(?!diff --git ).*\n)*?\+(?!.*\{\{)(.*\w.*)$/m;

/** Every commitment is satisfied. One that is text cites the first added line of each diff. */
function approvingVerdicts(brief: Brief): JsonObject[] {
  const { commitments, diffs } = Reviewed.parse(brief);
  return commitments.map(({ id, kind, repo: own }) => ({
    commitmentId: id,
    verdict: "satisfied",
    kind,
    evidence: diffs.flatMap(({ repo, patch }) => {
      const [, file, quote] = FIRST_ADDED_LINE.exec(patch) ?? [];
      return kind === "text" && (own ?? repo) === repo && file && quote ? { kind: "diff", repo, file, quote } : [];
    }),
  }));
}
