import { type Commitment, isActive, type PlannedChild } from "@candyland/contracts";
import type { ChildRow } from "../../../store/scoped/campaign-store.ts";
import type { CampaignContext } from "../../context.ts";
import { childrenAtOnce } from "../../shared/children/events.ts";
import { campaignBranch } from "../../shared/delivery/campaign-branch.ts";
import { binds, type VersionedIntentBrief } from "../../shared/evidence/commitments.ts";
import { type Child, dependenciesOf } from "../state.ts";

/** Launches each pending child whose dependencies have landed, and gives up those that can never start. */
export async function launchReadyChildren(campaign: CampaignContext, brief: VersionedIntentBrief): Promise<void> {
  const { store } = campaign;
  const cap = await campaign.readCap();

  await campaign.record("launch", () => {
    const children = store.plannedChildren();
    const most = store.plan()?.parallel === false ? 1 : childrenAtOnce(campaign);
    const changeFor = (child: Child): Partial<ChildRow> | undefined => {
      const needs = dependenciesOf(child, children).map(({ state }) => state);
      if (cap || needs.includes("cut")) return { state: "cut" };
      if (needs.some((state) => state === "failed" || state === "skipped" || state === "replaced"))
        return { state: "skipped" };
      const active = campaign.children.live().filter(({ status }) => isActive(status)).length;
      if (active >= most || needs.some((state) => state !== "landed")) return undefined;
      return { state: "launched", childId: launchChild(campaign, child, brief) };
    };

    // A child that is given up takes with it those that need it, wherever they are in the list.
    for (let hasChanged = true; hasChanged; ) {
      hasChanged = false;
      for (const child of children.filter(({ state }) => state === "pending")) {
        const change = changeFor(child);
        if (!change) continue;
        store.updateChild(child.id, change);
        Object.assign(child, change);
        hasChanged = true;
      }
    }
  });
}

/** A pending child has an id only in a retried campaign: that of the run whose saved work it goes on from. */
function launchChild(campaign: CampaignContext, child: Child, brief: VersionedIntentBrief): string {
  const { planned, childId } = child;
  const { goal, assumptions, questions, commitments } = brief;
  // This is the base that the child's record shows. `freshBase` finds its commit.
  const base = campaignBranch(campaign);
  const destination = `the branch ${base}; the campaign opens the pull request`;
  return campaign.children.launch({
    kind: planned.kind,
    title: planned.title,
    from: childId ?? undefined,
    instruction: childInstruction(planned, commitments),
    writable: planned.repo === undefined ? undefined : [planned.repo],
    small:
      planned.small && planned.kind === "run" ? { commitments: sharesOf(campaign, child, commitments) } : undefined,
    background: { campaign: { goal, assumptions, questions } },
    repos: campaign.spec.repos.map((repo) => {
      const { baseCommit, checks } = campaign.store.repo(repo.name) ?? repo;
      return { ...repo, base, campaignBase: repo.base, baseCommit, releasedCommit: baseCommit, checks, destination };
    }),
  });
}

/**
 * The commitments of a child that has no planner to state them. Of one that it shares with others, it owes only its part.
 * If it is planned as text, the change decides that part's kind. The intent review holds the whole to the brief's kind.
 */
function sharesOf(
  { store }: CampaignContext,
  { id: own, round, planned }: Child,
  commitments: Commitment[],
): Commitment[] {
  const others = store.plannedChildren().filter((other) => other.round === round && other.id !== own);
  const served = commitments.filter(({ id }) => planned.commitments.includes(id));
  return served.map(({ id, statement, kind, repo }) => {
    const isShared =
      others.some((other) => other.planned.commitments.includes(id)) ||
      (planned.repo !== undefined && !binds({ repo }, planned.repo));
    return {
      id,
      statement: isShared ? `The part of this that "${planned.title}" is to deliver: ${statement}` : statement,
      kind: kind === "behaviour" && planned.textOnly ? undefined : kind,
      quote: statement,
      repo: planned.repo,
    };
  });
}

const TEXT_ONLY =
  "This part changes no program source. If it adds a test of a commitment, give that test as a proof. It will pass " +
  "at your base, which has the code already, and so not count yet. The campaign runs it again without that code.";

function childInstruction(planned: PlannedChild, commitments: Commitment[]): string {
  const { title, instruction, commitments: ids, textOnly } = planned;
  const served = commitments
    .filter(({ id }) => ids.includes(id))
    .map(({ id, kind, statement }) => `- ${id}${kind ? ` (${kind})` : ""}: ${statement}`);
  return [
    `# ${title}`,
    instruction,
    "This is one part of a campaign. Others build the rest of the user's intent.",
    ...(textOnly ? [TEXT_ONLY] : []),
    ...(served.length > 0
      ? [`It serves these commitments, perhaps together with other parts:\n${served.join("\n")}`]
      : []),
  ].join("\n\n");
}
