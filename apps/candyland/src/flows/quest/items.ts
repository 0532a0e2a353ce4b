import { type Charter, type ChildSummary, type Disposition, Finding, type Status } from "@candyland/contracts";
import { z } from "zod";
import type { WorkSpec } from "../../config/settings/spec.ts";
import type { QuestStore } from "../../store/scoped/quest-store.ts";
import { excerpt } from "../../text/strings.ts";
import type { QuestContext } from "../context.ts";
import type { ChildRunner } from "../shared/children/port.ts";
import { isCap } from "../shared/endings.ts";
import { askLeadOrParent } from "../shared/jobs/escalation.ts";
import { skipDecision } from "../shared/jobs/skip-decision.ts";
import { readFreshStates } from "./base.ts";
import { readCharter } from "./charter.ts";

/** A group of findings that one run is to fix. */
export interface Item extends Pick<WorkSpec, "small"> {
  findings: Finding[];
}

const RUNS_PER_ITEM = 2;

const dispositionAfter: Partial<Record<Status, Disposition>> = {
  done: "delivered",
  partial: "partial",
  "no-change": "no-change",
  stopped: "stopped",
};

/** Launches the run for one item. Returns false if a cap forbids it. */
export async function launchItem(
  quest: QuestContext,
  { findings, small }: Item,
  lastFailure?: string,
): Promise<boolean> {
  if (await quest.readCap()) return false;
  const { store, spec } = quest;
  const charter = await readCharter(quest);
  const named = findings.flatMap(({ repo }) => (repo ? [repo] : quest.writable));
  const others = findings.length > 1 ? ` (and ${findings.length - 1} more)` : "";

  await quest.record("launch", () => {
    const runId = quest.children.launch({
      kind: "run",
      title: `${findings[0]?.title}${others}`,
      instruction: itemInstruction(findings, charter, lastFailure),
      from: takeEarlierRun(store, findings),
      small,
      repos: spec.repos,
      writable: [...new Set(named)],
      demandedChecks: charter.verify.filter((command) => !spec.verify.includes(command)),
    });
    for (const { key, attempts } of findings)
      store.markFinding(key, { disposition: "in-flight", runId, attempts: attempts + 1, note: null });
    store.updateTick(({ runs }) => ({ runs: [...runs, runId] }));
  });
  return true;
}

/**
 * In a retried quest, a finding that was left still names its earlier run. That run's saved work is taken only if all
 * that it worked on is in this item, or two runs would deliver it.
 */
function takeEarlierRun(store: QuestStore, item: Finding[]): string | undefined {
  const runId = item.find(({ attempts, runId }) => attempts === 0 && runId)?.runId;
  if (!runId) return undefined;
  const isInItem = (key: string) => item.some((finding) => finding.key === key);
  const others = store.findings(["accepted"]).filter((other) => other.runId === runId && !isInItem(other.key));
  for (const { key } of others) store.updateFinding(key, { runId: null });
  return others.length === 0 ? runId : undefined;
}

function itemInstruction(findings: Finding[], { scope, safety }: Charter, lastFailure: string | undefined): string {
  const items = findings.map(({ title, evidence, files }) =>
    [`## ${title}`, evidence === title ? [] : evidence, files.length > 0 ? `Files: ${files.join(", ")}` : []]
      .flat()
      .join("\n"),
  );
  return [
    "This run is one part of a longer quest. Do what follows, and nothing else of the user's intent.",
    ...items,
    `## Bounds\nScope: ${scope}\nSafety boundary, which no change may cross: ${safety}`,
    ...(lastFailure ? [`## An earlier run at this failed\n${excerpt(lastFailure, 4000)}`] : []),
  ].join("\n\n");
}

/**
 * Puts the ending of a run in the ledger. A failed item gets a second run, and is then blocked. The quest lead's word on
 * it can only guide a later discovery, so it is asked for only if one may follow.
 */
export async function settleItem(
  quest: QuestContext,
  { id, status, reason }: ChildSummary,
  isLastTick: boolean,
): Promise<void> {
  const { store } = quest;
  const findings = await quest.step("findings", z.array(Finding), () =>
    store.findings(["in-flight"]).filter(({ runId }) => runId === id),
  );
  const close = (disposition: Disposition, note: string | null) =>
    quest.record("closed", () => {
      for (const { key } of findings) store.markFinding(key, { disposition, note });
      const blockers = disposition === "blocked" ? findings.map(({ key }) => `${key}: ${note}`) : [];
      store.updateTick((tick) => ({ blockers: [...tick.blockers, ...blockers] }));
    });

  const disposition = dispositionAfter[status];
  if (disposition) return close(disposition, reason?.message ?? null);

  const failure = reason?.message ?? "It failed.";
  const wasDropped = await quest.step("dropped", z.boolean(), () =>
    quest.children.answersTo(id).some(({ action }) => action === "drop"),
  );
  if (wasDropped) return close("blocked", failure);

  const putBack = () => close("accepted", `Its run ${id} was cut short. ${failure}`);
  if (findings.every(({ attempts }) => attempts < RUNS_PER_ITEM)) {
    // Whatever was thought of its size, an item that has failed gets a planner.
    const isLaunched = await launchItem(quest.scope("again"), { findings }, failure);
    return isLaunched ? undefined : putBack();
  }
  const cap = await quest.readCap();
  if (isCap(reason) && cap) return putBack();

  const item = findings.map(({ key, title }) => `${title} (${key})`).join("; ");
  const question = `Both runs for this item failed: ${item}\nThe last, ${id}: ${failure}`;
  if (cap || isLastTick || quest.spec.quest.tasks) {
    const why = cap?.message ?? "The item is blocked in any case, and the quest will look for no further work.";
    await skipDecision(quest, { question, why });
    return close("blocked", excerpt(`Both of its runs failed. ${failure}`, 2000));
  }

  const { text } = await askLeadOrParent(quest.scope("decide"), "decide:quest-lead", {
    text: question,
    actions: {
      replan:
        "the item is blocked, and discovery reads your text, so it can bring the work back in another form under new keys",
      drop: "the item is blocked, with your text as the reason",
      "hard-blocker": "the item is blocked, with your text as the remedy for a person",
    },
    contents: { states: await readFreshStates(quest) },
  });
  await close("blocked", excerpt(`${text}\n${failure}`, 2000));
}

/** A quest that was stopped never handled the endings of its last runs. */
export function closeLedger(store: QuestStore, children: ChildRunner): void {
  for (const { key, runId } of store.findings(["in-flight"])) {
    const { status, reason } = runId ? children.status(runId) : store.row();
    store.updateFinding(key, { disposition: dispositionAfter[status] ?? "stopped", note: reason?.message });
  }
}
