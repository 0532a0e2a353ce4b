import { type Disposition, Finding, limits, type SteeredRun, type SteerReport } from "@candyland/contracts";
import { z } from "zod";
import type { QuestContext } from "../context.ts";
import { escalateToParent } from "../shared/jobs/escalation.ts";
import { runReadOnlyJob } from "../shared/jobs/job.ts";
import { duplicateNames, unknownNames } from "../shared/jobs/report-problems.ts";
import { withDigest } from "./digest.ts";
import type { Item } from "./items.ts";
import { recordNoReport, type SteerDecision, type Tick } from "./tick.ts";
import { relatedRows, saveTriage, triageProblems } from "./triage.ts";

/** Has the quest lead triage the new findings, group the accepted ones into runs, and say whether to go on. */
export async function steer(quest: QuestContext, tick: Tick): Promise<SteerDecision> {
  const { charter, states } = tick;
  const fresh = await readFindings(quest, "new");
  const findings = [...(await readFindings(quest, "accepted")), ...fresh];
  if (quest.spec.quest.tasks && tick.number === 1 && findings.length === 1 && fresh.length === 0)
    return { items: [{ findings }], parallel: false, next: "finish", reason: "One task needs no grouping." };

  const toTriage = keysOf(fresh);
  const level = quest.work.autonomyLevel;

  const outcome = await runReadOnlyJob(quest, {
    job: "steer",
    purpose: "new-work",
    contents: { states },
    onEscalation: escalateToParent(quest),
    extras: {
      charter,
      tick: tick.number,
      level,
      emptyTicks: tick.emptyBefore,
      findings: findings.map(asReported),
      toTriage,
      related: relatedRows(quest, fresh),
      ...(quest.spec.remote && { remote: true }),
    },
    extendBrief: (workspace) => withDigest(quest, workspace),
    validate: async (report) => [
      ...(await triageProblems(quest, states, report.decisions ?? [], toTriage)),
      ...(level === "L1" ? [] : runProblems(report, findings, quest.writable)),
    ],
  });
  if (outcome.kind !== "reported") {
    await recordNoReport(quest, outcome);
    return { items: [], parallel: false, next: "continue", reason: "The quest lead gave no decision." };
  }

  const { decisions = [], runs, strategy, parallel, next, reason } = outcome.report;
  await quest.record("decided", () => {
    saveTriage(quest, decisions);
    if (strategy) quest.store.replaceCharter({ ...charter, strategy });
  });
  return { items: level === "L1" ? [] : runs.map((run) => itemOf(run, findings)), parallel, next, reason };
}

function itemOf({ keys, small, commitments = [], repo = "" }: SteeredRun, offered: Finding[]): Item {
  const findings = offered
    .filter(({ key }) => keys.includes(key))
    .map((finding) => ({ ...finding, repo: finding.repo || repo }));
  if (!small) return { findings };
  // One proof must not stand for several findings.
  const forEach = findings.length > 1 ? findings.map(({ title }, n) => ({ id: `c${n + 1}`, statement: title })) : [];
  return { findings, small: { commitments: commitments.length > 0 ? commitments : forEach } };
}

function runProblems({ runs, decisions = [] }: SteerReport, findings: Finding[], repos: string[]): string[] {
  const keys = runs.flatMap(({ keys }) => keys);
  const turnedDown = decisions.filter(({ key, decision }) => decision !== "accept" && keys.includes(key));
  return [
    ...unknownNames(keys, keysOf(findings)),
    ...duplicateNames(keys),
    ...unknownNames(
      runs.flatMap(({ repo }) => repo ?? []),
      repos,
    ),
    ...runs.flatMap(({ commitments = [] }) => duplicateNames(commitments.map(({ id }) => id))),
    ...turnedDown.map(({ key }) => `${key} is not accepted, so no run may have it.`),
  ];
}

/** As many of the ledger's findings with this disposition as one tick takes. */
const readFindings = (quest: QuestContext, disposition: Disposition): Promise<Finding[]> =>
  quest.step(disposition, z.array(Finding), () => quest.store.findings([disposition], limits.findingsPerTick));

const keysOf = (findings: Finding[]): string[] => findings.map(({ key }) => key);

function asReported({ key, title, evidence, classification, files, repo }: Finding) {
  return { key, title, evidence, classification, files, repo };
}
