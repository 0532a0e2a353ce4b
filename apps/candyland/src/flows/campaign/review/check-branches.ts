import { isDeepStrictEqual } from "node:util";
import type { CheckResult } from "@candyland/contracts";
import type { Heads } from "../../../config/settings/spec.ts";
import { headsOf, RepoStates, stateOf, withRepoState } from "../../../workspace/repo-states.ts";
import type { CampaignContext } from "../../context.ts";
import { landOnCampaignBranch } from "../../shared/delivery/campaign-branch.ts";
import { type Ended, failed, isCap } from "../../shared/endings.ts";
import type { CheckedChange } from "../../shared/evidence/check-results.ts";
import { checkConsumer, unchangedConsumers } from "../../shared/evidence/consumers.ts";
import { librariesFirst } from "../../shared/links.ts";
import { integrate } from "../../shared/pipeline/integrate.ts";
import { review } from "../../shared/pipeline/review/review.ts";
import { awaitsBlocked, type BlockedRepo, readBlockedByChildren, unlessBlocked } from "../blocked-repos.ts";
import { readTips } from "../state.ts";

export interface Branches {
  /** Where the campaign's branch was in each repo, changed or not, when the work was checked. */
  tips: Heads;
  /** These repos were left out. */
  blocked: BlockedRepo[];
}

/**
 * Checks the campaign's branches together, after merging the base in the repos of `basesDue`.
 */
export async function checkBranches(
  campaign: CampaignContext,
  basesDue: string[],
): Promise<({ kind: "checked" } & CheckedChange & Branches) | Ended> {
  for (let number = 1; ; number++) {
    const pass = campaign.scope(`pass-${number}`);
    const tips = await readTips(pass);
    const { checked, blocked } = await integrateEach(pass, await withoutWorkingCommits(pass, tips), basesDue);
    const cap = blocked.map(({ reason }) => reason).find(isCap);
    if (cap) return failed(cap.code, cap.message);

    const change = await landEach(pass, checked, headsOf(tips), blocked);
    if (change === "outdated") continue;
    const consumerChecks = await checkConsumers(pass, change, blocked);
    const expected = headsOf(tips);
    for (const name of change.changed) expected[name] = stateOf(change.states, name).head;
    // A person may have committed meanwhile, also in a repo where nothing had to land.
    const landed = headsOf(await readTips(pass.scope("landed")));
    if (isDeepStrictEqual(landed, expected))
      return { kind: "checked", ...change, consumerChecks, tips: landed, blocked };
  }
}

/** The campaign, less the repos that are blocked. */
export const without = (campaign: CampaignContext, blocked: BlockedRepo[]): CampaignContext =>
  campaign.within(campaign.repos.map(({ name }) => name).filter((name) => !blocked.some(({ repo }) => repo === name)));

/** Integrates one repo at a time, so that one which fails does not take the others with it. */
async function integrateEach(campaign: CampaignContext, states: RepoStates, basesDue: string[]) {
  const blocked = await readBlockedByChildren(campaign);
  let checked: CheckedChange = { states, changed: [], checks: [] };

  const names = without(campaign, blocked).repos.map(({ name }) => name);
  for (const repo of librariesFirst(campaign, names)) {
    const { base, head } = stateOf(states, repo);
    if (head === base) continue;
    const scoped = campaign.scope(`integrate/${repo}`).within([repo]);
    const result = await unlessBlocked(scoped, repo, blocked, () =>
      integrateAndReview(scoped, checked.states, basesDue.includes(repo)),
    );
    if (!result) continue;
    if (result.kind === "ended") blocked.push({ repo, cause: "red", reason: result.ending.reason });
    else checked = combined(checked, result);
  }
  return { checked, blocked };
}

/** A repair or a resolved conflict is reviewed before it lands on the campaign's branch. */
async function integrateAndReview(campaign: CampaignContext, states: RepoStates, mergeBases: boolean) {
  const candidate = await integrate(campaign, { states, tasks: [], mergeBases });
  return candidate.kind === "candidate" && candidate.isEdited ? review(campaign.scope("review"), candidate) : candidate;
}

/** Returns the part of the change that is on the campaign's branches. A repo whose branch cannot move joins `blocked`. */
async function landEach(
  campaign: CampaignContext,
  { states, changed, checks }: CheckedChange,
  from: Heads,
  blocked: BlockedRepo[],
): Promise<CheckedChange | "outdated"> {
  for (const repo of changed) {
    const scoped = campaign.scope(`land/${repo}`);
    const land = () => landOnCampaignBranch(scoped, { states, changed: [repo] }, from);
    if ((await unlessBlocked(scoped, repo, blocked, land)) === "outdated") return "outdated";
  }
  const isLanded = (repo: string) => !awaitsBlocked({ repo }, blocked);
  return { states, changed: changed.filter(isLanded), checks: checks.filter(({ repo }) => isLanded(repo)) };
}

/** A consumer that cannot be checked joins `blocked`, and does not hold back its library. */
async function checkConsumers(campaign: CampaignContext, change: CheckedChange, blocked: BlockedRepo[]) {
  const results: CheckResult[] = [];
  for (const repo of unchangedConsumers(without(campaign, blocked), change)) {
    const scoped = campaign.scope(`consumer/${repo}`);
    results.push(...((await unlessBlocked(scoped, repo, blocked, () => checkConsumer(scoped, change, repo))) ?? []));
  }
  return results;
}

const combined = (earlier: CheckedChange, later: CheckedChange): CheckedChange => ({
  states: later.states,
  changed: [...earlier.changed, ...later.changed],
  checks: [...earlier.checks, ...later.checks],
});

/** Turns an unpushed branch into one commit if it holds working commits, as a campaign begun under 0.1.0 can. */
function withoutWorkingCommits(campaign: CampaignContext, tips: RepoStates): Promise<RepoStates> {
  const { store } = campaign;
  return campaign.step("working-commits", RepoStates, async () => {
    let states = tips;
    for (const { name, delivered, finalCommit } of store.reposOfRuns()) {
      const tip = tips[name];
      if (!tip || !delivered || finalCommit || store.prOf(name)) continue;
      if (await campaign.repo(name).commits.contains(tip.head, delivered))
        states = withRepoState(states, name, { onto: tip.base });
    }
    return states;
  });
}
