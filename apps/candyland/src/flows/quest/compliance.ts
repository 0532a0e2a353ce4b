import { Compliance, type DiscoverReport } from "@candyland/contracts";
import { z } from "zod";
import { foldKey } from "../../store/ledger.ts";
import type { CitationVerifier, Claim } from "../citations.ts";
import type { Context } from "../context.ts";

type Requirement = NonNullable<DiscoverReport["compliance"]>[number];

export const isGap = ({ result }: Pick<Requirement, "result">): boolean => result === "unmet" || result === "partial";

/** The result for each requirement of `--against` so far. */
export const complianceOf = ({ id, store }: Context): Compliance[] => store.quests.find(id)?.compliance ?? [];

const claimOf = ({ requirement, result, evidence }: Requirement): Claim => ({
  name: `"${requirement}"`,
  evidence,
  needsCitation: result === "met" || result === "partial",
});

export async function complianceFaults(
  quest: Context,
  verifier: CitationVerifier,
  { findings, compliance = [] }: DiscoverReport,
): Promise<string[]> {
  const { id, spec, store } = quest;
  const isLacking = spec.quest.against !== undefined && compliance.length === 0 && complianceOf(quest).length === 0;
  const hidesGaps = compliance.some(isGap) && findings.length === 0 && store.ledger.latest(id, 1).length === 0;
  return [
    ...(isLacking ? ["Give `compliance`: a result for each requirement of `against`."] : []),
    ...(hidesGaps ? ["A requirement that is unmet or partial needs a finding."] : []),
    ...(await verifier.objections(compliance.map(claimOf))),
  ];
}

/** A later tick's result for a requirement takes the place of the earlier one. */
export async function keepCompliance(
  quest: Context,
  key: string,
  verifier: CitationVerifier,
  { compliance = [] }: DiscoverReport,
): Promise<void> {
  if (compliance.length === 0) return;
  const locate = () => verifier.locate(compliance, claimOf);
  await quest.step(`${key}/compliance`, z.array(Compliance), locate, (fresh) => {
    const byRequirement = new Map(
      [...complianceOf(quest), ...fresh].map((entry) => [foldKey(entry.requirement), entry]),
    );
    quest.store.quests.update(quest.id, { compliance: [...byRequirement.values()] });
  });
}
