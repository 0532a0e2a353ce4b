import { AgentResult, type AgentWithResult, GateReport, Judgment, ReviewReport } from "@candyland/contracts";
import { z } from "zod";
import type { Store } from "../store.ts";
import { agentRecord } from "./records.ts";

const JOBS_WITH_RESULTS = ["plan", "build", "repair", "fix", "review", "intent-review", "gate"];

const Edited = z.object({ result: AgentResult });
const Gated = z.object({ report: GateReport });
const Reviewed = z.object({ report: z.union([ReviewReport, Judgment]) });

/** A work's own agents, each with what came of its report. */
export function agentsWithResults(store: Store, workId: string): AgentWithResult[] {
  const outcomes = store.agents.outcomes(workId, JOBS_WITH_RESULTS);
  const { endedAt } = store.work.get(workId);
  return store.agents.ofWork(workId).map((row) => ({
    ...agentRecord(row),
    // An interrupted agent has no end of its own, and cannot go on once its work has ended.
    endedAt: row.endedAt ?? endedAt,
    result: resultOf(outcomes.get(row.id)),
  }));
}

function resultOf(outcome: unknown): AgentResult | null {
  const edited = Edited.safeParse(outcome).data;
  if (edited) return edited.result;

  const gate = Gated.safeParse(outcome).data?.report;
  if (gate) return gate.passed ? "passed" : "found-blockers";

  const review = Reviewed.safeParse(outcome).data?.report;
  if (!review) return null;
  const findings = "findings" in review ? review.findings : [];
  const objects =
    findings.some(({ severity }) => severity === "blocker") ||
    review.verdicts?.some(({ verdict }) => verdict === "missed") ||
    Boolean(review.uncovered?.length);
  return objects ? "found-blockers" : "passed";
}
