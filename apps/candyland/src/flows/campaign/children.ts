import { ChildState, type ChildSummary, PlannedChild } from "@candyland/contracts";
import { z } from "zod";
import type { ChildRow } from "../../store/campaign-rows.ts";
import type { Store } from "../../store/store.ts";
import type { Context } from "../context.ts";
import { isCap } from "../endings.ts";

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

export const describeLeftOut = ({ planned, state, shortfall }: Child): string =>
  `${planned.title}: ${shortfall ?? state}`;

export function stateAfter(
  { status, reason }: Pick<ChildSummary, "status" | "reason">,
  isCapReached: boolean,
): ChildState {
  if (isCap(reason) || (status === "failed" && isCapReached)) return "cut";
  if (status === "stopped") return "skipped";
  return status === "failed" ? "failed" : "landed";
}

/** A campaign that was stopped never took in the endings of its last children. */
export function closeChildren(store: Store, campaignId: string): void {
  for (const { id, state, childId } of store.campaigns.children(campaignId)) {
    if (state !== "pending" && state !== "launched") continue;
    store.campaigns.updateChild(id, { state: childId ? stateAfter(store.work.get(childId), false) : "skipped" });
  }
}
