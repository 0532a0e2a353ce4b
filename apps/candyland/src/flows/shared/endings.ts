import { type Assessment, endedStatuses, Reason } from "@candyland/contracts";
import { z } from "zod";
import type { Failure, OverBudget } from "../../agents/assignment.ts";
import type { Ending } from "../../engine/execution.ts";
import { excerpt } from "../../text/strings.ts";
import { together } from "../../together.ts";
import type { Context } from "../context.ts";
import { type CheckedChange, whyUnverified } from "./evidence/check-results.ts";
import { whyConsumersBreak } from "./evidence/consumers.ts";
import { lackOfProof, shortfallOf } from "./evidence/shortfall.ts";
import type { Exhausted } from "./jobs/edit-job.ts";

export const FlowEnding = z.object({
  status: z.enum(endedStatuses).exclude(["stopped"]),
  reason: Reason.nullable(),
  summary: z.string().optional(),
}) satisfies z.ZodType<Ending>;

/** What a part of a flow returns when the work cannot go on. */
export const Ended = z.object({ kind: z.literal("ended"), ending: FlowEnding.extend({ reason: Reason }) });
export type Ended = z.infer<typeof Ended>;

export const failed = (code: string, message: string): Ended => ({
  kind: "ended",
  ending: { status: "failed", reason: { code, message } },
});

/** The ending for work that the user's later words have left nothing to do for. */
export const TAKEN_BACK: Ended = {
  kind: "ended",
  ending: {
    status: "no-change",
    reason: { code: "no-change", message: "You took back what you had asked for, so no change was delivered." },
  },
};

/** The ending for a job that gave no report, when nothing can go on without one. */
export const failedWithoutReport = (outcome: Failure | OverBudget, code: string, what: string): Ended =>
  failed(outcome.kind === "over-budget" ? outcome.reason.code : code, `${what} ${whyNoReport(outcome)}`);

export const whyNoReport = (outcome: Failure | OverBudget): string =>
  outcome.kind === "failed" ? outcome.detail : outcome.reason.message;

export const isCap = (reason: Reason | null): reason is Reason =>
  reason?.code === "token-cap" || reason?.code === "cost-cap" || reason?.code === "deadline";

/** The ending for edits that never passed, when nothing can go on without them. */
export const failedEdit = (failure: Exhausted | OverBudget, code: string, what: string): Ended =>
  failure.kind === "over-budget"
    ? failed(failure.reason.code, `${what} ${failure.reason.message}`)
    : failed(code, `${what}\n${excerpt(failure.why, 2000)}`);

/** The ending of work that was delivered whole, which its evidence and its checks decide. */
export async function endingByEvidence(
  context: Context,
  change: CheckedChange,
  assessment: Assessment,
): Promise<Ending> {
  const shortfall = whyConsumersBreak(change) ?? shortfallOf(context, assessment);
  if (shortfall) return { status: "partial", reason: shortfall };

  const stillRed = change.checks
    .filter(({ status }) => status === "red-on-base")
    .map(({ repo, command }) => `\`${command}\` in ${repo}`);
  if (stillRed.length > 0) {
    const message = `Still failing, as on the base: ${stillRed.join(", ")}.`;
    return { status: "partial", reason: { code: "red-on-base", message } };
  }

  const gaps = await together(change.changed.map((name) => whyUnverified(context, change, name)));
  const message = gaps.flatMap((gap) => (gap ? [`Unverified: ${gap}`] : [])).join("\n");
  return { status: "done", reason: message ? { code: "unverified", message } : (lackOfProof(assessment) ?? null) };
}
