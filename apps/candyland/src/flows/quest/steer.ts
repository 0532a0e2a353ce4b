import { type Finding, limits, type SteerReport } from "@candyland/contracts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { parentAnswering } from "../leads.ts";
import { repeated, unknown } from "../report-faults.ts";
import { withDigest } from "./digest.ts";
import { asReported, keysOf, readFindings } from "./findings.ts";
import { noteFault, type Tick } from "./tick.ts";

export interface Course extends Pick<SteerReport, "parallel" | "next" | "reason"> {
  /** The findings of each run. */
  groups: Finding[][];
}

/** Has the quest lead group the accepted findings into runs, and say whether to go on. */
export async function steer(quest: Context, tick: Tick): Promise<Course> {
  const key = `${tick.key}/steer`;
  const { charter, standing } = tick;
  const level = quest.work.autonomyLevel;
  const findings = await readFindings(quest, key, "accepted", limits.findingsPerTick);
  const outcome = await consult(quest, key, {
    job: "steer",
    purpose: "new-work",
    sight: { standing },
    superior: parentAnswering(quest),
    extras: { charter, tick: tick.number, level, emptyTicks: tick.emptyBefore, findings: findings.map(asReported) },
    furnish: (site) => withDigest(quest, site),
    objections: ({ runs }) => {
      const keys = level === "L1" ? [] : runs.flatMap(({ keys }) => keys);
      return [...unknown(keys, keysOf(findings)), ...repeated(keys)];
    },
  });
  if (outcome.kind !== "reported") {
    await noteFault(quest, key, outcome);
    return { groups: [], parallel: false, next: "continue", reason: "The quest lead gave no course." };
  }

  const { runs, strategy, ...course } = outcome.report;
  if (strategy)
    await quest.execution.record(`${key}/pivot`, () =>
      quest.store.quests.update(quest.id, { charter: { ...charter, strategy } }),
    );
  const groups = runs.map(({ keys }) => findings.filter(({ key }) => keys.includes(key)));
  return { ...course, groups: groups.filter((group) => group.length > 0) };
}
