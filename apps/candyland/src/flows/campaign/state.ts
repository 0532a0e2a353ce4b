import { ChildState, PlannedChild, type Stage } from "@candyland/contracts";
import { z } from "zod";
import { together } from "../../together.ts";
import { RepoStates } from "../../workspace/repo-states.ts";
import type { Repo } from "../../workspace/workspaces.ts";
import type { CampaignContext } from "../context.ts";
import { campaignBranch, campaignTip } from "../shared/delivery/campaign-branch.ts";
import { VersionedIntentBrief } from "../shared/evidence/commitments.ts";
import { recordUsersEdits } from "./users-commits.ts";

/* The steps that read and write where a campaign is: its stage, its brief, its branches and its children. */

export const enterStage = (campaign: CampaignContext, stage: Stage): Promise<void> =>
  campaign.record(`stage-${stage}`, () => campaign.store.setStage(stage));

/** The brief in force. The intent lead may have revised it since the last reading. */
export const readIntentBrief = (campaign: CampaignContext): Promise<VersionedIntentBrief> =>
  campaign.step("brief", VersionedIntentBrief, () => VersionedIntentBrief.parse(campaign.store.intentBrief()));

/** Each repo at the tip of the campaign's branch, which is made if it is not there. */
export async function readTips(campaign: CampaignContext): Promise<RepoStates> {
  const { store } = campaign;
  await campaign.record("checks", () => takeChecksOfFixedBases(campaign));
  const read = async (): Promise<RepoStates> => {
    const states = store.repos().map(async (row) => {
      const { name, start, baseCommit, checks } = row;
      const repo = campaign.repo(name);
      const head = await campaignTip(campaign, repo, baseCommit);
      await recordUsersEdits(campaign, row, head);
      // A merge of the base that never landed has still been recorded.
      const isMerged = await repo.commits.contains(head, baseCommit);
      const base = isMerged ? baseCommit : await baseOf(repo, start ?? baseCommit, head);
      // A repo that had no checks gets those that the campaign has written for it.
      return [name, { base, head, onto: head, checks: checks.length > 0 ? checks : await repo.discoverChecks(head) }];
    });
    return Object.fromEntries(await together(states));
  };
  return campaign.step("tips", RepoStates, read, (states) => {
    for (const [name, { base, head }] of Object.entries(states)) {
      // The campaign's record shows the branch as soon as anything has landed on it.
      const branch = store.repo(name)?.branch ?? campaignBranch(campaign);
      const landed = head === base ? {} : { head, branch, delivered: head };
      store.updateRepo(name, { start: base, baseCommit: base, ...landed });
    }
  });
}

/** Where the campaign's own trial failed, a child may since have tried a fixed base, which can have other checks. */
function takeChecksOfFixedBases({ store }: CampaignContext): void {
  for (const { name, trial: own } of store.repos()) {
    if (!own?.problem) continue;
    const sound = store.relatedTrials(name).find(({ problem, settings }) => !problem && settings === own.settings);
    if (sound) store.updateRepo(name, { checks: sound.checks });
  }
}

/** A person may have rebased the branch onto a rewritten base that shares no commit with the `known` one. */
async function baseOf({ commits, branches }: Repo, known: string, head: string): Promise<string> {
  return (await commits.commonAncestor(known, head)) ?? commits.forkPoint(await branches.fetchBase(), head);
}

/** An entry of a campaign's plan. */
const Child = z.object({
  id: z.number(),
  /** The number of the plan that it comes from. */
  round: z.number(),
  planned: PlannedChild,
  state: ChildState,
  /** The id of the run or the quest that was launched for it. */
  childId: z.string().nullable(),
  /** What it left undone, if it failed or landed only in part. */
  undone: z.string().optional(),
});
export type Child = z.infer<typeof Child>;

/** The campaign runs the checks, the proofs and the old tests again, so its own results decide these. */
const JUDGED_ON_THE_WHOLE = ["red-on-base", "unproved", "old-tests-fail"];

export function leftUndone({ children }: CampaignContext, childId: string | null): string | undefined {
  if (childId === null) return undefined;
  const { status, reason } = children.status(childId);
  const fellShort = status === "partial" || status === "failed";
  return fellShort && !JUDGED_ON_THE_WHOLE.includes(reason?.code ?? "") ? reason?.message : undefined;
}

export const readChildren = (campaign: CampaignContext): Promise<Child[]> =>
  campaign.step("children", z.array(Child), () =>
    campaign.store.plannedChildren().map((row) => ({ ...row, undone: leftUndone(campaign, row.childId) })),
  );

/** The children of the newest plan that had any for this commitment. */
export function lastToServe(commitmentId: string, children: Child[]): Child[] {
  const serving = children.filter(({ planned }) => planned.commitments.includes(commitmentId));
  return serving.filter(({ round }) => round === serving.at(-1)?.round);
}

/** A key names a child of the same plan, or else the newest earlier one. */
export const dependenciesOf = ({ planned, round }: Child, children: Child[]): Child[] =>
  planned.deps.flatMap((key) => children.findLast((other) => other.planned.key === key && other.round <= round) ?? []);

export const describeLeftOutChild = ({ planned, state, undone }: Child): string =>
  `${planned.title}: ${undone ?? state}`;
