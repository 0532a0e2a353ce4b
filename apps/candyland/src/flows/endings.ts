import type { Failure, OverBudget } from "../agents/assignment.ts";
import type { Ending } from "../engine/execution.ts";

/** What a stage returns when the work cannot go on. */
export interface Ended {
  kind: "ended";
  ending: Ending;
}

export const failed = (code: string, message: string): Ended => ({
  kind: "ended",
  ending: { status: "failed", reason: { code, message } },
});

/** The ending for a job that nothing can go on without. */
export const failedFor = (outcome: Failure | OverBudget, code: string, what: string): Ended =>
  outcome.kind === "over-budget"
    ? failed(outcome.reason.code, `${what} ${outcome.reason.message}`)
    : failed(code, `${what} ${outcome.detail}`);
