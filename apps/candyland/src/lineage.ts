import type { Kind } from "@candyland/contracts";

/** Where a piece of work is among its ancestors. */
export interface Lineage {
  id: string;
  kind: Kind;
  questId: string | null;
  campaignId: string | null;
  /** Work besides its ancestors whose spend and caps include its own, as for a follow-up. */
  payers?: string[];
}

/** The run, the quest and the campaign that a piece of work is or belongs to. */
export const idsOf = ({ id, kind, questId, campaignId }: Lineage) => ({
  runId: kind === "run" ? id : null,
  questId: kind === "quest" ? id : questId,
  campaignId: kind === "campaign" ? id : campaignId,
});

/** The campaign or the quest that the work is a part of, or else the work itself. A follow-up is a part of nothing. */
export const outermostIdOf = ({ id, questId, campaignId }: Lineage): string => campaignId ?? questId ?? id;

/** The work itself, then its ancestors and whoever else pays for it. */
export const payersOf = (work: Lineage): string[] => [
  ...Object.values(idsOf(work)).filter((id) => id !== null),
  ...(work.payers ?? []),
];

/** The top-level work from which this descends, as a child or as a follow-up. */
export const rootIdOf = (work: Lineage): string => payersOf(work).at(-1) ?? work.id;

/** The local branch of the campaign that the work is or belongs to. */
export const campaignBranchOf = (work: Lineage): string => `campaign/${idsOf(work).campaignId}`;

/** Whether the work is a campaign's child or grandchild. The campaign itself is not. */
export const isUnderCampaign = (work: Lineage): boolean => work.campaignId !== null;
