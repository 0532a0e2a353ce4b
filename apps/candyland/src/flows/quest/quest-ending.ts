import type { Disposition, Reason } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import type { TickRow } from "../../store/quest-rows.ts";
import { headline, plural } from "../../text.ts";
import type { Context } from "../context.ts";
import { isGap } from "./discover.ts";

const wording: Record<Disposition, string> = {
  delivered: "delivered",
  partial: "delivered in part",
  reported: "reported",
  "no-change": "needed no change",
  skipped: "skipped",
  duplicate: "repeated another",
  stopped: "stopped or rejected",
  blocked: "blocked",
  accepted: "accepted and not built",
  new: "not triaged",
  "in-flight": "in flight",
};

export function describeCounts(counts: Partial<Record<Disposition, number>>): string {
  const parts = Object.entries(wording).flatMap(([disposition, words]) => {
    const count = counts[disposition as Disposition];
    return count ? [`${count} ${words}`] : [];
  });
  return parts.length > 0 ? `Findings: ${parts.join(", ")}.` : "Nothing was found.";
}

/** How a quest ends, by its ledger. Nothing of it changes any more, so it needs no step. */
export function endingOf(quest: Context, last: TickRow): Ending {
  const counts = quest.store.ledger.counts(quest.id);
  const isReport = quest.work.autonomyLevel === "L1";
  const hasShipped = Boolean(counts.delivered || counts.partial);
  const built = hasShipped || isReport ? [] : ["Nothing was built."];
  const compliance = quest.store.quests.find(quest.id)?.compliance ?? [];
  const gaps = compliance.filter(isGap).map(({ requirement, result }) => `${headline(requirement)}: ${result}.`);
  const audit =
    compliance.length > 0 ? [`${gaps.length} of ${plural(compliance.length, "requirement")} had a gap.`] : [];
  const summary = [`${plural(last.number, "tick")}.`, ...audit, describeCounts(counts), ...built, last.nextReason].join(
    " ",
  );

  const reason = shortfall(quest, last);
  if (reason)
    return {
      status: hasShipped || (isReport && Object.keys(counts).length > 0) ? "partial" : "failed",
      reason,
      summary,
    };
  if (isReport)
    return {
      status: "done",
      reason: { code: "report-only", message: "At L1 the report is the result. Nothing was changed." },
      summary,
    };
  if (!hasShipped && gaps.length > 0)
    return { status: "failed", reason: { code: "requirements-unmet", message: gaps.join("\n") }, summary };
  if (!hasShipped)
    return { status: "no-change", reason: { code: "no-change", message: "Nothing needed to be built." }, summary };
  const unchecked = quest.store.ledger.withDisposition(quest.id, ["delivered"]).find(({ note }) => note !== null)?.note;
  return { status: "done", reason: unchecked ? { code: "unverified", message: unchecked } : null, summary };
}

/** Why the quest did less than it set out to, if it did. */
function shortfall({ id, work, store, spec, ports }: Context, last: TickRow): Reason | null {
  // Skipping what a discoverer brought is triage at work. Skipping what the user listed leaves it undone.
  const undone: Disposition[] = [
    "partial",
    "stopped",
    "blocked",
    "accepted",
    "new",
    ...(spec.quest.tasks ? (["skipped"] as const) : []),
  ];
  const left = store.ledger.withDisposition(id, work.autonomyLevel === "L1" ? ["new"] : undone, 10);
  const lines = left.map(({ title, disposition, note, reason }) =>
    `${headline(title)}: ${wording[disposition]}. ${headline(note ?? reason ?? "", 300)}`.trim(),
  );
  const cap = ports.budget.againstStarting(work, "new-work");
  if (cap && (left.length > 0 || last.isCutShort))
    return { code: cap.code, message: [cap.message, ...lines].join("\n") };
  if (left.length > 0)
    return {
      code: left.some(({ disposition }) => disposition === "blocked") ? "items-blocked" : "items-left",
      message: lines.join("\n"),
    };
  return last.fault ? { code: "agent-failed", message: `The last tick could not be finished. ${last.fault}` } : null;
}
