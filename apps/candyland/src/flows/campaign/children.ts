import { ChildState, type ChildSummary, type Commitment, PlannedChild } from "@candyland/contracts";
import { z } from "zod";
import type { ChildRow } from "../../store/campaign-rows.ts";
import type { Store } from "../../store/store.ts";
import { campaignBranch } from "../campaign-branch.ts";
import type { Context } from "../context.ts";
import { isCap } from "../endings.ts";
import { launchChild } from "../family.ts";
import type { Brief } from "./stage.ts";

const Child = z.object({
  id: z.number(),
  round: z.number(),
  planned: PlannedChild,
  state: ChildState,
  childId: z.string().nullable(),
  /** What it left undone, if it failed or landed only in part. */
  shortfall: z.string().optional(),
});
export type Child = z.infer<typeof Child>;

export const readChildren = (campaign: Context, key: string): Promise<Child[]> =>
  campaign.step(`${key}/children`, z.array(Child), () =>
    campaign.store.campaigns
      .children(campaign.id)
      .map((row) => ({ ...row, shortfall: shortfallOf(campaign.store, row) })),
  );

/** A check that was red before the child is for the checks of the whole to judge. */
function shortfallOf(store: Store, { childId }: ChildRow): string | undefined {
  if (childId === null) return undefined;
  const { status, reason } = store.work.get(childId);
  return (status === "partial" || status === "failed") && reason?.code !== "red-on-base" ? reason?.message : undefined;
}

/** The children of the newest plan that had any for this commitment. */
export function lastToServe(commitmentId: string, children: Child[]): Child[] {
  const serving = children.filter(({ planned }) => planned.commitments.includes(commitmentId));
  return serving.filter(({ round }) => round === serving.at(-1)?.round);
}

/** A key names a child of the same plan, or else the newest earlier one. */
export const dependenciesOf = ({ planned, round }: Child, children: Child[]): Child[] =>
  planned.deps.flatMap((key) => children.findLast((other) => other.planned.key === key && other.round <= round) ?? []);

/** For a brief: what earlier plans asked for, and what came of it. */
export const describeChildren = ({ store }: Context, children: Child[]) =>
  children.map(({ planned: { key, kind, title, repo, commitments }, state, childId }) => ({
    key,
    kind,
    title,
    repo,
    commitments,
    state,
    why: childId && state !== "launched" ? store.work.get(childId).reason?.message : undefined,
  }));

export function stateAfter(
  { status, reason }: Pick<ChildSummary, "status" | "reason">,
  isCapReached: boolean,
): ChildState {
  if (isCap(reason) || (status === "failed" && isCapReached)) return "cut";
  if (status === "stopped") return "skipped";
  return status === "failed" ? "failed" : "landed";
}

/** Launches each pending child whose dependencies have landed, and gives up those that can never start. */
export async function advance(campaign: Context, key: string, brief: Brief): Promise<void> {
  const { id, store, settings } = campaign;
  const cap = await campaign.capReached(key);
  await campaign.execution.record(`${key}/advance`, () => {
    const children = store.campaigns.children(id);
    const most = store.campaigns.plan(id)?.parallel === false ? 1 : settings.concurrency;
    const changeFor = (child: Child): Partial<ChildRow> | undefined => {
      const needs = dependenciesOf(child, children).map(({ state }) => state);
      if (cap || needs.includes("cut")) return { state: "cut" };
      if (needs.some((state) => state === "failed" || state === "skipped" || state === "replaced"))
        return { state: "skipped" };
      const hasRoom =
        store.work.liveChildren(id).filter(({ status }) => status === "running" || status === "waiting").length < most;
      return hasRoom && needs.every((state) => state === "landed")
        ? { state: "launched", childId: launch(campaign, child, brief) }
        : undefined;
    };
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (const child of children.filter(({ state }) => state === "pending")) {
        const change = changeFor(child);
        if (!change) continue;
        store.campaigns.updateChild(child.id, change);
        Object.assign(child, change);
        hasChanged = true;
      }
    }
  });
}

function launch(campaign: Context, { planned }: Child, { goal, assumptions, questions, commitments }: Brief): string {
  const rows = campaign.store.repos.ofWork(campaign.id);
  const base = campaignBranch(campaign);
  return launchChild(campaign, {
    kind: planned.kind,
    title: planned.title,
    instruction: instructionFor(planned, commitments),
    writable: planned.repo === undefined ? undefined : [planned.repo],
    background: { campaign: { goal, assumptions, questions } },
    repos: campaign.spec.repos.map((repo) => {
      const { baseCommit, checks } = rows.find(({ name }) => name === repo.name) ?? repo;
      return {
        ...repo,
        base,
        baseCommit,
        checks,
        destination: `the branch ${base}; the campaign opens the pull request`,
      };
    }),
  });
}

function instructionFor({ title, instruction, commitments: ids }: PlannedChild, commitments: Commitment[]): string {
  const served = commitments.filter(({ id }) => ids.includes(id)).map(({ statement }) => `- ${statement}`);
  return [
    `# ${title}`,
    instruction,
    "This is one part of a campaign. Others build the rest of the user's intent.",
    ...(served.length > 0
      ? [`It serves these commitments, perhaps together with other parts:\n${served.join("\n")}`]
      : []),
  ].join("\n\n");
}

/** A campaign that was stopped never took in the endings of its last children. */
export function closeChildren(store: Store, campaignId: string): void {
  for (const { id, state, childId } of store.campaigns.children(campaignId)) {
    if (state !== "pending" && state !== "launched") continue;
    store.campaigns.updateChild(id, { state: childId ? stateAfter(store.work.get(childId), false) : "skipped" });
  }
}
