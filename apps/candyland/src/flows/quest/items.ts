import { type Charter, type ChildSummary, type Disposition, Finding, type Status } from "@candyland/contracts";
import { z } from "zod";
import type { Store } from "../../store/store.ts";
import { excerpt } from "../../text.ts";
import type { Context } from "../context.ts";
import { isCap } from "../endings.ts";
import { launchChild } from "../family.ts";
import { askLeadOrAbove } from "../leads.ts";
import { readCharter } from "./charter.ts";
import { markFinding } from "./findings.ts";
import { sightNow } from "./outlook.ts";
import { noteInTick } from "./tick.ts";

const ATTEMPTS = 2;

const dispositionAfter: Partial<Record<Status, Disposition>> = {
  done: "delivered",
  partial: "partial",
  "no-change": "no-change",
  stopped: "stopped",
};

function instructionFor(findings: Finding[], { scope, safety }: Charter, lastFailure: string | undefined): string {
  const items = findings.map(({ title, evidence, files }) =>
    [`## ${title}`, evidence, files.length > 0 ? `Files: ${files.join(", ")}` : []].flat().join("\n"),
  );
  return [
    "This run is one part of a longer quest. Do what follows, and nothing else of the user's intent.",
    ...items,
    `## Bounds\nScope: ${scope}\nSafety boundary, which no change may cross: ${safety}`,
    ...(lastFailure ? [`## An earlier run at this failed\n${excerpt(lastFailure, 4000)}`] : []),
  ].join("\n\n");
}

/** Launches the run for one item, which is a group of findings. Returns false if a cap forbids it. */
export async function launchItem(
  quest: Context,
  key: string,
  findings: Finding[],
  lastFailure?: string,
): Promise<boolean> {
  if (await quest.capReached(key)) return false;
  const charter = await readCharter(quest, key);
  const named = findings.flatMap(({ repo }) => (repo ? [repo] : quest.writable));
  const others = findings.length > 1 ? ` (and ${findings.length - 1} more)` : "";
  await quest.execution.record(`${key}/launch`, () => {
    const runId = launchChild(quest, {
      kind: "run",
      title: `${findings[0]?.title}${others}`,
      instruction: instructionFor(findings, charter, lastFailure),
      repos: quest.spec.repos,
      writable: [...new Set(named)],
      demandedChecks: charter.verify.filter((command) => !quest.spec.verify.includes(command)),
    });
    for (const { key, attempts } of findings)
      markFinding(quest, key, { disposition: "in-flight", runId, attempts: attempts + 1, note: null });
    noteInTick(quest, ({ runs }) => ({ runs: [...runs, runId] }));
  });
  return true;
}

/** Takes the ending of a run into the ledger. A failed item gets a second run, then the quest lead's word, and is blocked. */
export async function settleItem(quest: Context, key: string, { id, status, reason }: ChildSummary): Promise<void> {
  const ownRows = () => quest.store.ledger.withDisposition(quest.id, ["in-flight"]).filter(({ runId }) => runId === id);
  const findings = await quest.step(`${key}/findings`, z.array(Finding), ownRows);
  const close = (disposition: Disposition, note: string | null) =>
    quest.execution.record(`${key}/closed`, () => {
      for (const { key } of findings) markFinding(quest, key, { disposition, note });
      const blockers = disposition === "blocked" ? findings.map(({ key }) => `${key}: ${note}`) : [];
      noteInTick(quest, (tick) => ({ blockers: [...tick.blockers, ...blockers] }));
    });

  const why = reason?.message ?? null;
  const disposition = dispositionAfter[status];
  if (disposition) return close(disposition, why);

  const failure = why ?? "It failed.";
  const wasDropped = await quest.step(`${key}/dropped`, z.boolean(), () =>
    quest.store.escalations.answersTo(id).some((answer) => answer?.action === "drop"),
  );
  if (wasDropped) return close("blocked", failure);

  const putBack = () => close("accepted", `Its run ${id} was cut short. ${failure}`);
  if (findings.every(({ attempts }) => attempts < ATTEMPTS)) {
    const isLaunched = await launchItem(quest, `${key}/again`, findings, failure);
    return isLaunched ? undefined : putBack();
  }
  if (isCap(reason) && (await quest.capReached(key))) return putBack();

  const ruling = await askForRuling(quest, key, findings, `${id}: ${failure}`);
  await close("blocked", excerpt(`${ruling}\n${failure}`, 2000));
}

async function askForRuling(quest: Context, key: string, findings: Finding[], lastFailure: string): Promise<string> {
  const item = findings.map(({ key, title }) => `${title} (${key})`).join("; ");
  const { text } = await askLeadOrAbove(quest, `${key}/decide`, "decide:quest-lead", {
    text: `Both runs for this item failed: ${item}\nThe last, ${lastFailure}`,
    actions: {
      replan:
        "the item is blocked, and discovery reads your text, so it can bring the work back in another form under new keys",
      drop: "the item is blocked, with your text as the reason",
      "hard-blocker": "the item is blocked, with your text as the remedy for a person",
    },
    sight: await sightNow(quest, key),
  });
  return text;
}

/** A quest that was stopped never took in the endings of its last runs. */
export function closeLedger(store: Store, questId: string): void {
  for (const { key, runId } of store.ledger.withDisposition(questId, ["in-flight"])) {
    const { status, reason } = store.work.get(runId ?? questId);
    store.ledger.update(questId, key, { disposition: dispositionAfter[status] ?? "stopped", note: reason?.message });
  }
}
