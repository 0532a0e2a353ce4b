import { counted, type Disposition, type Reason } from "@candyland/contracts";
import type { Ending } from "../../engine/execution.ts";
import type { TickRow } from "../../store/scoped/quest-store.ts";
import { headline } from "../../text/strings.ts";
import type { QuestContext } from "../context.ts";
import { isGap } from "./audit.ts";

/** What a quest leaves undone. Skipping what a discoverer brought is triage's job, and no part of it. */
const UNDONE: Disposition[] = ["partial", "stopped", "blocked", "accepted", "new"];

type Counts = Partial<Record<Disposition, number>>;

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

/** A retry's ledger counts what was delivered earlier as needing no change. */
const wordingOfRetry = { ...wording, "no-change": "had been delivered or needed no change" };

export function describeCounts(counts: Counts, { isRetry = false } = {}): string {
  const parts = Object.entries(isRetry ? wordingOfRetry : wording).flatMap(([disposition, words]) => {
    const count = counts[disposition as Disposition];
    return count ? [`${count} ${words}`] : [];
  });
  return parts.length > 0 ? `Findings: ${parts.join(", ")}.` : "Nothing was found.";
}

const hasDelivered = (counts: Counts) => Boolean(counts.delivered || counts.partial);

/** How a quest ends, by its ledger. `watchEnded` is set if it would otherwise have gone on watching. */
export async function questEnding(quest: QuestContext, last: TickRow, watchEnded: Reason | null): Promise<Ending> {
  const counts = quest.store.findingCounts();
  const reason = whyIncomplete(quest, last, await quest.readCap());
  const outcome = outcomeOf(quest, counts, reason);
  const summary = summaryOf(quest, last, counts);
  if (!watchEnded || reason) return { ...outcome, summary };
  const lines = [`${watchEnded.message} The base is no longer watched.`, outcome.reason?.message];
  return { ...outcome, summary, reason: { ...watchEnded, message: lines.filter(Boolean).join("\n") } };
}

function summaryOf({ store, work, spec }: QuestContext, last: TickRow, counts: Counts): string {
  const compliance = store.compliance();
  const gaps = compliance.filter(isGap).length;
  const sentences = [
    `${counted(last.number, "tick")}.`,
    compliance.length > 0 && `${gaps} of ${counted(compliance.length, "requirement")} had a gap.`,
    describeCounts(counts, { isRetry: spec.from !== undefined }),
    !hasDelivered(counts) && work.autonomyLevel !== "L1" && "Nothing was built.",
    last.nextReason,
  ];
  return sentences.filter(Boolean).join(" ");
}

function outcomeOf({ store, work }: QuestContext, counts: Counts, incomplete: Reason | null): Ending {
  const isReport = work.autonomyLevel === "L1";
  if (incomplete) {
    const hasResult = hasDelivered(counts) || (isReport && Object.keys(counts).length > 0);
    return { status: hasResult ? "partial" : "failed", reason: incomplete };
  }
  if (isReport) {
    const message = "At L1 the report is the result. Nothing was changed.";
    return { status: "done", reason: { code: "report-only", message } };
  }
  if (hasDelivered(counts)) {
    // The only note that a run leaves when it is done is that it had no check.
    const note = store.findings(["delivered"]).find(({ note }) => note !== null)?.note;
    return { status: "done", reason: note ? { code: "unverified", message: note } : null };
  }

  const gaps = store.compliance().filter(isGap);
  const message = gaps.map(({ requirement, result }) => `${headline(requirement)}: ${result}.`).join("\n");
  if (gaps.length > 0) return { status: "failed", reason: { code: "requirements-unmet", message } };
  return { status: "no-change", reason: { code: "no-change", message: "Nothing needed to be built." } };
}

/** Why the quest did less than it set out to, if it did. */
function whyIncomplete({ work, store, spec }: QuestContext, last: TickRow, cap: Reason | null): Reason | null {
  // Skipping what the user listed leaves it undone.
  const undone: Disposition[] = spec.quest.tasks ? [...UNDONE, "skipped"] : UNDONE;
  const left = store.findings(work.autonomyLevel === "L1" ? ["new"] : undone, 10);
  const lines = left.map(({ title, disposition, note, reason }) =>
    `${headline(title)}: ${wording[disposition]}. ${headline((note ?? reason ?? "").replace(/:\n/, ": "), 300)}`.trim(),
  );

  if (cap && (left.length > 0 || last.isCutShort))
    return { code: cap.code, message: [cap.message, ...lines].join("\n") };
  // Of the caps, only a deadline can be lifted after it has cut the last tick short.
  if (last.isCutShort) return { code: "deadline", message: [last.nextReason, ...lines].join("\n") };
  if (left.length > 0) {
    const isBlocked = left.some(({ disposition }) => disposition === "blocked");
    return { code: isBlocked ? "items-blocked" : "items-left", message: lines.join("\n") };
  }
  return last.fault ? { code: "agent-failed", message: `The last tick could not be finished. ${last.fault}` } : null;
}
