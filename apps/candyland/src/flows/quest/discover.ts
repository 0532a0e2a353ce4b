import type { DiscoverReport, Discovery } from "@candyland/contracts";
import { z } from "zod";
import { normalizeKey } from "../../text/strings.ts";
import type { QuestContext } from "../context.ts";
import { CitationVerifier } from "../shared/evidence/citations.ts";
import { runReadOnlyJob } from "../shared/jobs/job.ts";
import { withDiffs } from "../shared/jobs/reviewer-brief.ts";
import { complianceProblems, saveCompliance } from "./audit.ts";
import { mergedFixOf } from "./base.ts";
import { withDigest } from "./digest.ts";
import { acceptList, reportOfList } from "./task-list.ts";
import { recordNoReport, type Tick } from "./tick.ts";

/** Brings new work into the ledger: the user's own list, or what a discoverer finds. */
export async function discover(quest: QuestContext, tick: Tick): Promise<void> {
  const { tasks, against, pr } = quest.spec.quest;
  if (tasks) {
    if (tick.number === 1) await addToLedger(quest, tick, reportOfList(tasks));
    return acceptList(quest);
  }

  const { states, charter } = tick;
  const verifier = new CitationVerifier(quest, states);
  const outcome = await runReadOnlyJob(quest, {
    job: "discover",
    purpose: "new-work",
    contents: { states },
    extras: { charter, writableRepos: quest.writable, tick: tick.number, against, pr: pr?.number },
    extendBrief: async (workspace) =>
      withDigest(quest, pr ? await withDiffs(quest, workspace, { states, changed: quest.writable }) : workspace),
    validate: async (report) => [
      ...report.findings.flatMap((finding) => repoProblems(finding, quest.writable)),
      ...(await complianceProblems(quest, verifier, report)),
    ],
  });
  if (outcome.kind !== "reported") return recordNoReport(quest, outcome);

  await saveCompliance(quest, verifier, outcome.report);
  await addToLedger(quest, tick, outcome.report);
}

const repoProblems = ({ key, repo }: Discovery, repos: string[]): string[] =>
  (repo === undefined ? repos.length === 1 : repos.includes(repo))
    ? []
    : [`${key} needs a repo, one of: ${repos.join(", ")}.`];

async function addToLedger(quest: QuestContext, tick: Tick, { summary, findings }: DiscoverReport): Promise<void> {
  const { store } = quest;
  const distinct = [...new Map(findings.map((finding) => [normalizeKey(finding.key), finding])).values()];
  // A task of the user's list belongs to no repo until its run is planned.
  const onlyRepo = quest.writable.length === 1 ? (quest.writable[0] ?? "") : "";
  const earlierFixes = async () => {
    const fixes: (string | null)[] = [];
    for (const { key } of distinct) fixes.push((await mergedFixOf(quest, tick.states, key)) ?? null);
    return fixes;
  };

  await quest.step("add", z.array(z.string().nullable()), earlierFixes, (fixes) => {
    for (const [n, finding] of distinct.entries()) {
      const fix = fixes[n];
      if (fix) store.freeKey(finding.key);
      const history = fix
        ? `\nThe run ${fix} fixed this before, and its fix was merged. The problem is there again.`
        : "";
      store.addFinding(tick.number, {
        ...finding,
        evidence: finding.evidence + history,
        repo: finding.repo ?? onlyRepo,
      });
    }
    store.updateTick(() => ({ summary }));
  });
}
