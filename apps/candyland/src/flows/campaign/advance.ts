import { type Commitment, isActive, type PlannedChild } from "@candyland/contracts";
import type { ChildRow } from "../../store/campaign-rows.ts";
import { campaignBranch } from "../campaign-branch.ts";
import type { Context } from "../context.ts";
import { launchChild } from "../family.ts";
import { type Child, dependenciesOf } from "./children.ts";
import type { Brief } from "./stage.ts";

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
      const atWork = store.work.liveChildren(id).filter(({ status }) => isActive(status)).length;
      if (atWork >= most || needs.some((state) => state !== "landed")) return undefined;
      return { state: "launched", childId: launch(campaign, child, brief) };
    };
    // A child that is given up takes with it those that need it, wherever they stand in the list.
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
