import { isDelivered } from "@candyland/contracts";
import type { Store } from "./store.ts";
import type { FindingRow } from "./tables/findings.ts";
import type { WorkRow } from "./tables/work.ts";
import { amendedBrief } from "./views/assessment.ts";
import { mergedParts, wasRejectedAlone } from "./views/continued-work.ts";

/** Gives a retried quest or campaign the rows of the work that it goes on from. A run takes only commits. */
export function carryOver(store: Store, from: string, { id, kind }: WorkRow): void {
  if (kind === "quest") carryOverQuest(store, from, id);
  if (kind === "campaign") carryOverCampaign(store, from, id);
}

/** Whether a retry of this quest would take up any task of its list. */
export function hasTasksLeft(store: Store, questId: string): boolean {
  const ledger = store.findings.after(questId, 0);
  return ledger.length === 0 || ledger.some((row) => ["new", "accepted"].includes(carried(store, row).disposition));
}

function carryOverQuest(store: Store, from: string, workId: string): void {
  const earlier = store.quests.find(from);
  if (earlier) store.quests.insert({ ...earlier, workId });
  for (const row of store.findings.after(from, 0)) {
    const { position: _, ...finding } = carried(store, row);
    store.findings.insert({ ...finding, workId, tick: 0, attempts: 0 });
  }
}

/** A finding as the new quest starts with it. One that was left keeps its run, whose saved work the next run takes. */
function carried(store: Store, row: FindingRow): FindingRow {
  const { disposition, runId, workId } = row;
  if (["no-change", "duplicate", "reported"].includes(disposition)) return row;
  // The ledger's counts decide how a quest ends, and this delivery is not the new quest's.
  if (runId && isDelivered(store.work.get(runId).status))
    return { ...row, disposition: "no-change", note: `The run ${runId} has delivered this already.` };
  const retry = runId && store.work.continuing(runId).at(-1);
  if (retry) return { ...row, disposition: "skipped", note: `The run ${retry.id} has taken this up.` };
  if (runId && wasRejectedAlone(store, store.work.get(runId)))
    return { ...row, disposition: "skipped", note: `You rejected the run ${runId}.` };
  if (row.decision === "accept") return { ...row, disposition: "accepted", note: null };
  const isListed = store.work.input(workId).spec.quest.tasks !== undefined;
  if (disposition === "skipped" && !isListed) return row;
  return { ...row, disposition: "new", decision: null, reason: null, note: null };
}

/** The brief and the plan stay in force, and each child that has not landed is launched again. */
function carryOverCampaign(store: Store, from: string, workId: string): void {
  const { campaigns } = store;
  // The brief speaks of a base that lacks the merged work.
  if (store.prs.ofWork(from).some(({ state }) => state === "merged") || mergedParts(store, from).length > 0) return;
  const { research, domains } = campaigns.find(from) ?? {};
  if (research) campaigns.save(workId, { research, domains });

  for (const { position: _, ...draft } of campaigns.drafts(from)) campaigns.addDraft({ ...draft, workId });
  for (const commitment of amendedBrief(store, from)?.commitments ?? [])
    store.proofs.saveCommitment(workId, commitment);
  for (const { id: _, ...child } of campaigns.children(from)) {
    const isSettled = child.state === "landed" || child.state === "replaced";
    // A run's id stays, so that its saved work is found. A quest finds what is left by itself.
    const childId = child.planned.kind === "run" ? child.childId : null;
    campaigns.addChild({ ...child, workId, ...(!isSettled && { state: "pending", childId }) });
  }
}
