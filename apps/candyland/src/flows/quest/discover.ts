import { Compliance, type DiscoverReport, type Discovery } from "@candyland/contracts";
import { z } from "zod";
import { foldKey } from "../../store/ledger.ts";
import { plural } from "../../text.ts";
import { CitationVerifier, type Claim } from "../citations.ts";
import { consult } from "../consult.ts";
import type { Context } from "../context.ts";
import { withDiffs } from "../diff-briefing.ts";
import { withDigest } from "./digest.ts";
import { noteFault, noteInTick, type Tick } from "./tick.ts";

type Requirement = NonNullable<DiscoverReport["compliance"]>[number];

const claimOf = ({ requirement, result, evidence }: Requirement): Claim => ({
  name: `"${requirement}"`,
  evidence,
  needsCitation: result === "met" || result === "partial",
});

/** Brings new work into the ledger: the user's own list, or what a discoverer finds. */
export async function discover(quest: Context, tick: Tick): Promise<void> {
  const key = `${tick.key}/discover`;
  const { tasks, against, pr } = quest.spec.quest;
  if (tasks) return tick.number === 1 ? enter(quest, key, tick, listed(tasks)) : undefined;

  const { standing, charter } = tick;
  const verifier = new CitationVerifier(quest, standing);
  const outcome = await consult(quest, key, {
    job: "discover",
    purpose: "new-work",
    sight: { standing },
    extras: { charter, tick: tick.number, against, pr: pr?.number },
    furnish: async (site) => withDigest(quest, pr ? await withDiffs(quest, site, standing, quest.writable) : site),
    objections: async ({ findings, compliance = [] }) => [
      ...findings.flatMap((finding) => misplaced(finding, quest.writable)),
      ...(lacksCompliance(quest, compliance) ? ["Give `compliance`: a result for each requirement of `against`."] : []),
      ...(hidesGaps(quest, findings, compliance) ? ["A requirement that is unmet or partial needs a finding."] : []),
      ...(await verifier.objections(compliance.map(claimOf))),
    ],
  });
  if (outcome.kind !== "reported") return noteFault(quest, key, outcome);

  const { compliance = [] } = outcome.report;
  if (compliance.length > 0) await keepCompliance(quest, key, verifier, compliance);
  await enter(quest, key, tick, outcome.report);
}

function listed(tasks: { title: string; text: string }[]): DiscoverReport {
  const findings = tasks.map(({ title, text }, n) => ({
    key: `task-${n + 1}`,
    title,
    evidence: text,
    classification: "task",
    files: [],
  }));
  return { summary: `The list has ${plural(tasks.length, "open task")}.`, findings };
}

const misplaced = ({ key, repo }: Discovery, repos: string[]): string[] =>
  (repo === undefined ? repos.length === 1 : repos.includes(repo))
    ? []
    : [`${key} needs a repo, one of: ${repos.join(", ")}.`];

const lacksCompliance = ({ id, spec, store }: Context, reported: Requirement[]): boolean =>
  spec.quest.against !== undefined && reported.length === 0 && store.quests.find(id)?.compliance.length === 0;

export const isGap = ({ result }: Pick<Requirement, "result">): boolean => result === "unmet" || result === "partial";

const hidesGaps = ({ id, store }: Context, findings: Discovery[], reported: Requirement[]): boolean =>
  reported.some(isGap) && findings.length === 0 && store.ledger.latest(id, 1).length === 0;

/** A later tick's result for a requirement takes the place of the earlier one. */
async function keepCompliance(
  quest: Context,
  key: string,
  verifier: CitationVerifier,
  reported: Requirement[],
): Promise<void> {
  const { id, store } = quest;
  const locate = () =>
    Promise.all(
      reported.map(async (entry) => ({ ...entry, evidence: (await verifier.verify(claimOf(entry))).citations })),
    );
  await quest.step(`${key}/compliance`, z.array(Compliance), locate, (fresh) => {
    const all = [...(store.quests.find(id)?.compliance ?? []), ...fresh];
    store.quests.update(id, {
      compliance: [...new Map(all.map((entry) => [foldKey(entry.requirement), entry])).values()],
    });
  });
}

function enter(quest: Context, key: string, tick: Tick, { summary, findings }: DiscoverReport): Promise<void> {
  const distinct = new Map(findings.map((finding) => [foldKey(finding.key), finding]));
  // A task of the user's list belongs to no repo until its run is planned.
  const onlyRepo = quest.writable.length === 1 ? (quest.writable[0] ?? "") : "";
  return quest.execution.record(`${key}/entered`, () => {
    for (const finding of distinct.values())
      quest.store.ledger.fold(quest.id, tick.number, { ...finding, repo: finding.repo ?? onlyRepo });
    noteInTick(quest, () => ({ summary }));
  });
}
