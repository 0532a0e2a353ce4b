import type { Disposition, Finding, TriageDecision } from "@candyland/contracts";
import type { RepoStates } from "../../workspace/repo-states.ts";
import type { QuestContext } from "../context.ts";
import { exactlyOnce } from "../shared/jobs/report-problems.ts";
import { mergedFixOf } from "./base.ts";
import { digestRow } from "./digest.ts";

/* Triage accepts, skips or blocks each finding that is new to the ledger. It is never the discoverer who decides. */

/** How many earlier rows on the same files are shown: this grows with the new findings, and not with the ticks. */
const RELATED_ROWS = { perFinding: 10, most: 40 };

/** For a brief: the earlier rows that these findings may repeat. */
export function relatedRows({ store }: QuestContext, findings: Finding[]) {
  const files = findings.flatMap(({ files }) => files);
  return store
    .findingsOnFiles(files, Math.min(findings.length * RELATED_ROWS.perFinding, RELATED_ROWS.most))
    .map((row) => ({ ...digestRow(row), files: row.files.slice(0, 10) }));
}

export async function triageProblems(
  quest: QuestContext,
  states: RepoStates,
  decisions: TriageDecision[],
  toTriage: string[],
): Promise<string[]> {
  const decided = decisions.map(({ key }) => key);
  const namesNoOriginal = ({ key, duplicateOf }: TriageDecision) =>
    duplicateOf && (duplicateOf === key || !quest.store.finding(duplicateOf));
  return [
    ...decided
      .filter((key) => !toTriage.includes(key))
      .map((key) => `${key} is not in toTriage, so it takes no decision. To hold a finding back, give it no run.`),
    ...exactlyOnce(
      decided.filter((key) => toTriage.includes(key)),
      toTriage,
      "decision",
    ),
    ...decisions.filter(namesNoOriginal).map(({ key }) => `${key}: duplicateOf must be the key of another finding.`),
    ...(await repeatsOfMergedFixes(quest, states, decisions)),
  ];
}

/** Writes the decisions to the ledger and to the tick. Call it where a step records. */
export function saveTriage({ store, work }: QuestContext, decisions: TriageDecision[]): void {
  for (const decided of decisions) {
    const { key, ...fields } = decided;
    store.markFinding(key, { ...fields, disposition: dispositionOf(decided, work.autonomyLevel === "L1") });
  }
  const blockers = decisions
    .filter(({ decision }) => decision === "block")
    .map(({ key, reason }) => `${key}: ${reason}`);
  store.updateTick((tick) => ({
    decisions: [...tick.decisions, ...decisions],
    blockers: [...tick.blockers, ...blockers],
  }));
}

function dispositionOf({ decision, duplicateOf }: TriageDecision, isReportOnly: boolean): Disposition {
  switch (decision) {
    case "accept":
      return isReportOnly ? "reported" : "accepted";
    case "skip":
      return duplicateOf ? "duplicate" : "skipped";
    case "block":
      return "blocked";
  }
}

async function repeatsOfMergedFixes(
  quest: QuestContext,
  states: RepoStates,
  decisions: TriageDecision[],
): Promise<string[]> {
  const problems: string[] = [];
  for (const { key, duplicateOf } of decisions) {
    // A forge that is down must not cost the quest lead its report.
    if (!duplicateOf || !(await mergedFixOf(quest, states, duplicateOf).catch(() => undefined))) continue;
    problems.push(
      `${key}: the fix of ${duplicateOf} is merged, so this is no duplicate of it. Decide on it as on a new finding.`,
    );
  }
  return problems;
}
